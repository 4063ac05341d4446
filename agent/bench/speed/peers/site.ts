import { EventEmitter, once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import type { AddressInfo } from 'node:net';
import { savedPages } from '../../pages/saved-pages.ts';
import { layouts, pageOf } from '../page/layouts.ts';

const policy = "default-src 'self'; style-src 'unsafe-inline'; script-src 'nonce-own'; img-src data:; font-src data:";
/** Reports when the page is drawn. At the server's word, it then adds a button over all else, and reports again. */
const changeOnDemand = `<script nonce=own>
  const whenDrawn = (then) => requestAnimationFrame(() => setTimeout(then));
  addEventListener('load', () => whenDrawn(() => {
    const events = new EventSource(origin + '/drawn');
    events.onmessage = ({ data }) => {
      events.close();
      const style = 'all: revert; position: fixed; top: 0; left: 0; z-index: 2147483647';
      document.body.prepend(Object.assign(document.createElement('button'), { textContent: data, style }));
      whenDrawn(() => fetch(origin + '/changed'));
    };
  }));
</script>`;

export const largePage = '/large';

const smallPages: Record<string, string> = {
  '/blank': '<button>Nothing</button>',
  '/counter': `<h1>Blue mug</h1>
    <button onclick="basket.textContent = 'Basket of ' + ++count">One more</button>
    <a id=basket href=/blank>Basket of 0</a><script>let count = 0</script>`,
  '/lobby': `<button>Waiting</button>
    <script>new EventSource('/summons').onmessage = ({ data }) => location.assign(data)</script>`,
  // Any name under localhost reaches this server, unless the browser is sealed.
  '/probe': `<button id=size></button><script>
    size.textContent = innerWidth + 'x' + innerHeight;
    document.write('<img src="//outside.localhost:' + location.port + '/leak">');
  </script>`,
};

/** Serves the saved shop pages, and the few small ones that the measurements need. */
export class SavedPageSite {
  /** Each page's HTML, by its path. */
  readonly shops = new Map<string, string>();
  /** Whether a browser has reached the stand-in for an outside host. */
  leaked = false;
  readonly #events = new EventEmitter();
  readonly #server = http.createServer((request, response) => this.#answer(request.url ?? '', response));

  static async serve(folder: string): Promise<SavedPageSite> {
    const site = new SavedPageSite();
    if (fs.existsSync(folder)) for await (const { file, html } of savedPages(folder)) site.shops.set(`/${file}`, html);
    if (site.shops.size === 0) throw new Error(`There are no saved pages in ${folder}. Give the folder that has them.`);
    await once(site.#server.listen(0, '127.0.0.1'), 'listening');
    return site;
  }

  get origin(): string {
    return `http://127.0.0.1:${(this.#server.address() as AddressInfo).port}`;
  }

  /**
   * Makes a browser load a shop page that no tool has looked at: `open` loads a waiting page, which the server then
   * sends on. Resolves with a function that adds a button to the page, also without a tool call.
   */
  async loadWithoutTools(
    page: string,
    open: (url: string) => Promise<unknown>,
  ): Promise<(label: string) => Promise<unknown>> {
    const requestFor = (path: string) => once(this.#events, path, { signal: AbortSignal.timeout(60_000) });
    const [[waiting]] = await Promise.all([requestFor('/summons'), open(`${this.origin}/lobby`)]);
    waiting.end(`data: ${page}?tell\n\n`);
    const [drawn] = await requestFor('/drawn');
    return (label) => {
      drawn.end(`data: ${label}\n\n`);
      return requestFor('/changed');
    };
  }

  [Symbol.dispose](): void {
    this.#server.close().closeAllConnections();
  }

  #answer(url: string, response: http.ServerResponse): void {
    const [path = '', query] = url.split('?');
    const [shop, small] = [this.shops.get(path), smallPages[path]];
    const isStream = path === '/summons' || path === '/drawn';
    response.setHeader('content-type', isStream ? 'text/event-stream' : 'text/html; charset=utf-8');
    response.setHeader('cache-control', 'no-store');
    if (shop) response.setHeader('content-security-policy', policy).end(query ? shop + changeOnDemand : shop);
    else if (path === largePage) response.end(pageOf(layouts.grid, 100_000) + changeOnDemand);
    else if (small) response.end(`<!doctype html><title>Small</title>${small}`);
    else if (isStream) response.flushHeaders();
    else response.writeHead(path === '/changed' ? 204 : 404).end();
    this.leaked ||= path === '/leak';
    this.#events.emit(path, response);
  }
}
