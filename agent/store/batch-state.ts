// What is stored of the batch that a run is in the middle of. Changing a shape here takes a migration.
import type { AskReason, PageFacts } from '../gate/action.ts';
import type { ItemFacts } from '../gate/batch/item.ts';
import type { ActionReach } from '../gate/reach.ts';

/** `begun`: it may have been clicked. `sent`: a write has left for it, and its turn is not over. */
export type ItemStatus = 'waiting' | 'begun' | 'sent' | 'done' | 'skipped' | 'unticked' | 'failed' | 'unsure';

export interface BatchItem {
  ref: string;
  facts: ItemFacts;
  /** The key of a single click on it. */
  key: string;
  /** Its own reasons to ask. */
  needs: AskReason[];
  /** Another control had the same facts, so only its ref can find it. */
  hasTwin?: boolean;
  /** Its facts as the last of its list, if a page that marks no rows then shows less around it. */
  alone?: ItemFacts;
  status: ItemStatus;
  /** The question that the run is parked on came in its turn. */
  wasPutOff?: boolean;
  /** For the model: why it was skipped or failed. */
  note?: string;
}

export interface StoredBatch {
  /** The model's call. */
  call?: string;
  /** The page with the list. */
  page: PageFacts;
  items: BatchItem[];
  /** What to click after each item. */
  labels: string[];
  raised?: string;
  timeoutMs?: number;
  /** The reasons that its question gives. Empty while none is known. */
  needs: AskReason[];
  /** The person has said yes to the items that are not unticked. */
  isAllowed?: boolean;
  /** An item's write has left within its turn, so the page does not put them off. */
  sendsAtOnce?: boolean;
  /** A question was put off in the middle of a turn, which has left its traces on the page. */
  isHalfWay?: boolean;
  /** What the page's own steps have said and reached, in a question that the person has said yes to. */
  agreed: { words: string[]; reaches: ActionReach[] };
}
