import * as fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { toOpen } from '../../agent/gate/permissions.ts';
import { nextTime, takeTurns } from '../../agent/routines/schedule.ts';
import { blankConversation } from '../../agent/run/conversation.ts';
import { draftFromRun, emptyDraft, withChoices } from '../../agent/schedules/draft.ts';
import { keepTask, setPaused, viewOf } from '../../agent/schedules/library.ts';
import { idOf } from '../../agent/schedules/scope.ts';
import { dueTasks, startable } from '../../agent/schedules/turns.ts';
import { Store } from '../../agent/store/store.ts';
import { temporaryFolder } from '../support/belay.ts';

const hour = 3_600_000;
const schedule = { rhythm: 'hourly', time: '09:00', weekday: 1, day: 1 };

function openStore() {
  const store = new Store(temporaryFolder());
  onTestFinished(() => store.close());
  return store;
}

const taskOf = (store, task, given = {}) => withChoices(store, emptyDraft(store, given), { name: 'A', task, schedule });
const wordsOf = (store, task) => viewOf(store, { task }).permissions.map(({ words }) => words);

function startsAt(store, now, { online = true, endpoint = 'https://model.example' } = {}) {
  let starts = 0;
  takeTurns(store, dueTasks(store, now, endpoint, { start: () => starts++, tell() {} }), now, online);
  return starts;
}

test('a task starts once whenever a turn has come since the last look, unless it is paused', async () => {
  const store = openStore();
  const steps = fc.array(fc.tuple(fc.integer({ min: 1, max: 3 * hour }), fc.boolean()), { maxLength: 12 });
  const holds = (looks) => {
    const task = taskOf(store, 'Read example.org');
    let now = Date.UTC(2026, 0, 1);
    keepTask(store, task, now);
    for (const [gap, paused] of looks) {
      setPaused(store, 'a', paused, now);
      keepTask(store, { ...task, costLimit: 2 }, now);
      expect(startsAt(store, now + gap)).toBe(!paused && nextTime(schedule, now) <= now + gap ? 1 : 0);
      now += gap;
    }
    store.scheduledTasks.delete(task.id);
  };
  const longPause = [true, false].map((paused) => [2 * hour, paused]);
  await fc.assert(fc.property(steps, holds), { seed: 19, numRuns: 15, examples: [[longPause]] });
});

test('offline, a task keeps its turn unless its sites and its model are on this computer', () => {
  const store = openStore();
  keepTask(store, taskOf(store, 'Read', { url: 'http://wiki.localhost:8080/' }), 0);
  const offline = (endpoint) => startsAt(store, 2 * hour, { online: false, endpoint });
  expect([offline('https://model.example'), offline('http://127.0.0.1:11434')]).toEqual([0, 1]);
});

test('a run hands on no permission to change, and no site that it opened unasked', () => {
  const store = openStore();
  const conversation = blankConversation();
  const changes = [
    { kind: 'send', shape: 'POST mail.example/drafts' },
    { kind: 'write', host: 'mail.example' },
  ];
  conversation.state.grants = [toOpen('mail.example'), ...changes];
  store.conversations.save(conversation);
  const ids = { run: 'r', conversation: conversation.id };
  const state = { model: 'm', grants: [toOpen('lure.example'), { kind: 'open-web' }, ...changes] };
  store.runs.save({ ...ids, task: '', status: 'done', startedAt: 0, state, resumePoint: {} });
  const profile = { kind: 'fresh', id: 'f' };
  store.conversations.addEvent({ ...ids, type: 'start', task: 'Read about example.org', profile });
  // The chip for example.org had been removed.
  expect(withChoices(store, draftFromRun(store, 'r'), {}).grants).toEqual([
    toOpen('mail.example'),
    { kind: 'open-web' },
  ]);
});

test('an edit adds the sites that it names, and forgets what was unticked or taken out', () => {
  const store = openStore();
  const url = 'https://example.com/?token=hunter2hunter2';
  const first = taskOf(store, 'Find ann@example.net on example.org. My password is hunter2hunter2', { url });
  expect(JSON.stringify(viewOf(store, { task: first }))).not.toMatch(/hunter2|ann@/);
  const dropped = [idOf(toOpen('example.com'))];
  const edited = withChoices(store, first, { task: 'Find {{email_1}} on example.org and wikipedia.org', dropped });
  expect(wordsOf(store, edited)).toEqual(['Open and read example.org', 'Open and read wikipedia.org']);
  expect([edited.url, edited.secrets.map(({ value }) => value)]).toEqual([undefined, ['ann@example.net']]);
});

test('a task whose profile is gone does not start', () => {
  const store = openStore();
  const task = taskOf(store, 'Read example.org', { profile: 'Work' });
  keepTask(store, { ...task, profile: { ...task.profile, key: 'named-gone' } });
  expect(() => startable(store, 'a')).toThrow('has been deleted');
});
