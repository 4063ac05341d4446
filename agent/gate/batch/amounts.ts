import type { Amount } from '../../contract/batch.ts';
import { amountsIn, namesTotal } from '../text-facts.ts';

/** `$1,234.50`, `1.234,50 €` and `1 234 kr`: a separator is the decimal one if at most two digits follow it. */
function parseAmount(written: string, line: string): Amount {
  const [figure = ''] = /\d(?:[\d.,'’ ]*\d)?/.exec(written) ?? [];
  const [, whole = '', fraction = ''] = /^(.*?)(?:[.,](\d{1,2}))?$/.exec(figure) ?? [];
  const hundredths = Number(whole.replace(/\D/g, '') + fraction.padEnd(2, '0'));
  const isNegative = /(^|[\s(:])[-−]$/.test(line.slice(0, line.indexOf(written)));
  return { currency: written.replace(figure, '').trim(), hundredths: isNegative ? -hundredths : hundredths };
}

/** What an item comes to: its label's amount, else its total, else its largest. "1.25" is an amount only if it `pays`. */
export function amountOf(label: string, lines: string[], pays: boolean): Amount | undefined {
  const within = (some: string[]): Amount[] => {
    const all = some.flatMap((line) => amountsIn(line).map((written) => parseAmount(written, line)));
    const named = all.filter(({ currency }) => currency);
    return named.length > 0 || !pays ? named : all;
  };
  const found = [[label], lines.filter(namesTotal), lines].map(within).find((amounts) => amounts.length > 0) ?? [];
  const [largest] = found.toSorted((one, other) => other.hundredths - one.hundredths);
  return largest && found.some(({ hundredths }) => hundredths !== largest.hundredths)
    ? { ...largest, isLargest: true }
    : largest;
}
