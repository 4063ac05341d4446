import fs from 'node:fs';
import path from 'node:path';
import { describe, expect } from 'vitest';
import { test } from '../support/engine.ts';

const other = { host: 'other.localhost' };
const open = (inMain, url) => inMain(async ({ open }, url) => void (await open(url)), url);
const evaluate = (inMain, expression) => inMain(({ tab }, expression) => tab.evaluate(expression), expression);
const click = (inMain, selector) => inMain(({ tab }, selector) => tab.click(selector), selector);
const seen = (inMain, what) => inMain(({ tab }, what) => tab.seen[what], what);
const asked = (inMain) => async () => (await seen(inMain, 'requests')).map(({ url }) => url);
const redirect = (location) => (_request, response) => void response.writeHead(302, { location }).end();

/** Opens `url` under a driver that refuses everything on other.localhost. */
const openGuarded = (inMain, url) =>
  inMain(async ({ open }, url) => void (await open(url, { request: ({ url }) => !url.includes('//other.') })), url);

describe('requests', () => {
  test('a request is described, and waits for the driver', async ({ inMain, site }) => {
    await inMain(async (main, url) => {
      const answer = new Promise((resolve) => Object.assign(main, { release: resolve }));
      await main.open(url, { request: ({ method }) => method === 'GET' || answer });
    }, site.page('Shop'));
    await evaluate(
      inMain,
      `void fetch('/buy', { method: 'PUT', headers: { Authorization: 'x' }, body: 'é'.repeat(600000) })`,
    );
    await evaluate(inMain, `navigator.sendBeacon('/ping', 'seen')`);
    await expect
      .poll(async () => (await seen(inMain, 'requests')).filter(({ method }) => method !== 'GET'))
      .toHaveLength(2);
    expect(await seen(inMain, 'requests')).toEqual(
      expect.arrayContaining([
        {
          url: site.url('/buy'),
          method: 'PUT',
          kind: 'other',
          resourceType: 'xhr',
          referrer: expect.stringContaining(site.url()),
          hasAuthorization: true,
          body: 'é'.repeat(2 ** 19),
          isPartial: true,
        },
        {
          url: site.url('/ping'),
          method: 'POST',
          kind: 'beacon',
          resourceType: 'ping',
          referrer: expect.stringContaining(site.url()),
          hasAuthorization: false,
          body: 'seen',
          isPartial: false,
        },
      ]),
    );
    expect(site.posts).toEqual([]);
    await inMain(({ release }) => release(true));
    await expect.poll(() => site.posts).toHaveLength(2);
  });

  test.for([
    ['a link', (target) => `<a id=go href="${target}">Go</a>`],
    ['a form', (target) => `<form method=post action="${target}"><button id=go>Go</button></form>`],
    ['a redirect', (target, site) => `<a id=go href="${site.page(redirect(target))}">Go</a>`],
  ])('refusing %s leaves the page in place', async ([, html], { inMain, site }) => {
    const target = site.page('Other', other);
    const url = site.page(html(target, site));
    await openGuarded(inMain, url);
    await evaluate(inMain, 'window.kept = true');
    await click(inMain, '#go');
    await expect.poll(asked(inMain)).toContain(target);
    await expect
      .poll(() => inMain(({ tabs, tab }) => tabs.get(tab.port.id).state()))
      .toMatchObject({ url, loading: false });
    expect([await evaluate(inMain, 'kept'), site.requestsTo(other.host)]).toEqual([true, []]);
  });

  test("a refused load of the driver's own ends as aborted", async ({ inMain, site }) => {
    const url = site.page('Shop');
    await openGuarded(inMain, url);
    const result = await inMain(({ tab }, url) => tab.send('Page.navigate', { url }), site.page('Other', other));
    expect([result.errorText, await evaluate(inMain, 'location.href')]).toEqual(['net::ERR_ABORTED', url]);
  });

  test('frames, redirected fetches, workers and the favicon are all held', async ({ inMain, site }) => {
    const at = (name) => site.url(`/${name}`, other.host);
    const worker = (name) =>
      site.page((_request, response) => {
        response.writeHead(200, { 'content-type': 'text/javascript' }).end(`fetch('${at(name)}')`);
      });
    const html = `<link rel=prefetch href="${at('prefetch')}"><link rel=icon href="${at('icon')}"><iframe src="${at('frame')}"></iframe><script>
      fetch('${site.page(redirect(at('hop')))}');
      fetch('${at('preflight')}', { method: 'PUT' });
      new Worker('${worker('worker')}');
      new SharedWorker('${worker('shared')}');
      navigator.serviceWorker.register('${worker('service')}');
    </script>`;
    await openGuarded(inMain, site.page(html));
    const all = ['icon', 'prefetch', 'preflight', 'frame', 'hop', 'worker', 'shared', 'service'].map(at);
    await expect.poll(asked(inMain)).toEqual(expect.arrayContaining(all));
    expect(site.requestsTo(other.host)).toEqual([]);
  });

  test('giving the tab back does not release a request that is being held', async ({ inMain, site }) => {
    const outcome = await inMain(async ({ open, tabs }, url) => {
      const [held, answer] = [Promise.withResolvers(), Promise.withResolvers()];
      const tab = await open(url, { request: ({ method }) => method === 'GET' || (held.resolve() ?? answer.promise) });
      const { contents } = tabs.get(tab.port.id);
      const sent = contents.executeJavaScript(`fetch('/buy', { method: 'POST' }).then(() => 'sent', () => 'refused')`);
      await held.promise;
      await tab.attachment.detach();
      await contents.executeJavaScript(`fetch('/later').then(() => true)`);
      answer.resolve(false);
      return sent;
    }, site.page('Shop'));
    expect([outcome, site.posts]).toEqual(['refused', []]);
  });

  test("the person's other tabs, and a tab that is given back, are not held", async ({ inMain, site }) => {
    await openGuarded(inMain, site.page('Shop'));
    await inMain(({ tabs, tab }, url) => void tabs.open(tab.port.profile.ref, url), site.page('Mine', other));
    await expect.poll(() => site.requestsTo(other.host)).toHaveLength(1);
    await inMain(
      async ({ tabs, tab }, url) => {
        await tab.attachment.detach();
        tabs.get(tab.port.id).go(url);
      },
      site.page('Free', other),
    );
    await expect.poll(() => site.requestsTo(other.host)).toHaveLength(2);
  });

  test('a tab that the person had loaded is held from the moment it is attached', async ({ inMain, site }) => {
    const outcome = await inMain(async ({ tabs, engine, drive }, url) => {
      const { id, contents } = tabs.open({ kind: 'named', name: 'Work' }, url);
      await new Promise((loaded) => contents.once('did-finish-load', loaded));
      const tab = await drive(engine.tab(id), { request: () => false });
      return tab.evaluate(`fetch('/buy', { method: 'POST' }).then(() => 'sent', () => 'refused')`);
    }, site.page('Mine'));
    expect([outcome, site.posts]).toEqual(['refused', []]);
  });
});

