/** How many characters a copy of one kind of an origin's storage may hold. Brief copies are made often, full ones rarely. */
export const storageRoom = { brief: 250_000, full: 10_000_000 };
