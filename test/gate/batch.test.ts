import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { tally } from '../../agent/contract/batch.ts';
import { amountOf } from '../../agent/gate/batch/amounts.ts';

const writings = [
  ['$', (value) => `$${value.toLocaleString('en', { minimumFractionDigits: 2 })}`],
  ['€', (value) => `${value.toLocaleString('de', { minimumFractionDigits: 2 })} €`],
  ['CHF', (value) => `CHF ${value.toFixed(2)}`],
];

test('the sum is that of the ticked items, to the cent, however the page writes them', async () => {
  const row = fc.record({ cents: fc.nat(10 ** 9), isTicked: fc.boolean() });
  const property = fc.property(
    fc.constantFrom(...writings),
    fc.array(row, { maxLength: 100 }),
    ([currency, write], rows) => {
      const all = [{ cents: 1, isTicked: true }, ...rows];
      const items = all.map(({ cents }) => ({
        text: '',
        amount: amountOf('Pay', [`Rent ${write(cents / 100)}`], true),
      }));
      const said = tally(
        items,
        [...all.keys()].filter((at) => !all[at].isTicked),
      );
      const [, sum] = said.match(/items?, (.*) in all$/);
      expect(sum).toContain(currency);
      expect(Number(sum.replace(/\D/g, ''))).toBe(
        all.reduce((sofar, one) => sofar + (one.isTicked ? one.cents : 0), 0),
      );
    },
  );
  await fc.assert(property, { seed: 19, numRuns: 60 });
});

test.for([
  [['$5.00', '€2', '$1,000'], '3 items, $1,005.00 + €2.00 in all'],
  [['₹1,23,456.50', '₹500', 'CHF 1’234.50'], '3 items, ₹123,956.50 + CHF 1,234.50 in all'],
  [['$5.00', 'Refund -$7.50'], '2 items, -$2.50 in all'],
  [['$5.00', 'Notes, 1.25 MB'], '2 items, $5.00 in all (1 without an amount)'],
  [['2 at $5.00 is $10.00'], '1 item, $10.00 in all (of several amounts in an item, the largest counts)'],
])('%j come to %s', ([rows, said]) => {
  expect(tally(rows.map((row) => ({ text: row, amount: amountOf('Delete', [row], false) })))).toBe(said);
});
