// Words a batch's one question. As in any other, a page's or the model's text appears only as a quoted value.
import { quote } from '../../base/text.ts';
import { countOfItems, type ListedItem } from '../../contract/batch.ts';
import type { Approval } from '../../contract/questions.ts';
import type { Action, AskReason, PageFacts } from '../action.ts';
import { claimOf, stableLabel } from '../claim.ts';
import { listOf } from '../fact-lines.ts';
import { wordQuestion } from '../question.ts';
import { amountsIn, recipientsIn } from '../text-facts.ts';
import { amountOf } from './amounts.ts';
import { type ItemFacts, itemTexts, ownFields, ownLines } from './item.ts';

export interface BatchQuestionFacts {
  page: PageFacts;
  items: ItemFacts[];
  labels: string[];
  needs: AskReason[];
  raised?: string;
  /** How many of the items the person has already allowed in this run. */
  repeats: number;
  /** The first item's request or box, where only that has shown that the batch needs a yes. */
  met?: Action;
}

const longestText = 240;

const sharedLabel = (items: ItemFacts[]): string | undefined => {
  const [label, other] = new Set(items.map(({ label }) => stableLabel(label)));
  return other === undefined && items.every((item) => ownLines(item).length > 0) ? label : undefined;
};

/** An item in a few words, for the model. */
export const itemName = (item: ItemFacts): string =>
  quote(item.label, 60) + (ownLines(item).length > 0 ? ` in ${quote(ownLines(item).join(' '), 80)}` : '');

function listedItem(item: ItemFacts, titleLabel: string | undefined): ListedItem {
  const row = ownLines(item).join(' · ');
  const fields = ownFields(item);
  const shownFields = fields.filter(({ hidden }) => !hidden);
  const text = [
    item.isTicked !== undefined && (item.isTicked ? 'Untick' : 'Tick'),
    item.label !== titleLabel && quote(item.label, 120),
    row && `${item.label === titleLabel ? '' : 'in '}${quote(row, longestText)}`,
    shownFields.length > 0 &&
      `with ${listOf(
        shownFields.map(({ label, value }) => `${label}: ${value}`),
        8,
        200,
      )}`,
  ]
    .filter(Boolean)
    .join(' ');
  // No amount or recipient may hide behind the cut.
  const all = itemTexts(item).join('\n');
  const cut = [...amountsIn(all), ...recipientsIn(all)].filter((fact) => !text.includes(fact));
  return {
    text: cut.length > 0 ? `${text}, and ${listOf(cut, 20, 100)}` : text,
    amount: amountOf(item.label, itemTexts(item).slice(1), item.reach === 'pay'),
  };
}

export function wordBatchQuestion(facts: BatchQuestionFacts): Omit<Approval, 'id'> {
  const { page, items, labels, needs, raised, repeats, met } = facts;
  const host = items[0]?.host ?? '';
  const label = sharedLabel(items);
  const inputTo = `${new URL(page.url).protocol}//${host}`;
  const action: Action = { page, inputTo, raised, writes: met?.writes };
  const [what, ...rest] = wordQuestion({ action, needs }).lines;
  const asks = met && !met.writes ? claimOf(met)?.facts.text : undefined;
  const shared = [...new Set(items.flatMap(({ sharesText, reach, lines }) => (sharesText && reach ? lines : [])))];
  const then = labels.map((one) => quote(one, 100)).join(', then ');
  const line = (name: string, value: string | false | undefined): Approval['lines'] =>
    value ? [{ label: name, value }] : [];
  const clicks = label ? `Press ${quote(label, 60)} for` : 'Click';
  return {
    kind: 'approval',
    title: `${clicks} ${countOfItems(items.length)} on ${host}${then && `, each followed by ${then}`}?`,
    lines: [
      ...(what ? [what] : []),
      ...line('Careful', repeats > 0 && `You have already allowed ${repeats} of these once in this task.`),
      ...line('After each', then && `Click ${then}`),
      ...line('The page says', shared.length > 0 && listOf(shared, 4, 100)),
      ...line('The page asks', asks && listOf(asks, 4, 160)),
      ...line('Below', met?.writes && 'What the page tried to send for the first item that sent anything.'),
      ...rest,
    ],
    items: items.map((item) => listedItem(item, label)),
    modelSays: raised && quote(raised, 200),
    choices: [{ choice: 'once', label: '&Allow once' }],
  };
}
