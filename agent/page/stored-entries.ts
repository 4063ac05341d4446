export const mostStoredCharacters = 250_000;

/** As many as fit, the smallest first: sign-ins and baskets are small, and caches are not. */
export function entriesOf(area: Storage): [string, string][] {
  const keys = Array.from({ length: area.length }, (_, index) => area.key(index) ?? '');
  return smallestFirst(keys.map((key) => [key, area.getItem(key) ?? '']));
}

export function smallestFirst(entries: [string, string][]): [string, string][] {
  let used = 0;
  return entries
    .sort(([, one], [, other]) => one.length - other.length)
    .filter(([key, value]) => {
      used += key.length + value.length;
      return used <= mostStoredCharacters;
    });
}