describe('pop-ups', () => {
  test.for([
    ['window.open', (url) => `<button id=go onclick="window.open('${url}')">Go</button>`],
    ['noopener', (url) => `<button id=go onclick="window.open('${url}', '', 'noopener')">Go</button>`],
    ['target=_blank', (url) => `<a id=go target=_blank href="${url}">Go</a>`],
  ])('the first request of %s is held', async ([, html], { inMain, site }) => {
    const target = site.page('Other', other);
    await openGuarded(inMain, site.page(html(target)));
    await click(inMain, '#go');
    await expect
      .poll(() => inMain(async ({ tab }) => (await tab.seen.popups[0])?.seen.requests))
      .toMatchObject([{ url: target, kind: 'page' }]);
    const state = await inMain(async ({ tab }) => {
      const popup = await tab.seen.popups[0];
      await popup.attachment.sync();
      const url = await popup.evaluate('location.href');
      await popup.port.close();
      return [url, popup.seen.ended];
    });
    expect([state, site.requestsTo(other.host)]).toEqual([['about:blank', 'closed'], []]);
  });

  test.for(['shop.localhost', 'other.localhost'])(
    'the dialog of a pop-up on %s goes to its driver',
    async (host, { inMain, site }) => {
      const popup = site.page(`<script>opener.postMessage(confirm('Sure?'), '*'); close()</script>`, { host });
      await open(
        inMain,
        site.page(`<button onclick="window.open('${popup}'); onmessage = (e) => window.got = e.data">Go</button>`),
      );
      await click(inMain, 'button');
      await expect.poll(() => evaluate(inMain, 'window.got')).toBe(false);
      await expect
        .poll(() => inMain(async ({ tab }) => (await tab.seen.popups[0]).seen))
        .toMatchObject({ dialogs: [{ message: 'Sure?' }], ended: 'closed' });
    },
  );
});

