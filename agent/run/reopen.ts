import { Deadline } from '../browser/deadline.ts';
import type { ProfileRef } from '../contract/profiles.ts';
import { profileKey, sameProfile } from '../contract/profiles.ts';
import { restsOnFacts } from '../gate/question.ts';
import type { ReplayableCall } from '../store/run-state.ts';
import type { ToolResult } from '../tools/tool.ts';
import { executeCall } from './execute-call.ts';
import { findByClaim } from './find-by-claim.ts';
import { loadStep } from './inputs.ts';
import { tellOfMissingStorage } from './missing-storage.ts';
import { onSameControl, updateResumePoint } from './resume-point.ts';
import type { Run } from './run.ts';

/** Loads the run's page anew and fills it in again, unless the open one will do. Tells whether it did. */
export async function reopenPage(run: Run): Promise<boolean> {
  const { profiles, snapshots } = run.conversation;
  const { page, edits = [], waiting } = run.resumePoint;
  await restoreFreshProfile(run);
  if (!page || openPageWillDo(run)) return false;

  snapshots.forget();
  // The model led the run to this page, even if that was in another process.
  run.conversation.wire.actedIn.add(profileKey(page.profile));
  await adoptRestoredTab(run, page);
  await run.inScope((scope) => profiles.open(page.url, scope, loadStep(run), page.profile));
  await updateResumePoint(run);
  // An edit whose write was held is part of the question. One whose field was only left is not.
  const asked = waiting?.kind === 'approval' ? waiting.moves.filter(({ name }) => name !== 'leave_field') : [];
  for (const edit of edits)
    if (!run.ending && !asked.some((move) => onSameControl(move, edit))) await replayCall(run, edit);
  return true;
}

/** After a restart the page may be open already. It is loaded anew all the same, under the guard. */
async function adoptRestoredTab(run: Run, page: { url: string; profile: ProfileRef }): Promise<void> {
  const { browser, profiles } = run.conversation;
  if (!run.findRestoredTab || browser.tabs.some(({ port }) => sameProfile(port.profile.ref, page.profile))) return;
  const { deadline } = loadStep(run);
  const port = await deadline.race(run.findRestoredTab(page));
  if (port) await deadline.race(profiles.adopt(port));
}

/** A move's result, or why its control could not be told for sure. */
export type ReplayOutcome = ToolResult | 'gone' | 'twin';

/** Makes a move afresh, on the one path. */
export async function replayCall(
  run: Run,
  { name, input, claim, hadTwin, step }: ReplayableCall,
): Promise<ReplayOutcome> {
  const records = step ?? 'nothing';
  if (hadTwin) return 'twin';
  if (!claim || input.ref === undefined) return executeCall(run, { name, input }, { records });
  const { conversation, signal } = run;
  const [ref, twin] = await findByClaim(claim, conversation, new Deadline(conversation.config.loadMs, signal));
  if (twin) return 'twin';
  return ref ? executeCall(run, { name, input: { ...input, ref } }, { records }) : 'gone';
}

/** A page that has stood open shows old facts. It is kept for a claim only if loading it would lose something. */
function openPageWillDo({ conversation, resumePoint: { page, waiting } }: Run): boolean {
  const tab = conversation.browser.current;
  if (!tab || tab.url() !== page?.url || !sameProfile(tab.port.profile.ref, page.profile)) return false;
  const comparesFacts = waiting?.kind === 'approval' && waiting.needs.some(restsOnFacts);
  return !comparesFacts || !!page.altered || !!tab.dialog;
}

async function restoreFreshProfile(run: Run): Promise<void> {
  const { browser, profiles, engine } = run.conversation;
  const { page, cookies = [], storage = [] } = run.resumePoint;
  if (profiles.freshInUse() || cookies.length + storage.length === 0) return;
  const fresh = await engine.profile(profiles.fresh);
  // The profile lives on in a tab that the person took back, and what it holds then is newer.
  if ((await fresh.cookies()).length === 0) await fresh.addCookies(cookies);
  if (!page || storage.length === 0) return;
  const tab = await browser.open(fresh);
  await tab.restoreStorage(storage, loadStep(run).deadline);
  tellOfMissingStorage(run, storage);
}
