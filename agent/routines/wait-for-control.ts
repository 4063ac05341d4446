// How a replay looks at its page: through the gate, and with the person's help at a wall.
import { setTimeout as sleep } from 'node:timers/promises';
import { Deadline } from '../browser/deadline.ts';
import { Refusal } from '../contract/failure.ts';
import { hostOf } from '../gate/sites.ts';
import { handOver } from '../run/handoff.ts';
import type { Run } from '../run/run.ts';
import { findTool } from '../tools/table.ts';
import { type LocateResult, locate, type WantedControl } from './locate.ts';

const lookAgainMs = 250;

export class ControlNotFound extends Refusal {
  constructor(problem: string) {
    super('stale_ref', problem);
  }
}

/** The current page, once the gate has let it be read. */
async function cleared(run: Run) {
  const { conversation } = run;
  findTool('snapshot', conversation.config.capabilities);
  await run.approvals.settled();
  await run.takeover;
  run.takeover = undefined;
  run.check();
  const tab = conversation.currentTab();
  const deadline = new Deadline(conversation.config.loadMs, run.signal);
  await run.clearPage(tab, deadline);
  return { tab, deadline };
}

/** Hands the page to the person if it has something that only they can clear, and tells whether it had. */
export async function handOverIfBlocked(run: Run): Promise<boolean> {
  const { tab, deadline } = await cleared(run);
  const [wall] = (await tab.look({ limit: 1 }, deadline)).blockers;
  if (wall) await handOver(run, tab, `The routine has met a ${wall} on ${hostOf(tab.url())}.`);
  return wall !== undefined;
}

/** Waits a while for a control that is not there yet. */
export async function waitForControl(run: Run, wanted: WantedControl): Promise<{ ref: string; row?: string }> {
  const { secrets, config } = run.conversation;
  let [until, hasHandedOver] = [performance.now() + config.actionMs, false];
  for (;;) {
    const { tab, deadline } = await cleared(run);
    const found = await locate(wanted, tab, secrets, deadline).catch((error): LocateResult => {
      if (error instanceof Refusal && error.code === 'stale_ref')
        return { problem: 'the page kept changing', absent: true };
      throw error;
    });
    if ('ref' in found) return found;
    if (found.absent && !hasHandedOver && (await handOverIfBlocked(run)))
      [until, hasHandedOver] = [performance.now() + config.actionMs, true];
    else if (found.absent && performance.now() < until) await sleep(lookAgainMs);
    else throw new ControlNotFound(found.problem);
  }
}