describe('dialogs and downloads', () => {
  test("alert, confirm and prompt get the driver's reply, in an empty frame too", async ({ inMain, site }) => {
    const url = site.page('Shop');
    await inMain(
      async ({ open }, url) => void (await open(url, { dialog: () => ({ accept: true, text: 'Lyon' }) })),
      url,
    );
    const empty = `document.body.appendChild(document.createElement('iframe')).contentWindow`;
    const replies = await evaluate(inMain, `[alert(1), confirm('Sure?'), prompt('City?'), ${empty}.confirm('Inner')]`);
    expect(replies).toEqual([null, true, 'Lyon', true]);
    expect(await seen(inMain, 'dialogs')).toEqual([
      { kind: 'alert', message: '1', url },
      { kind: 'confirm', message: 'Sure?', url },
      { kind: 'prompt', message: 'City?', url },
      { kind: 'confirm', message: 'Inner', url },
    ]);
  });

  test('a dialog that the driver passes on is shown to the person', async ({ inMain, site, person }) => {
    await inMain(async ({ open }, url) => (await open(url, { dialog: () => 'person' })).port.show(), site.page('Shop'));
    const reply = evaluate(inMain, `confirm('Sure?')`);
    await person.answer(`shop.localhost:${site.port} says`, 'alt+o');
    expect(await reply).toBe(true);
  });

  test('beforeunload keeps the page until the driver accepts, and then the form is sent whole', async ({
    inMain,
    site,
  }) => {
    const url = site.page(`<form method=post action=/send><button name=a value=1>Send</button></form>
      <script>onbeforeunload = (event) => event.preventDefault()</script>`);
    await inMain(async (main, url) => {
      await main.open(url, { dialog: () => ({ accept: main.tab.seen.dialogs.length > 1 }) });
    }, url);
    await click(inMain, 'button');
    await expect.poll(() => seen(inMain, 'dialogs')).toMatchObject([{ kind: 'beforeunload', url }]);
    await expect.poll(() => inMain(({ tabs, tab }) => tabs.get(tab.port.id).state().loading)).toBe(false);
    expect(site.posts).toEqual([]);
    await click(inMain, 'button');
    await expect.poll(() => site.posts).toMatchObject([{ body: 'a=1' }]);
  });

  test.for([true, false])('a download is kept only if the driver names a path (%s)', async (keep, { inMain, site }) => {
    const file = site.page((_request, response) => {
      response.writeHead(200, { 'content-disposition': 'attachment; filename=bill.txt' }).end('Paid');
    });
    const { arrived, target } = await inMain(
      async ({ open }, url, keep) => {
        const { promise, resolve } = Promise.withResolvers();
        const download = ({ filename, done }) => {
          const target = `${process.env.BELAY_HOME}/${keep}/${filename}`;
          done.then((arrived) => resolve({ arrived, target }));
          return keep ? target : undefined;
        };
        await (await open(url, { download })).click('a');
        return promise;
      },
      site.page(`<a href="${file}">Bill</a>`),
      keep,
    );
    expect([arrived, fs.existsSync(target) && fs.readFileSync(target, 'utf8')]).toEqual([keep, keep && 'Paid']);
    expect(fs.readdirSync(path.join(target, '../../electron/held-downloads'))).toEqual([]);
  });

  test('a driven tab is denied permissions', async ({ inMain, site }) => {
    await open(inMain, site.page('Shop'));
    expect(await evaluate(inMain, 'Notification.requestPermission()')).toBe('denied');
  });
});

