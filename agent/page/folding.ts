/** Without case or accents, as a query is matched. */
export const folded = (text: string): string =>
  text
    .normalize('NFKD')
    .replace(/[\u0300-\u036f]/g, '')
    .toLowerCase();

export const queryWords = (query: string): string[] => folded(query).split(/\s+/).filter(Boolean);
