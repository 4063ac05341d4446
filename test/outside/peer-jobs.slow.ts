// The jobs on the real apps, through Belay and each peer. It prints what they cost: see docs/measurements.md.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { peers, startBelay } from '../../agent/bench/speed/peers/contenders.ts';
import { offlineChromium } from '../../agent/bench/speed/peers/setup.ts';
import { textTable } from '../../agent/bench/text-table.ts';
import { startGitea } from './apps/gitea.ts';
import { startJupyterLab } from './apps/jupyterlab.ts';
import { peerAgent } from './apps/peer-agent.ts';
import { startRoundcube } from './apps/roundcube.ts';
import { startWordPress } from './apps/wordpress.ts';
import { gitea } from './jobs/gitea.ts';
import { jupyterlab } from './jobs/jupyterlab.ts';
import { roundcube } from './jobs/roundcube.ts';
import { wordpress } from './jobs/wordpress.ts';

const apps = [
  ['Gitea', startGitea, gitea],
  ['JupyterLab', startJupyterLab, jupyterlab],
  ['WordPress', startWordPress, wordpress],
  ['Roundcube', startRoundcube, roundcube],
];

/** Each way of doing a job throws unless its result shows: on the page, or in the app's data. */
const kinds = {
  async reading(job, agent) {
    if (!(await agent.confirm(...(await job(agent))))) throw new Error('The result did not show.');
  },
  async writing({ work, stores = '', removes }, agent, app, before) {
    await work(agent);
    const ended = performance.now();
    const isDone = (now) =>
      !isDeepStrictEqual(now, before) &&
      JSON.stringify(now).includes(stores) &&
      !(removes && JSON.stringify(now).includes(removes));
    await expect.poll(async () => isDone(await app.data()), { timeout: 5000 }).toBe(true);
    return ended;
  },
};

async function costOf(kind, job, { contender, app }) {
  // An app's session keeps the search and the page of the job before.
  await contender.open(app.signInUrl);
  const [agent, { spent }, data] = [peerAgent(contender, app), contender.server, await app.data()];
  const before = { ...spent, at: performance.now() };
  const ms = ((await kinds[kind](job, agent, app, data)) ?? performance.now()) - before.at;
  return { calls: spent.calls - before.calls, characters: spent.characters - before.characters, ms };
}

test.for(Object.keys(kinds))(
  'Belay does each %s job that a peer does, in fewer characters',
  { timeout: 30 * 60_000 },
  async (kind) => {
    const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'belay-jobs-'));
    onTestFinished(() => fs.rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
    const starters = Object.entries({ Belay: startBelay, ...peers });
    /** By contender, and then by job. */
    const costs = Object.fromEntries(starters.map(([name]) => [name, {}]));
    for (const [appName, startApp, jobs] of apps) {
      await using running = new AsyncDisposableStack();
      const newApp = async () => running.adopt(await startApp(), (app) => app.stop());
      // A job that writes can be done only once in an app.
      const shared = kind === 'reading' && (await newApp());
      const turns = [];
      for (const [name, start] of starters) {
        const app = shared || (await newApp());
        const chromium = offlineChromium(folder, new URL(app.url).hostname);
        const begin = () => start({ home: fs.mkdtempSync(path.join(folder, appName)), chromium, origin: app.url });
        const turn = { name, app, begin, contender: await begin() };
        running.defer(() => turn.contender.close().catch(() => {}));
        turns.push(turn);
      }
      for (const [jobName, job] of Object.entries(jobs[kind])) {
        for (const turn of turns) {
          await costOf(kind, job, turn).then(
            (cost) => (costs[turn.name][`${appName} ${jobName}`] = cost),
            (error) => console.log(`${turn.name} did not finish ${appName} ${jobName}: ${error.message.slice(0, 200)}`),
          );
          if (shared) continue;
          // Unsaved work would block the next job with its "Leave this page?".
          await turn.contender.close().catch(() => {});
          turn.contender = await turn.begin();
        }
        turns.push(turns.shift());
      }
    }

    const rows = Object.keys(peers).map((peer) => {
      const jobs = Object.keys(costs[peer]);
      expect.soft(Object.keys(costs.Belay)).toEqual(expect.arrayContaining(jobs));
      const sum = (name, cost) =>
        Math.round(jobs.reduce((total, job) => total + (costs[name][job]?.[cost] ?? Number.NaN), 0));
      const pairs = ['calls', 'characters', 'ms'].flatMap((cost) => [
        [cost, sum(peer, cost)],
        [`Belay's ${cost}`, sum('Belay', cost)],
      ]);
      return { peer, jobs: jobs.length, ...Object.fromEntries(pairs) };
    });
    console.log(`Belay finished ${Object.keys(costs.Belay).length} ${kind} jobs.\n${textTable(rows)}`);
    for (const row of rows) expect(row["Belay's characters"], row.peer).toBeLessThan(row.characters);
  },
);
