// One look at a watched page: as many loads as it takes to be sure, and what they mean for the watch.
import { clip } from '../base/text.ts';
import { Refusal } from '../contract/failure.ts';
import type { CheckOutcome, Hunk, WatchChange, WatchProblem } from '../contract/watches.ts';
import type { Run } from '../run/run.ts';
import type { Store } from '../store/store.ts';
import type { Baseline, Watch } from '../store/watches.ts';
import { compare } from './compare.ts';
import { type Load, loadPage } from './load.ts';
import { problemIn, problemOf } from './problems.ts';

export type Sighting = { problem: WatchProblem } | { loads: [Load, ...Load[]]; problem?: undefined };

const mostLines = 200;
const longestLine = 2000;
const retryMs = 5 * 60_000;

export async function look(run: Run, watch: Watch): Promise<Sighting> {
  const baseline = run.conversation.store.watches.baselineOf(watch.id);
  try {
    let load = await loadPage(run, watch.url, { text: baseline, lateMs: baseline?.lateMs ?? 0, isReload: false });
    for (const loads: [Load, ...Load[]] = [load]; ; loads.push(load)) {
      const [refusal] = run.takeRefusals().filter(({ code }) => code === 'denied');
      const problem = problemIn(load, watch, baseline);
      // A script has tried to lead the page elsewhere, and left it empty.
      if (problem && refusal) throw new Refusal(refusal.code, refusal.message);
      if (problem) return { problem };
      if (compare(baseline, loads).isSure) return { loads };
      load = await loadPage(run, watch.url, { text: load, lateMs: loads[0].lateMs, isReload: true });
    }
  } catch (error) {
    run.check();
    if (error instanceof Refusal) return { problem: problemOf(error, watch, !!baseline) };
    throw error;
  }
}

/** A change that the model has not heard of yet stays part of the next. */
function changeOf(found: Hunk[], earlier: WatchChange | undefined, at: number): WatchChange {
  const change: WatchChange = { at, hunks: [], omitted: earlier?.omitted ?? 0 };
  let room = mostLines;
  const fit = (lines: string[]): string[] => {
    const kept = lines.slice(0, Math.ceil(room / 2)).map((line) => clip(line, longestLine));
    change.omitted += lines.length - kept.length;
    return kept;
  };
  for (const { under, ...lines } of [...(earlier?.hunks ?? []), ...found]) {
    const [before, after] = [fit(lines.before), fit(lines.after)];
    if (room > 0) change.hunks.push({ under: under && clip(under, 200), before, after });
    room = Math.max(0, room - before.length - after.length);
  }
  return change;
}

/** Stores what was seen. It is compared again here, since another process may have checked the watch meanwhile. */
export function record({ watches, database }: Store, watch: Watch, sighting: Sighting): CheckOutcome {
  return database.transaction(() => {
    const { status = {}, dueAt } = watches.load(watch.id) ?? {};
    const checkedAt = Date.now();
    const outcome = { watch: watch.name, changed: false };
    if (sighting.problem) {
      const { problem } = sighting;
      watches.setStatus(watch.id, { ...status, checkedAt, problem });
      if (problem.kind === 'offline' && dueAt && !status.problem)
        watches.setDue(watch.id, Math.min(dueAt, checkedAt + retryMs));
      return { ...outcome, problem: problem.kind, repeated: status.problem?.kind === problem.kind };
    }

    const { loads } = sighting;
    const baseline = watches.baselineOf(watch.id);
    if (baseline && baseline.at > loads[0].at && baseline.at <= checkedAt) return outcome;
    const { hunks, next } = compare(baseline, loads);
    const lateMs = Math.max(baseline?.lateMs ?? 0, loads[0].lateMs);
    const kept: Baseline = { ...next, signs: (loads.at(-1) ?? loads[0]).signs, lateMs };
    watches.setBaseline(watch.id, kept);
    const unasked = status.change?.unasked ? status.change : undefined;
    const change = hunks.length > 0 ? { ...changeOf(hunks, unasked, checkedAt), unasked: !!watch.task } : undefined;
    watches.setStatus(watch.id, { checkedAt, change: change ?? status.change });
    const news = change ?? unasked;
    if (news) return { ...outcome, changed: true, difference: news.hunks, repeated: !change };
    return { ...outcome, baseline: !baseline };
  });
}

/** The difference as a model or a terminal reads it. */
export function wordDifference({ hunks, omitted }: Pick<WatchChange, 'hunks' | 'omitted'>): string {
  const lines = hunks.flatMap(({ under, before, after }) => [
    ...(under ? [`Under: ${under}`] : []),
    ...before.map((line) => `Before: ${line}`),
    ...after.map((line) => `Now: ${line}`),
  ]);
  return [...lines, ...(omitted > 0 ? [`And ${omitted} more lines.`] : [])].join('\n');
}
