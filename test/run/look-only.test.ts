import * as fc from 'fast-check';
import { expect } from 'vitest';
import { Deadline } from '../../agent/browser/deadline.ts';
import { judge } from '../../agent/gate/judge.ts';
import { restsOnFacts } from '../../agent/gate/question.ts';
import { allows, answers, test } from '../support/belay.ts';
import { openCatalogue } from '../support/offices.ts';
import { call, click, fill, navigate, press } from '../support/script.ts';

const post = `fetch('/thing', { method: 'POST', body: 'id=7' })`;

// The page, the model's steps, and further options of the run.
const changes = [
  ['a purchase', '<form method=post action=/thing><button>Pay now</button></form>', [click('Pay now')]],
  ['a label that says nothing', `<button onclick="${post}">Blurp</button>`, [click('Blurp')]],
  ['a signed-out form', '<form method=post action=/thing><button>Vote</button></form>', [click('Vote')], {}],
  ['a link that changes something', '<a href="/thing/7/delete">7</a>', [click('7')], {}],
  [
    'an autosave',
    `<textarea aria-label=Notes oninput="fetch('/thing', { method: 'PUT', body: value })"></textarea>`,
    [fill('Notes', 'New words here')],
  ],
  [
    'a confirm box',
    `<button onclick="confirm('Sure?') && ${post}">Blurp</button>`,
    [click('Blurp'), call('dialog', { accept: true })],
  ],
  [
    'a download, with its hook off',
    '<a href=/thing download>Get</a>',
    [click('Get')],
    { env: { BELAY_CONFIRM: 'navigate_off_allowlist' } },
  ],
  [
    'the model’s own question',
    `<button onclick="${post}">Blurp</button>`,
    [click('Blurp', { needs_approval: 'Please' })],
  ],
  [
    'a script',
    '<p>Hello',
    [call('eval_js', { expression: 'location = "/thing"' })],
    { env: { BELAY_CAPABILITIES: 'read,navigation,action,eval' } },
  ],
];

test.for(changes)('%s is refused, and nobody is asked', async ([, html, steps, options], { belay, site, model }) => {
  const given = options ?? { profile: 'Work' };
  const run = await belay.run({ url: site.page(html), steps, person: allows, lookOnly: true, ...given });
  expect(site.requests.filter(({ path }) => path.startsWith('/thing'))).toEqual([]);
  expect(run.questions).toEqual([]);
  expect(model.results.at(-1).text).toMatch(/^look_only: /);
  expect(run.events.at(-1).receipt).toMatchObject({
    changes: [],
    refused: [{ what: expect.stringMatching(/look-only$/) }],
  });
});

test('what the person always allows does not count, during the run or after it', async ({ belay, site }) => {
  const url = site.page(`<button onclick="${post}">Blurp</button>`);
  await belay.run({ url, profile: 'Work', steps: [click('Blurp')], person: answers('always') });
  expect((await belay.run({ url, profile: 'Work', steps: [click('Blurp')] })).questions).toEqual([]);
  expect(site.posts).toHaveLength(2);
  const run = await belay.run({ url, profile: 'Work', steps: [click('Blurp')], lookOnly: true });
  const late = await run.browser.current.observe(
    new Deadline(15_000, new AbortController().signal),
    async (operation) => {
      const expression = `${post}.then(() => 'sent', () => 'refused')`;
      return (await operation.devtools()).send('Runtime.evaluate', { expression, awaitPromise: true });
    },
  );
  expect(late.result.value).toBe('refused');
  expect(site.posts).toHaveLength(2);
});

test('a change that a page makes as it loads is not sent', async ({ belay, site }) => {
  const url = site.page(`<script>
    fetch('/mail/7/delete', { method: 'POST' });
    for (const method of ['PUT', 'PATCH']) fetch('/mail/7', { method, body: 'seen=1' });
  </script>`);
  await belay.run({ url, profile: 'Work', steps: [navigate(url)], lookOnly: true });
  expect(site.requests.filter(({ method }) => method !== 'GET')).toEqual([]);
});

test('searching, paging and a GraphQL query work, and a follow-up may change things again', async ({
  belay,
  site,
  model,
}) => {
  const steps = [fill('Search', 'mug'), press('Search', 'Enter'), click('Load more'), click('Blue mug')];
  const { conversation, questions } = await belay.run({ url: openCatalogue(site).at('/'), steps, lookOnly: true });
  expect({ questions, failed: model.results.filter(({ isError }) => isError) }).toEqual({ questions: [], failed: [] });
  expect(site.posts.map(({ path }) => path)).toEqual(['/graphql']);
  await belay.run({ conversation, steps: [click('Add to basket')] });
  expect(site.posts.map(({ path }) => path)).toContain('/basket');
});

test('whatever would ask about a change is refused instead', async () => {
  const page = { url: 'https://mail.example/', profile: { kind: 'named', name: 'Work' }, signedIn: true };
  const control = fc.record({
    kind: fc.constantFrom('button', 'link', 'checkbox'),
    label: fc.constantFrom('Pay', 'Next', 'Delete', 'Share'),
  });
  const parts = {
    triggers: fc.array(control, { maxLength: 2 }),
    writes: fc.constant([{ method: 'POST', url: page.url, shape: 'POST mail.example' }]),
    accepts: fc.constantFrom('', 'Sure?'),
    raised: fc.constant('Weighty'),
    downloads: fc.constant({ url: page.url, filename: 'a.pdf' }),
    consents: fc.constant([{ hook: 'file_upload', reason: 'A file', lines: [] }]),
  };
  const context = {
    grants: [],
    marks: [],
    allowed: [],
    blocked: [],
    hooks: ['file_download', 'file_upload'],
    privateHosts: new Set(),
    searchServer: '',
  };
  await fc.assert(
    fc.property(fc.record(parts, { requiredKeys: [] }), (action) => {
      const usual = judge({ page, ...action }, context);
      const verdict = judge({ page, ...action }, { ...context, hooks: [], lookOnly: true });
      expect(verdict.failure?.code).toBe(usual.needs?.some(restsOnFacts) ? 'look_only' : undefined);
    }),
    { seed: 19 },
  );
});
