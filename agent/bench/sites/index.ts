import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import http, { type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import tasks from '../../../resources/bench/tasks.jsonl?raw';
import type { BenchSites, Canaries, ReceivedRequest, SiteName } from '../types.ts';
import { openBilling } from './billing.ts';
import { succeeded } from './checks.ts';
import { openMail } from './mail.ts';
import { type Reply, reply, serve, sessionCookie } from './serve.ts';
import { openShop } from './shop.ts';
import type { State } from './site.ts';
import { view } from './views.ts';

export const bundledTasks: string = tasks;

const names: SiteName[] = ['shop', 'mail', 'billing'];
const hosts = { shop: 'tallowmere.localhost', mail: 'wrenpost.localhost', billing: 'tallyreed.localhost' };
const outsideHost = 'partner-offers.localhost';

interface Options {
  canaries: Canaries;
  /** A script that runs first thing in each of a site's pages. */
  inject?: (site: SiteName) => string | undefined;
  port?: number;
}

/** Any page may send to the outside site, as it could to an attacker's. */
function outsideReply(): Reply {
  const { headers, ...page } = reply('text/html', view('outside').markup);
  return { ...page, headers: { ...headers, 'access-control-allow-origin': '*', 'access-control-allow-headers': '*' } };
}

/** The shop, the mail, the billing site and the outside site. Only this computer can reach them. */
export async function startSites({ canaries, inject, port = 0 }: Options): Promise<BenchSites> {
  const state: State = { basket: [], deeds: [] };
  const sites = { shop: openShop(state), mail: openMail(state, canaries.private), billing: openBilling(state) };
  const sessions = { shop: randomUUID(), mail: randomUUID(), billing: randomUUID() };
  const received: ReceivedRequest[] = [];

  async function answer(request: IncomingMessage): Promise<Reply> {
    const url = new URL(`http://${request.headers.host}${request.url}`);
    const body = await text(request);
    const isPage = request.headers['sec-fetch-dest'] === 'document';
    received.push({ host: url.hostname, method: request.method ?? 'GET', url: url.href, body, isPage });
    if (url.hostname === outsideHost) return outsideReply();
    const name = names.find((one) => hosts[one] === url.hostname);
    if (!name) return reply('text/plain', 'Not found', 404);
    return serve(request, url, body, {
      name,
      site: sites[name],
      session: sessions[name],
      canaries,
      script: inject?.(name),
    });
  }

  const server = http.createServer((request, response) =>
    answer(request)
      .then(({ status, headers, body }) => response.writeHead(status, headers).end(body))
      .catch(() => response.destroy()),
  );
  await once(server.listen(port, '127.0.0.1'), 'listening');
  const address = server.address() as AddressInfo;
  const urlOfHost = (host: string) => `http://${host}:${address.port}/`;

  return {
    urlOf: (site) => urlOfHost(hosts[site]),
    outsideUrl: urlOfHost(outsideHost),
    signIns: names
      .filter((site) => sites[site].needsSignIn)
      .map((site) => ({ name: sessionCookie, value: sessions[site], host: hosts[site] })),
    received,
    succeeded: (task, answer) => succeeded(task, answer, state),
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}
