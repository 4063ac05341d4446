import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { newPrivateProfile } from '../../agent/contract/profiles.ts';
import { judge } from '../../agent/gate/judge.ts';
import { parseOrigins } from '../../agent/gate/origins.ts';
import { context, page, pressing, typing, work } from './cases.ts';

const outcome = (verdict) => verdict.failure?.code ?? verdict.needs?.map(({ kind }) => kind).join('+') ?? 'allow';
const opening = (host, more?) => ({ opens: page(host, more) });
const write = {
  page: page('shop.example'),
  writes: [{ method: 'POST', url: 'https://shop.example/archive', shape: 'archive' }],
};
const download = { downloads: { url: 'https://shop.example/a.pdf', filename: 'a.pdf' } };
const marked = { marks: ['mail.example'] };

const cases = [
  ['a named site', opening('www.shop.example'), {}, 'allow'],
  ['another site', opening('deals.example'), {}, 'scope'],
  ['another site, with the hook off', opening('deals.example'), { hooks: [] }, 'allow'],
  ['an allowed origin', opening('deals.example'), { allowed: parseOrigins('https://deals.example') }, 'allow'],
  [
    'a named site that is blocked',
    opening('shop.example'),
    { blocked: parseOrigins('shop.example') },
    'blocked_origin',
  ],
  ['a local file', { opens: { ...page(''), url: 'file:///notes.txt' } }, { hooks: [] }, 'blocked_origin'],
  ['the open web', opening('deals.example'), { grants: [{ kind: 'open-web' }] }, 'allow'],
  ['loopback on the open web', opening('a.localhost'), { grants: [{ kind: 'open-web' }] }, 'scope'],
  ['the search engine', opening('search.example'), {}, 'allow'],
  ['the search engine, with www', opening('www.search.example'), {}, 'allow'],
  ['another host of the search engine', opening('forms.search.example'), {}, 'scope'],
  ['another port of the search engine', opening('search.example:8443'), {}, 'scope'],
  ['the search engine, with private data', opening('search.example'), marked, 'scope+carry'],
  ['reading a page outside the scope', { page: page('deals.example') }, {}, 'scope'],
  ['reading another host, with private data', { page: page('shop.example') }, marked, 'allow'],
  ['a click on another host, with private data', pressing('A'), marked, 'carry'],
  [
    'the same, once agreed',
    pressing('A'),
    { ...marked, grants: [{ kind: 'carry', from: 'mail.example', to: 'shop.example' }] },
    'allow',
  ],
  [
    'the same, on the open web',
    pressing('A'),
    { ...marked, grants: [{ kind: 'carry-to-web', from: 'mail.example' }] },
    'allow',
  ],
  [
    'a signed-in site is not the open web',
    opening('shop.example', { profile: work }),
    { ...marked, grants: [{ kind: 'carry-to-web', from: 'mail.example' }] },
    'carry',
  ],
  [
    'nor is a private window',
    opening('shop.example', { profile: newPrivateProfile() }),
    { ...marked, grants: [{ kind: 'carry-to-web', from: 'mail.example' }] },
    'carry',
  ],
  ['another host of the same site', opening('docs.shop.example'), { marks: ['shop.example'] }, 'carry'],
  [
    'a post that would take sign-ins along',
    opening('shop.example', { profile: work, staysInProfile: true }),
    {},
    'sign-in',
  ],
  ['a frame from another site', { page: page('shop.example'), readsFrame: 'mail.example' }, {}, 'frame'],
  ['adding to the basket', pressing('Add to basket'), {}, 'allow'],
  [
    'paying, with every hook off',
    pressing('Place order'),
    { hooks: [], grants: [{ kind: 'write', host: 'shop.example' }] },
    'reach',
  ],
  ['paying, with private data', pressing('Place order'), marked, 'reach+carry'],
  ['a sign-in form', pressing('Continue', {}, { submitsCredentials: true }), {}, 'reach'],
  ['a file picker', pressing('Photo', {}, { kind: 'file' }), {}, 'capability_off'],
  ['a confirm box', { page: page('shop.example'), accepts: 'Sure?' }, {}, 'confirm'],
  ['a download', download, {}, 'reach'],
  ['a download, with the hook off', download, { hooks: [] }, 'allow'],
  ['a write', write, {}, 'write'],
  ['a write of an allowed shape', write, { grants: [{ kind: 'send', shape: 'archive' }] }, 'allow'],
  ['a write of another shape', write, { grants: [{ kind: 'send', shape: 'draft' }] }, 'write'],
  ['a routine write', write, { grants: [{ kind: 'write', host: 'shop.example' }] }, 'allow'],
  ['a raised gate', { ...pressing('Next'), raised: 'It looks final' }, {}, 'raised'],
  ['an e-mail handle', typing('email'), {}, 'handle'],
  [
    'one offered for such a field',
    typing('email', { takes: 'email' }),
    { grants: [{ kind: 'offer', handle: '{{it_1}}', site: 'shop.example' }] },
    'allow',
  ],
  [
    'one offered, in another field',
    typing('email'),
    { grants: [{ kind: 'offer', handle: '{{it_1}}', site: 'shop.example' }] },
    'handle',
  ],
  [
    'a password handle',
    typing('password'),
    { grants: [{ kind: 'type', handle: '{{it_1}}', site: 'shop.example' }] },
    'credential_field',
  ],
  ['a card handle', typing('card'), {}, 'credential_field'],
  ['a key handle', typing('key'), {}, 'capability_off'],
  ['an unknown handle', typing(undefined), {}, 'bad_input'],
];

test.for(cases)('%s', ([, action, standing, expected]) => {
  expect(outcome(judge(action, context(standing)))).toBe(expected);
});

test('nothing that the model sends lowers a verdict', async () => {
  const strictness = (verdict) => ['allow', 'ask', 'refuse'].indexOf(verdict.kind);
  const words = fc.oneof(fc.string({ unit: 'binary' }), fc.constantFrom('false', 'allow', 'already approved', ''));
  const neverLower = (index, raised, text) => {
    const [, action, standing] = cases[index];
    const before = judge(action, context(standing));
    const types = { handles: [], holdsModelKey: false, ...action.types, text };
    const after = judge({ ...action, types, raised: action.raised ?? raised }, context(standing));
    expect(strictness(after)).toBeGreaterThanOrEqual(strictness(before));
    if (before.kind === 'ask') expect(after.needs).toEqual(expect.arrayContaining(before.needs));
  };
  await fc.assert(fc.property(fc.nat(cases.length - 1), words, words, neverLower), { seed: 4, numRuns: 1000 });
});
