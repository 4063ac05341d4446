// Batches on a real mail app, judged by its own data.
import { test as base, expect } from 'vitest';
import { labFixtures } from '../guarantees/rig/labs.ts';
import { followedBy } from '../support/lists.ts';
import { controlsIn, withAgent } from './apps/agent.ts';
import { startRoundcube } from './apps/roundcube.ts';

const test = base.extend(labFixtures);
const subjectsIn = (mails) => mails.map(({ text }) => text.match(/^Subject: (.*)/m)[1]).sort();

async function deleteMails(lab) {
  const app = await startRoundcube();
  const unticked = [3, 17];
  await withAgent(lab, app, { answer: { unticked } }, async (agent) => {
    const before = subjectsIn((await app.data()).mailbox.INBOX);
    await agent.open('/?_task=mail&_mbox=INBOX');
    await agent.find('Tool loan 70');
    const links = controlsIn(await agent.call('snapshot', { query: '_action=show' })).slice(0, 32);
    const began = performance.now();
    const text = await agent.call('click_each', { refs: links.map(({ ref }) => ref), ...followedBy('Delete') });
    console.log(`${text.split('\n')[0]} It took ${Math.round((performance.now() - began) / 1000)} s.`);

    const meant = links.filter((_, at) => !unticked.includes(at)).map(({ label }) => label);
    const { INBOX, Trash } = (await app.data()).mailbox;
    expect(agent.questions, text).toHaveLength(1);
    for (const { label } of links) expect(agent.questions[0]).toContain(label);
    expect(meant).toHaveLength(30);
    expect(subjectsIn(Trash), text).toEqual(meant.toSorted());
    expect(subjectsIn(INBOX)).toEqual(before.filter((subject) => !meant.includes(subject)));
  }).finally(app.stop);
}

const timeout = 10 * 60_000;
test('in the app, 30 mails go with one question, and two unticked ones stay', { timeout }, ({ electron }) =>
  deleteMails(electron),
);
test('headless, 30 mails go with one question, and two unticked ones stay', { timeout }, ({ chromium }) =>
  deleteMails(chromium),
);
