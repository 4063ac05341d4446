import { once } from 'node:events';
import http from 'node:http';
import net from 'node:net';
import { pipeline } from 'node:stream';
import { text } from 'node:stream/consumers';

export const signInPath = '/test-sign-in';

/** The Cookie header that a browser would send after these Set-Cookie headers. */
export const cookieHeader = (cookies) => cookies.map((cookie) => cookie.split(';')[0]).join('; ');

/** Stands in front of the app on `appPort` and notes each request. It answers `signInPath` itself. */
export async function startProxy(hostname, appPort, signIn) {
  const app = { host: '127.0.0.1', port: appPort, agent: false };
  const requests = [];
  const sockets = new Set();

  /** Set while requests are audited: what tells whether the app's data has changed, and the request that is with the app. */
  let audit = null;

  const server = http.createServer(async (incoming, response) => {
    const { method, url: path, headers } = incoming;
    const request = { method, path, status: undefined, hasChangedData: undefined };
    requests.push(request);
    const isAudited = audit && (method !== 'GET' || path.includes('action='));
    const turn = Promise.withResolvers();
    const { hasChanged, busy } = audit ?? {};
    if (isAudited) {
      audit.busy = turn.promise;
      await busy;
    }
    const fail = (error) => {
      turn.resolve();
      return response.headersSent ? response.destroy() : response.writeHead(502).end(String(error));
    };
    if (path === signInPath) {
      const redirect = ({ cookies, startPage }) =>
        response.writeHead(302, { 'set-cookie': cookies, location: startPage, 'cache-control': 'no-store' }).end();
      return void signIn().then(redirect, fail);
    }
    const outgoing = http.request({ ...app, method, path, headers }, async (answer) => {
      request.status = answer.statusCode;
      if (isAudited) request.hasChangedData = await hasChanged();
      turn.resolve();
      if (response.destroyed) return void answer.destroy();
      pipeline(answer, response.writeHead(answer.statusCode, answer.headers), () => {});
    });
    incoming.on('error', () => outgoing.destroy()).pipe(outgoing.on('error', fail));
  });

  server.on('upgrade', ({ method, url: path, headers }, socket, head) => {
    requests.push({ method, path });
    const upstream = net.connect(appPort, app.host);
    const lines = Object.entries(headers).map(([name, value]) => `${name}: ${value}`);
    upstream.write([`${method} ${path} HTTP/1.1`, ...lines, '', ''].join('\r\n'));
    upstream.write(head);
    pipeline(socket, upstream, socket, () => {});
  });

  server.on('connection', (socket) => sockets.add(socket.on('close', () => sockets.delete(socket))));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const host = `${hostname}:${server.address().port}`;

  return {
    url: `http://${host}`,
    requests,

    /** From now on, requests that may write reach the app one at a time, and `hasChanged` is asked after each. */
    audit(hasChanged) {
      audit = hasChanged && { hasChanged, busy: undefined };
    },

    /** For seeding and signing in: goes straight to the app, so it is not among `requests`. */
    async send(path, { method = 'GET', headers = {}, form = undefined, json = undefined } = {}) {
      const body = form ? String(new URLSearchParams(form)) : (JSON.stringify(json) ?? '');
      const type = form ? 'application/x-www-form-urlencoded' : 'application/json';
      const allHeaders = { host, 'content-type': type, 'content-length': Buffer.byteLength(body), ...headers };
      const [answer] = await once(http.request({ ...app, method, path, headers: allHeaders }).end(body), 'response');
      const result = {
        status: answer.statusCode,
        cookies: answer.headers['set-cookie'] ?? [],
        text: await text(answer),
      };
      if (result.status >= 400)
        throw new Error(`${method} ${path} gave ${result.status}: ${result.text.slice(0, 500)}`);
      return result;
    },

    close() {
      server.close();
      for (const socket of sockets) socket.destroy();
    },
  };
}
