import { expect, onTestFinished, test } from 'vitest';
import { Patches } from '../../agent/page/wire/patches.ts';
import { UnreadBodies } from '../../agent/page/wire/unread-bodies.ts';

test('a body counts as unread only while the page has read none of it, in any way', async () => {
  const { clone } = Response.prototype;
  onTestFinished(() => void Object.assign(Response.prototype, { clone }));
  const bodies = new UnreadBodies(new Patches());
  const uses = {
    status: ({ ok }) => ok,
    text: (response) => response.text(),
    stream: ({ body }) => body.getReader().read(),
    copy: (response) => response.clone().text(),
  };
  const responses = Object.keys(uses).map(() => new Response('Three mugs'));
  for (const [at, key] of Object.keys(uses).entries()) bodies.note(key, Promise.resolve(responses[at]));
  bodies.note('text', Promise.resolve(new Response('Asked for again')));
  bodies.note('failed', Promise.reject(new Error('Offline')));
  await Promise.all(Object.values(uses).map((use, at) => use(responses[at])));
  expect(bodies.list()).toEqual(['status']);
});
