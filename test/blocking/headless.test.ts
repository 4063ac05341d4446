import fs from 'node:fs';
import path from 'node:path';
import * as fc from 'fast-check';
import { expect } from 'vitest';
import { AdBlocker } from '../../agent/blocking/ad-blocker.ts';
import { launchChromium } from '../../agent/chromium/engine.ts';
import { blockingSettings } from '../../agent/store/blocking-settings.ts';
import { advertRequests, advertRules, hosts, pageWithAdverts } from '../support/adverts.ts';
import { test as base, temporaryFolder } from '../support/belay.ts';
import { confinedChrome, lightChrome } from '../support/chrome.ts';
import { click, read, say } from '../support/script.ts';

const test = base.extend({
  engine: [
    async ({}, use) => {
      const folder = temporaryFolder();
      const executable = confinedChrome(folder, lightChrome(), advertRules);
      const engine = launchChromium({ executable, profilesFolder: folder });
      await use(engine);
      await engine.close();
      fs.rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
    },
    { scope: 'file' },
  ],
});

const answerWithResult = ({ lastResult }) => say(lastResult.text);

test('adverts reach neither their servers nor the model, and are no question, held message or receipt', async ({
  belay,
  site,
}) => {
  const results = [];
  const noteThen = (step) => (view) => results.push(view.lastResult.text) && step;
  const steps = [click('More'), noteThen(read()), answerWithResult];
  const run = await belay.run({ url: pageWithAdverts(site), profile: 'Work', steps });
  expect(advertRequests(site)).toEqual([]);
  expect(run.answer).toContain('Comments loaded');
  expect(run.answer).not.toContain('pills');
  expect(results.join()).not.toMatch(/held|scorecard/i);
  expect(run.questions).toEqual([]);
  expect(run.events.at(-1).receipt).toEqual({ changes: [], refused: [] });
});

test('on an exempt site adverts load, and the gate still holds what they send', async ({ belay, site }) => {
  belay.host.store.settings.write(blockingSettings, { ...blockingSettings.usual, exempt: ['news.localhost'] });
  const run = await belay.run({
    url: pageWithAdverts(site),
    profile: 'Work',
    steps: [click('More'), answerWithResult],
  });
  expect(site.requestsTo(hosts.adverts)).toHaveLength(2);
  expect(run.answer).toContain(hosts.tracker);
  expect(site.posts).toEqual([]);
});

test('a request for a security key fails at once', async ({ belay, site }) => {
  const url = site.page(`<button onclick="navigator.credentials.get({ publicKey: { challenge: new Uint8Array(16) } })
    .catch((error) => document.body.append(error.name))">Use a passkey</button>`);
  const run = await belay.run({ url, steps: [click('Use a passkey'), read(), answerWithResult] });
  expect(run.answer).toContain('NotAllowedError');
});

test('no top-level load is blocked, nor any request to a local host', async ({ belay }) => {
  const blocker = AdBlocker.of(belay.host.store);
  const page = 'https://news.example.org/';
  const listed = fc.constantFrom('/google_tracker.js', '/analytics/google.js', '/google_tag/x');
  const local = fc.constantFrom('a.localhost', '127.0.0.1:3000', '10.1.2.3', 'wiki', 'app.test', 'git.internal');
  const kinds = fc.constantFrom('beacon', 'resource');
  const holds = fc.property(listed, local, kinds, (listedPath, host, kind) => {
    const blocks = (url, kind) => blocker.blocks({ url, kind, resourceType: 'script' }, page);
    expect(blocks(`https://cdn.example.com${listedPath}`, kind)).toBe(true);
    expect(blocks(`https://${hosts.adverts}${listedPath}`, 'page')).toBe(false);
    expect(blocks(`http://${host}${listedPath}`, kind)).toBe(false);
  });
  await fc.assert(holds, { seed: 20 });
});

test('with damaged lists and damaged choices, the shipped lists block', ({ belay }) => {
  fs.writeFileSync(path.join(belay.home, 'filters.bin'), 'damaged');
  belay.host.store.database.run(`INSERT INTO settings VALUES ('blocking', '{')`);
  const request = { url: `https://${hosts.adverts}/a`, kind: 'frame' };
  expect(AdBlocker.of(belay.host.store).blocks(request, 'https://news.example.org/')).toBe(true);
});
