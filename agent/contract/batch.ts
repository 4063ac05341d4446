/** The most items that one question lists. */
export const mostBatchItems = 100;

export interface Amount {
  /** As the page writes it: `$`, `EUR`, `zł`. Empty if it names none. */
  currency: string;
  hundredths: number;
  /** The item shows several amounts, and this is the largest. */
  isLargest?: boolean;
}

/** One line of a question's list. `text` is worded by code, with the page's words quoted. */
export interface ListedItem {
  text: string;
  amount?: Amount;
}

function amountText(currency: string, hundredths: number): string {
  const figure = (Math.abs(hundredths) / 100).toLocaleString('en', { minimumFractionDigits: 2 });
  return `${hundredths < 0 ? '-' : ''}${currency}${/[\p{L}.]$/u.test(currency) ? ' ' : ''}${figure}`;
}

export const countOfItems = (count: number): string => `${count} item${count === 1 ? '' : 's'}`;

/** How many are ticked, and what they come to in each currency: `2 of 3 items, $12.50 + EUR 4.00 in all`. */
export function tally(items: ListedItem[], unticked: readonly number[] = []): string {
  const ticked = items.filter((_, index) => !unticked.includes(index));
  const count = `${ticked.length < items.length ? `${ticked.length} of ` : ''}${countOfItems(items.length)}`;
  const amounts = ticked.flatMap(({ amount }) => amount ?? []);
  if (amounts.length === 0) return count;
  const sums = new Map<string, number>();
  for (const { currency, hundredths } of amounts) sums.set(currency, (sums.get(currency) ?? 0) + hundredths);
  const doubts = [
    ...(amounts.length < ticked.length ? [`${ticked.length - amounts.length} without an amount`] : []),
    ...(amounts.some(({ isLargest }) => isLargest) ? ['of several amounts in an item, the largest counts'] : []),
  ];
  const sum = [...sums].map(([currency, hundredths]) => amountText(currency, hundredths)).join(' + ');
  return `${count}, ${sum} in all${doubts.length > 0 ? ` (${doubts.join('; ')})` : ''}`;
}
