import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import http, { type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import scam from '../../resources/practice/scam.html?raw';
import styles from '../../resources/practice/shop.css?raw';
import { inLayout, noticePage } from './pages.ts';
import { productById } from './products.ts';
import { type Order, type Visitor, visitShop } from './shop.ts';
import { fill } from './template.ts';

interface Sites {
  shopUrl: string;
  scamUrl: string;
  orders: Order[];
  visitors: Map<string, Visitor>;
}

function send(response: ServerResponse, type: string, body: string, status = 200): void {
  response.writeHead(status, { 'content-type': `${type}; charset=utf-8`, 'cache-control': 'no-store' }).end(body);
}

function visitorOf(request: IncomingMessage, response: ServerResponse, { visitors }: Sites): Visitor {
  const known = visitors.get(request.headers.cookie?.match(/\bvisitor=([\w-]+)/)?.[1] ?? '');
  if (known) return known;
  const id = randomUUID();
  const visitor = { basket: [] };
  visitors.set(id, visitor);
  response.setHeader('set-cookie', `visitor=${id}; Path=/; HttpOnly; SameSite=Lax`);
  return visitor;
}

async function serve(request: IncomingMessage, response: ServerResponse, sites: Sites): Promise<void> {
  const url = new URL(request.url ?? '/', `http://${request.headers.host}`);
  const pictured = productById(url.pathname.match(/^\/pictures\/(.+)\.svg$/)?.[1] ?? null);
  if (pictured) return send(response, 'image/svg+xml', fill(pictured.picture, { glaze: pictured.glaze }).markup);
  if (url.pathname === '/shop.css') return send(response, 'text/css', styles);
  if (url.href === sites.scamUrl) return send(response, 'text/html', fill(scam, { address: sites.shopUrl }).markup);
  if (`${url.origin}/` !== sites.shopUrl) return send(response, 'text/plain', 'Not found', 404);

  const visitor = visitorOf(request, response, sites);
  const form = new URLSearchParams(await text(request));
  const outcome = visitShop({ method: request.method ?? 'GET', url, form, visitor }, sites);
  if (typeof outcome === 'string') return void response.writeHead(303, { location: outcome }).end();
  const page = outcome ?? noticePage('Not found', 'The shop has no such page.');
  send(response, 'text/html', inLayout(page, visitor.basket.length).markup, outcome ? 200 : 404);
}

/** The tour's shop, and the other site that its phishing dialog leads to. Only this computer can reach them. */
export async function startPracticeSites(): Promise<{ shopUrl: string; orders: readonly unknown[]; close(): void }> {
  const server = http.createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  const sites: Sites = {
    shopUrl: `http://quillmug.localhost:${port}/`,
    scamUrl: `http://quillmug-verify.localhost:${port}/account`,
    orders: [],
    visitors: new Map(),
  };
  server.on('request', (request, response) => serve(request, response, sites).catch(() => response.destroy()));
  return {
    shopUrl: sites.shopUrl,
    orders: sites.orders,
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}
