import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { compare } from '../../agent/watches/compare.ts';
import { splitLines } from '../../agent/watches/lines.ts';

const noon = Date.UTC(2027, 2, 10, 12, 7);
const hourMs = 3_600_000;

/** Loads `page(load)` until the comparison is sure, as a check does. */
function check(baseline, page, at = noon) {
  for (const loads = []; ; ) {
    loads.push({ at, lines: splitLines(`# Shop\n${page(loads.length)}\nContact us`) });
    const result = compare(baseline, loads);
    if (result.isSure) return result;
  }
}
const between = (before, after) => check(check(undefined, () => before).next, () => after, noon + 25 * hourMs).hunks;
const cases = (table) =>
  table
    .trim()
    .split('\n')
    .map((row) => row.trim().replaceAll(' // ', '\n').split(' => '));

test.for(
  cases(`
  Posted 3 minutes ago => Posted 4 minutes ago
  #4 opened now by alice => #4 opened 1 minute ago by alice
  Edited 23 hours ago => Edited yesterday
  Opened 4 weeks ago by bob => Opened on Feb 3, 2027 by bob
  Seen just now => Seen about an hour ago
  Aktualisiert vor 3 Minuten => Aktualisiert vor einer Stunde
  3分前 => 1時間前
  12:07 => 13:07
  Wednesday, March 10, 2027 => Thursday, March 11, 2027
  It is 10:42:17 here => It is 10:43:00 here
  Server time: 09:15 => Server time: 16:40
  Last updated: 2020-01-01 10:00 => Last updated: 2020-01-02 11:30
  Page made 2027-03-10T12:07:00.000Z => Page made 2027-03-11T13:07:00.000Z
  Now: 3/10/2027, 12:07:01 PM => Now: 3/11/2027, 1:07:09 PM
  Wed, 10 Mar 2027 12:07:01 GMT => Thu, 11 Mar 2027 13:07:09 GMT
  Wed Mar 10 2027 12:07:01 GMT+0000 => Thu Mar 11 2027 13:07:09 GMT+0000
  Offer ends in 2h 14m => Offer ends in 59m
  Sale ends in 02:14:09 => Sale ends in 01:14:55
  1 view => 1,204 views
  Views: 80 => Views: 1.2k
  Visitors today: 80 => Visitors today: 91
  You are visitor number 1041 => You are visitor number 1042
  Views // 80 // Price // $5 => Views // 95 // Price // $5
  Mug $5 // 12 people are viewing this right now => Mug $5
  | Topic | Views | // |---|---| // | Hello | 5 | => | Topic | Views | // |---|---| // | Hello | 9 |
  Page: 12ms Template: 3ms => Page: 140ms Template: 11ms
  Generated in 0.042 seconds => Generated in 0.3 seconds
  Request ID: 8f3a2b => Request ID: c01dd4
  Sponsored: Socks for $5 => Sponsored: Fly to Lisbon
  - Fly away // - Buy socks // - Learn Go => - Learn Go // - Fly away // - Buy socks
  Socks // $5 // Hats // $9 => Hats // $9 // Socks // $5
  1. Socks // 2. Hats => 1. Hats // 2. Socks
  Hearing in 2 days => Hearing tomorrow
  Out for delivery · updated 09:15 => Out for delivery · updated 16:40
  Visitor count 7 => Visitor count 9
  3/10/27, 12:07 PM => 3/11/27, 1:07 PM
  Mittwoch, 10. März 2027 um 13:07 => Donnerstag, 11. März 2027 um 14:07
  miércoles, 10 de marzo de 2027, 12:07:12 => jueves, 11 de marzo de 2027, 13:07:40
  2027年3月10日 21:07 => 2027年3月11日 22:07
  Il est 13h07 => Il est 14h07
  Appointment: 14 April 10:30 // 12:07 => Appointment: 14 April 10:30 // 13:07
  Available // 10/03/2027 12:07:12 => Available // 11/03/2027 13:07:40
  Fly away · Buy socks · Learn Go => Learn Go · Fly away · Buy socks
  Socks for $5 (sponsored) => Fly to Lisbon (sponsored)
  1 999 views => 2 004 views
  Views: 1 999 => Views: 2 004
  Views this week: 80 => Views this week: 91
  Counter: 7 => Counter: 9
  Order within 2 hrs 5 mins => Order within 47 mins
  Good morning, Ann => Good evening, Ann`),
)('%s is the same as %s', ([before, after]) => expect(between(before, after)).toEqual([]));

