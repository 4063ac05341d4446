/** A write that left. `status` is the server's HTTP status: null for a socket message, or if no answer came. */
export interface Change {
  host: string;
  what: string;
  status: number | null;
}

/** What a run changed, and what it was kept from changing. Code writes it from the wire, and the model has no part in it. */
export interface Receipt {
  changes: Change[];
  refused: { host: string; what: string }[];
  /** The run began in a release that kept no receipts, so it may have changed more. */
  isPartial?: true;
}

export const isRejected = ({ status }: Change): boolean => status !== null && status >= 400;

const count = (number: number, noun: string): string => `${number} ${noun}${number === 1 ? '' : 's'}`;

export function receiptHeadline({ changes, refused, isPartial }: Receipt): string {
  const sent = changes.length === 0 ? 'Nothing was changed' : `${count(changes.length, 'change')} sent`;
  const rejected = changes.filter(isRejected).length;
  return [
    isPartial ? `${sent} since Belay was updated` : sent,
    rejected > 0 && `${rejected} answered with an error`,
    refused.length > 0 && `${refused.length} not sent`,
  ]
    .filter(Boolean)
    .join(', ');
}

export const statusText = ({ status }: Change): string => (status === null ? 'no status' : `HTTP ${status}`);
