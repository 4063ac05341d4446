import { expect } from 'vitest';
import { draftOf } from '../../agent/routines/draft.ts';
import { allows, denies } from '../support/belay.ts';
import { click, fill, read, stop } from '../support/script.ts';
import { openDesk } from './desk.ts';
import { test } from './fixtures.ts';

test('every turn is kept, with its sites, details and parameters, but not what was denied', async ({
  belay,
  routines,
  site,
}) => {
  const [desk, other] = [openDesk(site), openDesk(site, 'other.localhost')];
  const first = await belay.run({
    task: 'Write to ann@mail.example',
    url: desk.url,
    profile: 'Work',
    steps: [fill('Note', 'May for {{email_1}}'), stop('That is as far as I get', false)],
    person: allows,
  });
  const turn = (task, steps, more = {}) =>
    belay.run({ conversation: first.conversation, earlier: 'keep', task, steps, person: allows, ...more });
  const denied = await turn('Pin it', [click('Pin')], { person: denies });
  const kept = await turn('Keep it', [click('Keep draft')]);
  await turn('Tag the other', [fill('Note', 'Blue'), click('Tag')], { url: other.url });
  const last = await turn('What does it say?', [read()]);
  expect([first.status, denied.questions.length]).toEqual(['stopped', 1]);

  const parameters = [
    { name: 'month', text: 'May', value: 'May' },
    { name: 'colour', text: 'Blue', value: 'Blue' },
  ];
  expect(routines.save(last, { parameters })).toEqual([
    expect.stringMatching(/^Open desk/),
    'Type "{month} for {{email_1}}" into "Note"',
    'Click "Keep draft"',
    expect.stringMatching(/^Open other/),
    'Type "{colour}" into "Note"',
    'Click "Tag"',
  ]);
  const { store } = belay.host;
  expect(draftOf(store, kept.id)).toMatchObject({
    task: 'Write to {{email_1}}; then: Pin it; then: Keep it',
    named: [new URL(desk.url).host],
    steps: { length: 3 },
  });
  expect(store.routines.named('it').routine.named).toHaveLength(2);

  await belay.host.delete(first.conversation);
  site.requests.length = 0;
  const run = await routines.run({ values: { month: 'June', colour: 'Red' }, person: allows });
  expect([run.status, desk.sent()]).toEqual(['done', ['draft June for ann@mail.example', 'tag Red']]);
});

test('a turn that began on another page opens it, and one that would be replayed wrongly is refused', async ({
  belay,
  routines,
  site,
}) => {
  const [one, two] = ['/one', '/two'].map((path) =>
    site.page('<label>Note <input></label><button>Next</button>', { path }),
  );
  const first = await belay.run({ url: one, steps: [fill('Note', 'May')] });
  const tabOn = async (url) => (await belay.run({ url, steps: [] })).browser.current.port;
  const turn = (tab) => belay.run({ conversation: first.conversation, tab, steps: [click('Next')] });
  const own = first.browser.current.port;
  const second = await turn(await tabOn(two));
  expect(routines.save(second).slice(3)).toEqual([expect.stringMatching(/^Open .*two$/), 'Click "Next"']);

  const back = await turn(own);
  const { store } = belay.host;
  expect(() => draftOf(store, back.id)).toThrow(/came back to it.*--last-turn/);
  expect(draftOf(store, back.id, true).steps).toMatchObject([{ urls: [one] }, { name: 'click' }]);
});

test('turns in two profiles, or signed out and in, are no routine together', async ({ belay, site }) => {
  const url = site.page('<button>Next</button>');
  for (const [profile, reason] of [
    ['Home', 'two of your profiles'],
    [undefined, 'signed out in one turn'],
  ]) {
    const { conversation } = await belay.run({ url, profile, steps: [click('Next')] });
    const { id } = await belay.run({ conversation, url, profile: 'Work', earlier: 'leave', steps: [click('Next')] });
    expect(() => draftOf(belay.host.store, id)).toThrow(reason);
    expect(draftOf(belay.host.store, id, true).steps).toHaveLength(2);
  }
});
