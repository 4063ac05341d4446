import type { Session, WebContents } from 'electron';
import { hostOf, isWeb } from './addresses.ts';

const largest = 128 * 1024;

/** A page's icon as a data: address, since the window loads nothing remote. */
export class Favicon {
  readonly #contents: WebContents;
  #latest: { host: string; data?: string } | undefined;

  constructor(contents: WebContents, changed: () => void) {
    this.#contents = contents;
    contents.on('page-favicon-updated', async (_event, [url]) => {
      if (!url) return;
      const icon = { host: hostOf(contents.getURL()) };
      this.#latest = icon;
      const data = await fetchFavicon(contents.session, url);
      if (this.#latest !== icon) return;
      this.#latest = { ...icon, data };
      changed();
    });
  }

  /** Electron reports an icon only when it changes, so one stands for as long as the tab stays on its host. */
  get data(): string | undefined {
    return this.#latest?.host === hostOf(this.#contents.getURL()) ? this.#latest.data : undefined;
  }
}

/** The request passes the session's `webRequest`, and so any driver in the profile. */
async function fetchFavicon(session: Session, url: string): Promise<string | undefined> {
  if (url.startsWith('data:image/')) return url.length <= largest ? url : undefined;
  if (!isWeb(url)) return undefined;
  try {
    // Without cookies: this request has no initiator, so even SameSite ones would go to any site that the page names.
    const response = await session.fetch(url, { credentials: 'omit', signal: AbortSignal.timeout(10_000) });
    const type = response.headers.get('content-type')?.match(/^image\/[\w.+-]+/)?.[0];
    if (!response.ok || !type || !response.body) return void (await response.body?.cancel());
    let bytes = Buffer.alloc(0);
    for await (const chunk of response.body) {
      bytes = Buffer.concat([bytes, chunk]);
      if (bytes.length > largest) return undefined;
    }
    return `data:${type};base64,${bytes.toString('base64')}`;
  } catch {
    return undefined;
  }
}