describe('sessions and profiles', () => {
  test('frames in other processes get sessions, however deep, which end with them', async ({ inMain, site }) => {
    const inner = site.page('Inner', { host: 'inner.localhost' });
    await open(inMain, site.page(`<iframe src="${site.page(`<iframe src="${inner}"></iframe>`, other)}"></iframe>`));
    const hosts = await inMain(async ({ tab, drive }) => {
      await tab.attachment.detach();
      const { attachment, seen, evaluate } = await drive(tab.port);
      await attachment.sync();
      const ask = ({ devtools }) => devtools.send('Runtime.evaluate', { expression: 'location.hostname' });
      const replies = await Promise.all(seen.frames.map(ask));
      await evaluate(`document.querySelector('iframe').remove()`);
      await Promise.all(seen.frames.map(({ gone }) => gone));
      return replies.map(({ result }) => result.value);
    });
    expect(hosts).toEqual(['other.localhost', 'inner.localhost']);
  });

  test("the page world is the preload's, in child frames too", async ({ inMain, site }) => {
    await open(inMain, site.page(`<iframe src="${site.page('Inner')}"></iframe>`));
    const frames = await inMain(async ({ tab, engine }) => {
      const contexts = [];
      tab.attachment.devtools.on('Runtime.executionContextCreated', ({ context }) => contexts.push(context));
      await tab.send('Runtime.enable');
      return contexts.filter(({ name }) => name === engine.pageWorld.name).length;
    });
    expect(frames).toBe(2);
  });

  test('a load straight after attaching does not crash the page', async ({ inMain, site }) => {
    const endings = await inMain(async ({ engine, drive }, url) => {
      const profile = await engine.profile({ kind: 'fresh', id: 'hasty' });
      const load = async () => {
        const tab = await drive(await profile.openTab());
        tab.send('Emulation.setFocusEmulationEnabled', { enabled: true });
        await tab.go(url);
        await tab.port.close();
        return tab.seen.ended;
      };
      return Promise.all(Array.from({ length: 8 }, load));
    }, site.page('Shop'));
    expect(new Set(endings)).toEqual(new Set(['closed']));
  });

  test('a crash ends the attachment and its commands', async ({ inMain, site }) => {
    await open(inMain, site.page('Shop'));
    const outcome = await inMain(async ({ tab, tabs }) => {
      const pending = Promise.allSettled([tab.evaluate('new Promise(() => {})')]);
      process.kill(tabs.get(tab.port.id).contents.getOSProcessId(), 'SIGKILL');
      return [(await pending)[0].status, tab.seen.ended, tabs.get(tab.port.id).state().error.title];
    });
    expect(outcome).toEqual(['rejected', 'crashed', 'This page crashed']);
  });

  test('cookies are copied as they are, and a fresh profile is erased after its last tab', async ({ inMain, site }) => {
    await open(inMain, site.page(`<script>document.cookie = 'id=7; samesite=strict'</script>`));
    const [original, copy] = await inMain(async ({ tab, engine }) => {
      await tab.port.profile.discard();
      const named = await engine.profile({ kind: 'named', name: 'Copy' });
      await named.addCookies(await tab.port.profile.cookies());
      return [await tab.port.profile.cookies(), await named.cookies()];
    });
    expect(original).toMatchObject([{ name: 'id', domain: 'shop.localhost', expires: -1, sameSite: 'Strict' }]);
    expect(copy).toEqual(original);
    await inMain(({ tab }) => tab.port.close());
    await expect.poll(() => inMain(({ tab }) => tab.port.profile.cookies())).toEqual([]);
  });
});
