import path from 'node:path';
import { type ProtocolResponse, protocol, type Session, session } from 'electron';

const scheme = 'belay';
const origin = `${scheme}://window`;

export const windowUrl = `${origin}/index.html`;

export const listDialogUrl = `${origin}/list-dialog.html`;

const policy = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "font-src 'self'",
  "img-src 'self' data:",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join('; ');

/** Chromium's ERR_FILE_NOT_FOUND. */
const fileNotFound = -6;

const mimeTypes: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
  '.png': 'image/png',
  '.woff2': 'font/woff2',
};

/** Electron accepts this only before it is ready. */
export function registerScheme(): void {
  protocol.registerSchemesAsPrivileged([{ scheme, privileges: { standard: true, secure: true, codeCache: true } }]);
}

/** Only these sessions know the scheme. They can load the files in `folder` and nothing else. */
export function windowSession(folder: string, partition = 'persist:window'): Session {
  const uiSession = session.fromPartition(partition);
  if (uiSession.protocol.isProtocolRegistered(scheme)) return uiSession;
  // The newer `protocol.handle` loads Node's fetch and streams each file through this process, which is busy starting.
  uiSession.protocol.registerFileProtocol(scheme, ({ url }, reply) => reply(fileFor(folder, new URL(url))));
  uiSession.webRequest.onBeforeRequest(({ url }, reply) => reply({ cancel: !url.startsWith(`${origin}/`) }));
  // The Copy buttons need to write to the clipboard.
  uiSession.setPermissionRequestHandler((_contents, permission, reply) =>
    reply(permission === 'clipboard-sanitized-write'),
  );
  uiSession.setPermissionCheckHandler((_contents, permission) => permission === 'clipboard-sanitized-write');
  // The spelling checker would download its dictionary.
  uiSession.setSpellCheckerLanguages([]);
  return uiSession;
}

function fileFor(folder: string, { pathname }: URL): ProtocolResponse {
  // The path stays percent-encoded, and URL has resolved its dots, so it cannot climb out of the folder.
  const file = path.join(folder, pathname);
  const type = mimeTypes[path.extname(file)];
  if (!type) return { error: fileNotFound };
  return {
    path: file,
    headers: { 'content-type': type, 'content-security-policy': policy, 'x-content-type-options': 'nosniff' },
  };
}
