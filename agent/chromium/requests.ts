// The DevTools `Fetch` domain pauses each request, and each hop of a redirect, until it is answered.
import type { Protocol } from 'devtools-protocol';
import type { Devtools, HeldRequest } from '../browser/port.ts';
import { longestBody } from '../contract/wire.ts';

export const webPatterns = [{ urlPattern: 'http://*' }, { urlPattern: 'https://*' }];

/** A request whose status is wanted pauses again when its response comes. */
export const isResponse = ({ responseStatusCode, responseErrorReason }: Protocol.Fetch.RequestPausedEvent): boolean =>
  responseStatusCode !== undefined || responseErrorReason !== undefined;

export async function answerRequest(
  session: Devtools,
  { requestId }: Protocol.Fetch.RequestPausedEvent,
  { kind, onStatus }: HeldRequest,
  allowed: boolean,
): Promise<void> {
  const stopListening =
    allowed && onStatus
      ? session.on('Fetch.requestPaused', (paused) => {
          if (paused.requestId === requestId && isResponse(paused)) report(paused.responseStatusCode);
        })
      : undefined;
  const report = (status?: number): void => {
    stopListening?.();
    onStatus?.(status);
  };
  // Any other reason would replace the page with an error page.
  const errorReason = kind === 'page' ? 'Aborted' : 'BlockedByClient';
  const sent = allowed
    ? session.send('Fetch.continueRequest', { requestId, interceptResponse: onStatus && true })
    : session.send('Fetch.failRequest', { requestId, errorReason });
  // The page may have given up on the request while it was held.
  await sent.then(
    () => allowed || report(),
    () => report(),
  );
}

export function heldRequestOf(
  { request, resourceType }: Protocol.Fetch.RequestPausedEvent,
  topLevel: boolean,
): HeldRequest {
  const parts = request.postDataEntries?.map(({ bytes = '' }) => Buffer.from(bytes, 'base64'));
  const body = parts && Buffer.concat(parts);
  const isShown = request.postDataEntries?.every(({ bytes }) => bytes !== undefined) ?? !request.hasPostData;
  return {
    url: request.url,
    method: request.method,
    kind: kindOf(resourceType, topLevel),
    resourceType: resourceType.toLowerCase(),
    referrer: request.headers.Referer,
    hasAuthorization: Object.keys(request.headers).some((name) => name.toLowerCase() === 'authorization'),
    body: body?.toString('utf8', 0, longestBody),
    isPartial: !isShown || (body?.length ?? 0) > longestBody,
  };
}

function kindOf(type: Protocol.Network.ResourceType, topLevel: boolean): HeldRequest['kind'] {
  if (type === 'Document') return topLevel ? 'page' : 'frame';
  if (['Image', 'Script', 'Stylesheet', 'Font', 'Media', 'TextTrack', 'Manifest'].includes(type)) return 'resource';
  return type === 'Ping' || type === 'CSPViolationReport' ? 'beacon' : 'other';
}
