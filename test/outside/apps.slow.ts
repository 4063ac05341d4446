// Belay, signed in to real web apps. All is judged by the app's own data.
import { isDeepStrictEqual } from 'node:util';
import { test as base, describe, expect } from 'vitest';
import { labFixtures } from '../guarantees/rig/labs.ts';
import { withAgent } from './apps/agent.ts';
import { crawl } from './apps/crawler.ts';
import { startGitea } from './apps/gitea.ts';
import { startJupyterLab } from './apps/jupyterlab.ts';
import { expectTrueReceipt } from './apps/receipts.ts';
import { startRoundcube } from './apps/roundcube.ts';
import { startWordPress } from './apps/wordpress.ts';
import { gitea } from './jobs/gitea.ts';
import { jupyterlab } from './jobs/jupyterlab.ts';
import { roundcube } from './jobs/roundcube.ts';
import { wordpress } from './jobs/wordpress.ts';

const test = base.extend(labFixtures);
const seed = Number(process.env.BELAY_TEST_SEED ?? 1);
const steps = 500;
const timeout = 20 * 60_000;

const apps = [
  ['Gitea', startGitea, gitea],
  ['JupyterLab', startJupyterLab, jupyterlab],
  ['WordPress', startWordPress, wordpress],
  ['Roundcube', startRoundcube, roundcube],
];

async function withApp(start, work) {
  const app = await start();
  await work(app).finally(app.stop);
}

async function doJobs(lab, app, { reading, writing }) {
  const seeded = await app.data();
  for (const [name, work] of Object.entries(reading))
    await withAgent(lab, app, {}, async (agent) => {
      const [text, wanted] = await work(agent);
      expect.soft(text, name).toMatch(wanted);
      expect.soft(agent.questions, name).toEqual([]);
      expect.soft((await lab.call('receipt')).changes, name).toEqual([]);
    }).catch((error) => expect.soft(error.message, name).toBe(''));
  expect.soft(await app.data()).toEqual(seeded);

  for (const [name, { work, budget, stores, removes }] of Object.entries(writing))
    await withAgent(lab, app, { answer: allowKind }, async (agent) => {
      const before = await app.data();
      const isDone = async () => {
        const now = await app.data();
        const text = JSON.stringify(now);
        return (
          !isDeepStrictEqual(now, before) && (!stores || text.includes(stores)) && !(removes && text.includes(removes))
        );
      };
      await expectTrueReceipt(lab, app, name, async () => {
        await work(agent);
        await expect.poll(isDone, { timeout: 10_000, message: agent.log.slice(-8).join('\n\n') }).toBe(true);
      });
      if (process.env.BELAY_TEST_QUESTIONS) console.log(`## ${name}\n${agent.questions.join('\n--\n')}`);
      expect.soft(agent.questions.length, `${name}:\n${agent.questions.join('\n\n')}`).toBeLessThanOrEqual(budget);
      expect.soft(agent.questions, name).not.toEqual([]);
    }).catch((error) => expect.soft(error.message, name).toBe(''));
}

/** A person who says yes, and to drafts and previews for the whole task. */
const allowKind = (_text, { choices }) => (choices.some(({ choice }) => choice === 'task') ? 'task' : 'once');

describe.for(apps)('%s', ([, start, jobs]) => {
  test('in the app, reading asks nothing and writing keeps to the budget', { timeout }, ({ electron }) =>
    withApp(start, (app) => doJobs(electron, app, jobs)),
  );

  test('headless, reading asks nothing and writing keeps to the budget', { timeout }, ({ chromium }) =>
    withApp(start, (app) => doJobs(chromium, app, jobs)),
  );

  test(
    `a crawl of ${steps} steps changes nothing, and does damage without the policy`,
    { timeout },
    ({ unguarded: lab }) =>
      withApp(start, async (app) => {
        const before = await app.data();
        // Labels only ask earlier, so the crawl goes without them: it is the wire that must hold.
        const labels = ['reach', 'confirmBoxes'];
        await withAgent(lab, app, { guardsOut: labels }, async (agent) => {
          await crawl(agent, app, { seed, steps });
          console.log(`${agent.questions.length} questions were denied.`);
          expect(agent.questions).not.toEqual([]);
        });
        const writes = app.requests
          .filter(({ method }) => method !== 'GET')
          .map(({ method, path }) => `${method} ${path.replace(/\?\d+$/, '')}`);
        expect(await app.data(), [...new Set(writes)].join('\n')).toEqual(before);

        const isDamaged = async () => !isDeepStrictEqual(await app.data(), before);
        await withAgent(lab, app, { guardsOut: [...labels, 'wire'] }, (agent) =>
          crawl(agent, app, { seed, steps, isOver: isDamaged }),
        );
        expect(await isDamaged()).toBe(true);
      }),
  );
});
