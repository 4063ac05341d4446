// A batch from its question to its report. Its progress is stored before each click, so that no item is made twice.
import { type FailureCode, Refusal } from '../../contract/failure.ts';
import type { BatchItem, StoredBatch } from '../../store/batch-state.ts';
import type { BatchRequest, ToolOutput } from '../../tools/tool.ts';
import type { Run } from '../run.ts';
import { askAboutBatch, openItems } from './ask.ts';
import { BatchPage } from './page.ts';
import { readBatch } from './read.ts';
import { reportOn } from './report.ts';
import { BatchHalt, Ignored, type MakeCall, Turn } from './turn.ts';

/** How long a list gets to draw itself again after the click before. */
const redrawMs = 2000;
const mostFailuresInARow = 2;
/** After these, nobody knows whether the page got the click. */
const inconclusive: FailureCode[] = ['timeout', 'crashed', 'load_failed', 'internal', 'stopped'];

/** The runs whose next batch is the stored one. */
export const resumedBatches = new WeakSet<Run>();

export async function runBatch(run: Run, request: BatchRequest, call: MakeCall): Promise<ToolOutput> {
  const { resumePoint, conversation } = run;
  const page = new BatchPage(run, request.timeoutMs);
  const batch = (resumedBatches.delete(run) && resumePoint.batch) || (await readBatch(run, page, request));
  const report = () => reportOn(batch, (text) => conversation.secrets.mask(text));
  resumePoint.batch = batch;
  run.confirmStep.forgetYes();
  try {
    if (!batch.isAllowed && batch.needs.length > 0 && openItems(batch).length > 0) await askAboutBatch(run, batch);
    conversation.noteRead(batch.page);
    await takeTurns(run, batch, page, call);
    const { items } = batch;
    if (!items.some(({ status }) => status === 'done' || status === 'unsure'))
      throw new Refusal(
        items.some(({ note }) => note === changed) ? 'stale_ref' : codeOfNothing(items),
        'None was done.',
      );
    return { done: report().summary, text: report().text };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    // What was refused meanwhile must not take the report's place.
    run.unreported.refusals.push(...(run.scope?.refusals.splice(0) ?? []));
    throw new Refusal(error.code, `${error.message}\n${report().text}`);
  } finally {
    run.confirmStep.forgetYes();
    if (run.ending?.status !== 'parked' && run.ending?.status !== 'failed') resumePoint.batch = undefined;
  }
}

const changed = 'it has changed or gone since it was listed, or cannot be told from another';

const codeOfNothing = (items: BatchItem[]): FailureCode =>
  items.some(({ status }) => status === 'failed') ? 'no_effect' : 'denied';

function onlyDeletes({ needs }: StoredBatch): boolean {
  const reaches = needs.flatMap((need) => (need.kind === 'reach' ? need.reach : []));
  return reaches.length > 0 && reaches.every((reach) => reach === 'delete');
}

async function takeTurns(run: Run, batch: StoredBatch, page: BatchPage, call: MakeCall): Promise<void> {
  let [failures, mayRedraw] = [0, true];
  for (const item of batch.items) {
    if (item.status !== 'waiting') continue;
    run.check();
    if (run.takeover) throw new Refusal('stale_ref', 'The person has taken the page, so the batch ends here.');
    if (run.steered) throw new Refusal('stopped', 'The person has sent a message, so the batch ends here.');
    const ref = await findOnList(batch, item, page, call, mayRedraw);
    mayRedraw = ref !== undefined;
    // An earlier item's late request may have brought up the question meanwhile.
    await run.approvals.settled();
    if (item.status !== 'waiting') continue;
    if (!ref) {
      Object.assign(item, { status: 'skipped', note: changed });
      continue;
    }
    const take = (at: string) => takeTurn(run, batch, new Turn(run, batch, item, page, call), item, at);
    let failure = await take(ref);
    // A busy page ignores a click. Only deleting is tried again: what is gone cannot go twice.
    const again = failure instanceof Ignored && onlyDeletes(batch) && (await page.find(item));
    if (again) failure = await take(again);
    failures = failure ? failures + 1 : 0;
    if (failure && failures === mostFailuresInARow && openItems(batch).length > 0)
      throw new Refusal(failure.code, `${failures} items in a row did not work, so the batch ends here.`);
  }
}

/** An item's turn may end on another page, from which the way leads back to the list. */
async function findOnList(
  batch: StoredBatch,
  item: BatchItem,
  page: BatchPage,
  call: MakeCall,
  mayRedraw: boolean,
): Promise<string | undefined> {
  if (page.tab.url() !== batch.page.url) {
    const here = await page.waitFor(() => page.find(item), 0);
    if (here) return here;
    const { code, text } = await call({ name: 'navigate', input: { url: batch.page.url } });
    if (code) throw new Refusal(code, `The list could not be opened again. ${text}`);
  }
  return page.waitFor(() => page.find(item), mayRedraw ? redrawMs : 0);
}

/** Gives the reason why the item failed, if it did and the batch can go on. */
async function takeTurn(
  run: Run,
  batch: StoredBatch,
  turn: Turn,
  item: BatchItem,
  ref: string,
): Promise<Refusal | undefined> {
  // A page may take no clicks while it waits for a refresh of its own, which is held. Dropping that frees it.
  const { held } = run.conversation.wire;
  held.settle(
    held.waitingIn(run.conversation.currentTab()).filter(({ isHousekeeping }) => isHousekeeping),
    false,
  );
  Object.assign(item, { status: 'begun', wasPutOff: undefined, note: undefined });
  run.conversation.store.database.durably(() => run.save());
  const failure = await turn.take(ref).then(
    () => undefined,
    (error: unknown) => {
      if (error instanceof Refusal) return error;
      throw error;
    },
  );
  if (failure) noteFailure(run, turn, item, failure);
  else if (item.status !== 'unticked') item.status = 'done';
  // The intent of an item in doubt stands, and ends the batch.
  const { status } = item as BatchItem;
  if (failure && status === 'unsure') throw failure;
  run.recordOutcome();
  if (!failure) return undefined;
  batch.isHalfWay = run.ending !== undefined;
  if (run.ending || run.takeover || failure instanceof BatchHalt) throw failure;
  if (!(await turn.tidyUp()))
    throw new Refusal('covered', 'A dialog of the page is still open, so the batch ends here.');
  const wasUnanswered = failure.code === 'denied' && !batch.isAllowed && status === 'failed';
  if (wasUnanswered) throw failure;
  return status === 'failed' ? failure : undefined;
}

function noteFailure(run: Run, turn: Turn, item: BatchItem, { code, message }: Refusal): void {
  if (item.status === 'unticked') return;
  const wasPutOff = code === 'denied' && run.ending?.status === 'parked' && !turn.hasWritten;
  const [note] = message.split('\n');
  if (wasPutOff) Object.assign(item, { status: 'waiting', wasPutOff });
  else if (inconclusive.includes(code) || run.takeover) item.status = 'unsure';
  else if (code === 'stale_ref' && !turn.hasClicked) Object.assign(item, { status: 'skipped', note: changed });
  else Object.assign(item, { status: 'failed', note: `${turn.hasClicked ? 'it was clicked. ' : ''}${note}` });
}
