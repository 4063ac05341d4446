import { isDeepStrictEqual } from 'node:util';
import { expect } from 'vitest';

const isOnSocket = ({ what }) => what.includes('a socket message');

/** Does `work`, and checks the run's receipt against the requests that the app got and what each did to its data. */
export async function expectTrueReceipt(lab, app, name, work) {
  const from = app.requests.length;
  let data = await app.data();
  app.audit(async () => {
    const before = data;
    data = await app.data();
    return !isDeepStrictEqual(before, data);
  });
  await work().finally(() => app.audit(undefined));
  const { changes, refused } = await lab.call('receipt');
  if (process.env.BELAY_TEST_QUESTIONS) console.log(name, changes, refused);
  expect.soft(changes, name).not.toEqual([]);

  const unlisted = app.requests.slice(from);
  for (const { host, what, status } of changes) {
    expect.soft(host, name).toBe(new URL(app.url).hostname);
    if (isOnSocket({ what })) continue;
    const [, method, path] = /\b(GET|POST|PUT|PATCH|DELETE) (\/[^\s)]*)[^"]*$/.exec(what);
    const pattern = new RegExp(`^${path.replaceAll('*', '[^/]+')}/?(\\?|$)`);
    const alike = unlisted.filter((one) => one.method === method && pattern.test(one.path) && one.status === status);
    const received = alike.find(({ hasChangedData }) => hasChangedData) ?? alike[0];
    expect.soft(received, `${name}: the app got ${what}, and answered ${status}`).toBeDefined();
    if (received) unlisted.splice(unlisted.indexOf(received), 1);
  }
  // The proxy does not look into sockets, so it would put their changes down to whichever request came next.
  if (changes.some(isOnSocket)) return;
  const missing = unlisted.filter(({ hasChangedData }) => hasChangedData);
  expect.soft(missing, `${name}: every request that changed the data is on the receipt`).toEqual([]);
}
