import type { StorageCopy } from '../contract/page-actions.ts';

/** As many as fit in `room` characters, the smallest first: sign-ins and baskets are small, and caches are not. */
export function entriesOf(area: Storage, room: number): StorageCopy {
  const keys = Array.from({ length: area.length }, (_, index) => area.key(index) ?? '');
  const all = keys.map((key): [string, string] => [key, area.getItem(key) ?? '']);
  return smallestFirst(all, room);
}

/** `all` has a gap for each entry that could not be copied. */
export function smallestFirst(all: ([string, string] | undefined)[], room: number): StorageCopy {
  let used = 0;
  const entries = all
    .filter((entry) => entry !== undefined)
    .sort(([, one], [, other]) => one.length - other.length)
    .filter(([key, value]) => {
      used += key.length + value.length;
      return used <= room;
    });
  return { entries, isPartial: entries.length < all.length };
}
