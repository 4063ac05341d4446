/** How a page was reached: by a page's own doing, after the person's click or key, or by an address that they gave. */
export const weights = { led: 0, followed: 1, chosen: 4 } as const;
export type VisitOrigin = keyof typeof weights;

/** History lists a page once for each day. */
export const dayOf = (at: number): string => new Date(at).toDateString();
