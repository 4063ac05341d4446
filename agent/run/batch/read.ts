// Reads a batch's items from the page, and has the gate judge each before anything is asked or clicked.
import type { ListedControl } from '../../browser/types.ts';
import type { ControlKind } from '../../contract/controls.ts';
import { Refusal } from '../../contract/failure.ts';
import type { Action, AskReason } from '../../gate/action.ts';
import { type ItemFacts, itemKey, itemOf, markShared, oddOneOut } from '../../gate/batch/item.ts';
import { actionKey, digest } from '../../gate/claim.ts';
import { reachOfLabel } from '../../gate/reach.ts';
import type { BatchItem, StoredBatch } from '../../store/batch-state.ts';
import type { BatchRequest } from '../../tools/tool.ts';
import type { Run } from '../run.ts';
import type { BatchPage } from './page.ts';

const notClicked: ControlKind[] = ['textbox', 'select', 'combobox', 'slider', 'file'];
/** A click on one of these seldom sends anything by itself, so its question can wait until one does. */
const seldomSend: ControlKind[] = ['checkbox', 'radio', 'tab'];

export const uniqueNeeds = (needs: AskReason[]): AskReason[] => [
  ...new Map(needs.map((need) => [digest(need), need])).values(),
];

export async function readBatch(run: Run, page: BatchPage, request: BatchRequest): Promise<StoredBatch> {
  const read: { ref: string; action: Action; facts: ItemFacts }[] = [];
  for (const ref of request.refs) {
    const action = await page.clickOn(ref).catch((error) => {
      if (!(error instanceof Refusal)) throw error;
      throw new Refusal(error.code, `${error.message} That was ${ref}, and nothing was clicked.`);
    });
    const facts = itemOf(action);
    if (!facts || notClicked.includes(facts.kind))
      throw new Refusal('wrong_kind', `${ref} is a ${facts?.kind}, which a batch cannot click. Nothing was clicked.`);
    read.push({ ref, action, facts });
  }
  const list = read[0]?.action.page;
  if (!list) throw new Refusal('no_page', 'The tab shows no web page.');
  markShared(read.map(({ facts }) => facts));

  const items = read.map(({ ref, action, facts }) => judgeItem(run, ref, action, facts));
  const odd = oddOneOut(items.map(({ facts }) => facts));
  if (odd)
    throw new Refusal(
      'bad_input',
      `A batch does one kind of thing, but ${request.refs[odd.index]} ${odd.why}. Nothing was clicked. Make a call for each kind.`,
    );
  await markTwins(page, items);
  const { labels, raised, timeoutMs } = request;
  const batch = { call: run.callId, page: list, items, labels, raised, timeoutMs, agreed: { words: [], reaches: [] } };
  return { ...batch, needs: knownNeeds(batch, read[0]?.action) };
}

/** Throws if the gate refuses the item. One that the person has said no to is only left out. */
function judgeItem(run: Run, ref: string, action: Action, facts: ItemFacts): BatchItem {
  const item = { ref, facts, key: actionKey(action) };
  if (run.state.denied.includes(itemKey(facts)))
    return { ...item, needs: [], status: 'unticked', note: 'the person has already said no to it' };
  try {
    return { ...item, needs: run.approvals.reasonsToAsk({ ...action, changesDirectly: true }), status: 'waiting' };
  } catch (error) {
    if (!(error instanceof Refusal) || error.code !== 'denied') throw error;
    return { ...item, needs: [], status: 'skipped', note: error.message };
  }
}

async function markTwins(page: BatchPage, items: BatchItem[]): Promise<void> {
  const listings = new Map<string, ListedControl[]>();
  for (const item of items.filter(({ facts }) => !facts.sharesText)) {
    const { label } = item.facts;
    const controls = listings.get(label) ?? (await page.controlsLike(label));
    listings.set(label, controls);
    const row = controls.find(({ ref }) => ref === item.ref)?.row;
    const alike = controls.filter((other) => other.ref !== item.ref && other.row === row);
    if ((await page.refsOf(item.facts, alike, 0)).length > 0) item.hasTwin = true;
  }
}

function knownNeeds(batch: Omit<StoredBatch, 'needs'>, first: Action | undefined): AskReason[] {
  const { page, items, labels, raised } = batch;
  const reaches = labels.flatMap((label) => reachOfLabel(label) ?? []);
  const needs: AskReason[] = [
    ...items.flatMap(({ needs }) => needs),
    ...reaches.map((reach) => ({ kind: 'reach' as const, reach })),
  ];
  // Signed in, a label says nothing of what the page will send. To ask at the first request would leave it half done.
  const maySend = labels.length > 0 || !seldomSend.includes(first?.control?.kind ?? 'button');
  if (page.signedIn && maySend && !needs.some(({ kind }) => kind === 'reach'))
    needs.push({ kind: 'write', host: items[0]?.facts.host ?? '' });
  return uniqueNeeds([...needs, ...(raised ? [{ kind: 'raised' as const }] : [])]);
}
