import type {
  OnBeforeRequestListenerDetails,
  OnBeforeSendHeadersListenerDetails,
  Session,
  UploadData,
  WebContents,
  WebRequestFilter,
} from 'electron';
import { withTimeout } from '../../agent/base/timeout.ts';
import type { HeldRequest } from '../../agent/browser/port.ts';
import { longestBody } from '../../agent/contract/wire.ts';
import { withClientHints } from '../base/client-hints.ts';
import { ResponseStatuses } from './statuses.ts';

type Judge = (request: HeldRequest) => boolean | Promise<boolean>;
type Filter = (request: HeldRequest, contentsId: number | undefined) => boolean;
type Details = Omit<OnBeforeRequestListenerDetails, 'uploadData'> & { uploadData?: UploadData[] };

const web = { urls: ['http://*/*', 'https://*/*', 'ws://*/*', 'wss://*/*'] };
const documents: WebRequestFilter = { ...web, types: ['mainFrame', 'subFrame'] };
const kinds: Record<string, HeldRequest['kind']> = {
  mainFrame: 'page',
  subFrame: 'frame',
  ping: 'beacon',
  cspReport: 'beacon',
  webSocket: 'socket',
  image: 'resource',
  script: 'resource',
  stylesheet: 'resource',
  font: 'resource',
  media: 'resource',
};

/** How long after its tab has closed a page may still send something. */
const closingMs = 3000;

/**
 * Cancelling a top-level request commits an error page, but cancelling a redirect leaves the page alone. So a refused
 * load is sent to its own address with this fragment, and that redirect is cancelled. Neither reaches the network.
 */
const refusedMark = '#belay-refused';

/** Holds a profile's requests for its drivers. A session has one listener for each event, so the person's tabs share these. */
export class RequestInterceptor {
  readonly #session: Session;
  readonly #isTab: (contentsId: number) => boolean;
  readonly #judges = new Map<number, Judge>();
  readonly #statuses: ResponseStatuses;
  readonly #closing = new Set<number>();
  #isUnwanted: Filter = () => false;

  constructor(session: Session, isTab: (contentsId: number) => boolean) {
    this.#session = session;
    this.#isTab = isTab;
    this.#statuses = new ResponseStatuses(session);
    this.#listenForRequests();
    this.#listenForHeaders(documents);
  }

  /** Cancels the requests that `isUnwanted` picks, in any tab, before a driver hears of them. It cannot stop a top-level load. */
  dropWhere(isUnwanted: Filter): void {
    this.#isUnwanted = isUnwanted;
  }

  /** Returns the function that stops holding. What a tab sends as it closes is refused. */
  hold(contents: WebContents, judge: Judge): (isClosing: boolean) => void {
    const { id } = contents;
    if (this.#judges.size === 0) this.#listenForHeaders(web);
    this.#judges.set(id, judge);
    contents.off('will-redirect', cancelRefused).on('will-redirect', cancelRefused);
    // `cancelRefused` stays until the contents end: a load that is being held can be refused after this.
    return (isClosing) => {
      if (!isClosing) return this.#release(id);
      // What names no tab may be this one's too, though other tabs' workers must still be able to load.
      this.#judges.set(id, ({ method, url }) => method === 'GET' && !url.includes('?'));
      this.#closing.add(id);
      setTimeout(() => this.#release(id), closingMs);
    };
  }

  #release(contentsId: number): void {
    this.#judges.delete(contentsId);
    this.#closing.delete(contentsId);
    if (this.#judges.size === 0) this.#listenForHeaders(documents);
  }

  /** Only the first event can redirect, and only the second knows the headers. Each request is judged in one. */
  #listenForRequests(): void {
    this.#session.webRequest.onBeforeRequest(web, async (details, reply) => {
      const isUnwanted = this.#isUnwanted(outlineOf(details, false), details.webContentsId);
      if (details.resourceType !== 'mainFrame') return reply({ cancel: isUnwanted });
      if (details.url.endsWith(refusedMark)) return reply({ cancel: true });
      const allowed = await this.#allows(details, Boolean(URL.parse(details.url)?.username));
      reply(allowed ? {} : { redirectURL: new URL(refusedMark, details.url).href });
    });
  }

  #listenForHeaders(filter: WebRequestFilter): void {
    this.#session.webRequest.onBeforeSendHeaders(filter, async (details, reply) => {
      const passed = withClientHints(details);
      if (details.resourceType === 'mainFrame' || this.#judges.size === 0) return reply(passed);
      const hasAuthorization = Object.keys(details.requestHeaders).some((name) => /^authorization$/i.test(name));
      const uploadData = await this.#withText(details);
      reply((await this.#allows(details, hasAuthorization, uploadData)) ? passed : { cancel: true });
    });
  }

  /** A body that is one blob of text is read. Any other may be a file of any size. */
  async #withText({
    uploadData,
    requestHeaders,
  }: OnBeforeSendHeadersListenerDetails): Promise<UploadData[] | undefined> {
    const blob = uploadData?.length === 1 ? uploadData[0]?.blobUUID : undefined;
    const type = blob && Object.entries(requestHeaders).find(([name]) => /^content-type$/i.test(name))?.[1];
    const bytes =
      blob && /json|text|xml|urlencoded/.test(type ?? '') && (await withTimeout(this.#session.getBlobData(blob), 1000));
    return bytes ? [{ bytes }] : uploadData;
  }

  async #allows(details: Details, hasAuthorization: boolean, uploadData = details.uploadData): Promise<boolean> {
    const { webContentsId } = details;
    const request: HeldRequest = { ...outlineOf(details, hasAuthorization), ...bodyOf(uploadData) };
    if (this.#closing.has(webContentsId ?? 0)) return false;
    try {
      const isAllowed = (await Promise.all(this.#judgesOf(webContentsId).map((judge) => judge(request)))).every(
        Boolean,
      );
      if (request.onStatus) this.#statuses.await(details.id, request.onStatus);
      return isAllowed;
    } catch {
      return false;
    }
  }

  #judgesOf(contentsId: number | undefined): Judge[] {
    const judge = this.#judges.get(contentsId ?? 0);
    if (judge) return [judge];
    return contentsId !== undefined && this.#isTab(contentsId) ? [] : [...this.#judges.values()];
  }
}

/** A request without its body. */
function outlineOf({ url, method, resourceType, referrer }: Details, hasAuthorization: boolean): HeldRequest {
  const kind = kinds[resourceType] ?? 'other';
  return { url: url.replace(/^ws/, 'http'), method, kind, resourceType, referrer, hasAuthorization };
}

function cancelRefused(event: Electron.Event<{ url: string }>): void {
  if (event.url.endsWith(refusedMark)) event.preventDefault();
}

/** A file or a blob that was not read has no bytes. */
function bodyOf(parts: UploadData[] = []): Pick<HeldRequest, 'body' | 'isPartial'> {
  const known = parts.flatMap(({ bytes }) => bytes?.subarray(0, longestBody + 1) ?? []);
  const body = known.length > 0 ? Buffer.concat(known) : undefined;
  const isPartial = known.length < parts.length || (body?.length ?? 0) > longestBody;
  return { body: body?.toString('utf8', 0, longestBody), isPartial };
}
