// The reading jobs on the real apps, through Belay and each peer. It prints what they cost: see docs/measurements.md.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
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

/** Throws unless the job's result shows. */
async function costOf(job, contender, app) {
  // An app's session keeps the search and the page of the job before.
  await contender.open(app.signInUrl);
  const [agent, { spent }] = [peerAgent(contender, app), contender.server];
  const before = { ...spent, at: performance.now() };
  if (!(await agent.confirm(...(await job(agent))))) throw new Error('The result did not show.');
  const ms = performance.now() - before.at;
  return { calls: spent.calls - before.calls, characters: spent.characters - before.characters, ms };
}

test('Belay does each reading job that a peer does, in fewer characters', { timeout: 30 * 60_000 }, async () => {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'belay-jobs-'));
  onTestFinished(() => fs.rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
  const starters = Object.entries({ Belay: startBelay, ...peers });
  /** By contender, and then by job. */
  const costs = Object.fromEntries(starters.map(([name]) => [name, {}]));
  for (const [appName, startApp, { reading }] of apps) {
    await using running = new AsyncDisposableStack();
    const app = await startApp();
    running.defer(app.stop);
    const chromium = offlineChromium(folder, new URL(app.url).hostname);
    const contenders = [];
    for (const [name, start] of starters) {
      const home = path.join(folder, `${appName}${contenders.length}`);
      const contender = await start({ home, chromium, origin: app.url });
      running.defer(() => contender.close().catch(() => {}));
      contenders.push([name, contender]);
    }
    for (const [jobName, job] of Object.entries(reading)) {
      for (const [name, contender] of contenders)
        await costOf(job, contender, app).then(
          (cost) => (costs[name][`${appName} ${jobName}`] = cost),
          (error) => console.log(`${name} did not finish ${appName} ${jobName}: ${error.message.slice(0, 200)}`),
        );
      contenders.push(contenders.shift());
    }
  }

  const rows = Object.keys(peers).map((peer) => {
    const jobs = Object.keys(costs[peer]);
    expect(Object.keys(costs.Belay)).toEqual(expect.arrayContaining(jobs));
    const sum = (name, cost) => Math.round(jobs.reduce((total, job) => total + costs[name][job][cost], 0));
    const pairs = ['calls', 'characters', 'ms'].flatMap((cost) => [
      [cost, sum(peer, cost)],
      [`Belay's ${cost}`, sum('Belay', cost)],
    ]);
    return { peer, jobs: jobs.length, ...Object.fromEntries(pairs) };
  });
  console.log(`Belay finished ${Object.keys(costs.Belay).length} jobs.\n${textTable(rows)}`);
  for (const row of rows) expect(row["Belay's characters"], row.peer).toBeLessThan(row.characters);
});