test.for(
  cases(`
  Price: $20.00 => Price: $19.99
  Price 20 => Price 19
  $20 Reviews => $19 Reviews
  $20 · 80 views · 3 minutes ago => $19 · 81 views · 4 minutes ago
  Stock: 5 Views: 80 => Stock: 4 Views: 80
  Stock // 5 // Views // 80 => Stock // 4 // Views // 80
  Only 3 left => Only 2 left
  Status: Pending => Status: Approved
  Appointment: 10 March 2027 => Appointment: 11 March 2027
  Appointment // 12:07 => Appointment // 13:07
  Your appointment with Dr Ames is confirmed for 2027-04-01 10:00:00 => Your appointment with Dr Ames is confirmed for 2027-04-01 10:30:00
  Dr Ames, 14 April at 10:30 => Dr Ames, 14 April at 11:30
  Train to Lyon 14:35 => Train to Lyon 14:50
  Now: 14 April 2027 => Now: 2 April 2027
  Delivery in 3 days => Delivery in 9 days
  Delivery: today => Delivery: tomorrow
  Inbox (3) => Inbox (4)
  Position in queue: 14 => Position in queue: 9
  Tracking 1Z999AA10123456784 => Tracking 1Z999AA10123456999
  Version 1.2.3 => Version 1.2.4
  Lap record 59.31 seconds => Lap record 58.02 seconds
  Socks // In stock // Hats // Sold out => Socks // Sold out // Hats // In stock
  Socks // $5 // Hats // $9 => Socks // $9 // Hats // $5
  - Backup done 1 hour ago => - Backup done 1 minute ago // - Backup done 2 hours ago
  | A | 1 | // | B | 2 | => | A | 1 |
  Stock: 5 120 views => Stock: 4 121 views
  Price: 20 Reviews (5) => Price: 18 Reviews (5)
  Online: 20 € => Online: 18 €
  Next visit: 14 April 2027 => Next visit: 15 April 2027
  Your visit: 10:30 => Your visit: 11:30
  Now serving token 41 => Now serving token 42
  Delivery in 2 hours => Delivery in 48 hours
  Ships within 24 hours => Ships within 72 hours
  ## Pending // Visa // ## Approved // Permit => ## Pending // ## Approved // Visa // Permit
  [ ] Passport received => [x] Passport received`),
)('%s differs from %s', ([before, after]) => expect(between(before, after)).not.toEqual([]));

test('checks on the hour do not take a time on the hour for a clock', () => {
  const onTheHour = Date.UTC(2027, 2, 10, 12, 0, 9);
  const { next } = check(undefined, () => 'Dr Ames 14:00', onTheHour);
  expect(check(next, () => 'Dr Ames 15:30', onTheHour + hourMs).hunks).toMatchObject([{ after: ['Dr Ames 15:30'] }]);
});

test('a change is seen in a line that it shares with a rotating advert', () => {
  const page = (state) => (load) =>
    `Antrag ${state} · ${['Fly to Lisbon', 'Socks', 'Learn the banjo today'][load % 3]}`;
  const { next } = check(undefined, page('eingegangen'));
  expect(check(next, page('eingegangen')).hunks).toEqual([]);
  expect(check(next, page('genehmigt')).hunks).toHaveLength(1);
});

test('a change is shown under the name that it belongs to', () => {
  expect(between('Socks\nIn stock\nHats\nIn stock', 'Socks\nSold out\nHats\nIn stock')).toEqual([
    { under: 'Socks', before: ['In stock'], after: ['Sold out'] },
  ]);
});

test('among unlabelled adverts and tokens that differ at each load, only a real change is reported', async () => {
  const pool = ['Fly to Lisbon', 'Socks for everyone', 'Learn the banjo', 'A mattress in a box', 'Grow mushrooms'];
  const edits = {
    price: (shop) => shop.price++,
    added: (shop) => shop.rows.push(`Order ${shop.price++}${shop.rows.length} for a teapot`),
    removed: (shop) => shop.rows.shift(),
  };
  const steps = fc.array(fc.constantFrom('nothing', ...Object.keys(edits)), { maxLength: 5 });
  const property = fc.property(steps, fc.integer({ min: 1, max: 3 }), fc.nat(), (steps, shown, start) => {
    const shop = { price: 20, rows: ['a', 'b', 'c', 'd', 'e'].map((name) => `Order ${name} for a mug`) };
    let load = start;
    const page = () => {
      const adverts = Array.from({ length: shown }, (_, at) => pool[(load + at) % pool.length]);
      const token = (++load * 7919).toString(36);
      return [`Price $${shop.price} ref x${token}`, ...shop.rows, ...adverts, `Build ${load}`].join('\n');
    };
    let { next } = check(undefined, page);
    for (const step of steps) {
      edits[step]?.(shop);
      const result = check(next, page);
      expect(result.hunks.length > 0, step).toBe(step !== 'nothing');
      next = result.next;
    }
  });
  await fc.assert(property, { seed: 19, numRuns: 40 });
});

test('a row whose "new" mark goes once it has been seen is still reported', () => {
  const { hunks } = check(check(undefined, () => 'Old mail').next, (load) => `Old mail\nFrom Ann${load ? '' : ' NEW'}`);
  expect(hunks).toMatchObject([{ after: ['From Ann'] }]);
});
