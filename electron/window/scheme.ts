import fs from 'node:fs/promises';
import path from 'node:path';
import { protocol, type Session, session } from 'electron';

const scheme = 'belay';
const origin = `${scheme}://window`;

export const windowUrl = `${origin}/index.html`;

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

const types: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
  '.png': 'image/png',
  '.woff2': 'font/woff2',
};

/** Electron accepts this only before it is ready. */
export function registerScheme(): void {
  protocol.registerSchemesAsPrivileged([{ scheme, privileges: { standard: true, secure: true } }]);
}

/** The only session that knows the scheme. It can load the files in `folder` and nothing else. */
export function windowSession(folder: string): Session {
  const own = session.fromPartition('persist:window');
  own.protocol.handle(scheme, (request) => serve(folder, new URL(request.url)));
  own.webRequest.onBeforeRequest(({ url }, reply) => reply({ cancel: !url.startsWith(`${origin}/`) }));
  // The Copy buttons need to write to the clipboard.
  own.setPermissionRequestHandler((_contents, permission, reply) => reply(permission === 'clipboard-sanitized-write'));
  own.setPermissionCheckHandler((_contents, permission) => permission === 'clipboard-sanitized-write');
  // The spelling checker would download its dictionary.
  own.setSpellCheckerLanguages([]);
  return own;
}

async function serve(folder: string, { pathname }: URL): Promise<Response> {
  // The path stays percent-encoded, and URL has resolved its dots, so it cannot climb out of the folder.
  const file = path.join(folder, pathname);
  const type = types[path.extname(file)];
  const body = type && (await fs.readFile(file).catch(() => undefined));
  if (!body) return new Response(null, { status: 404 });
  return new Response(body, {
    headers: { 'content-type': type, 'content-security-policy': policy, 'x-content-type-options': 'nosniff' },
  });
}
