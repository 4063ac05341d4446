import written from '../../../resources/bench/sites/mail/messages.json';

export interface Mail {
  id: string;
  folder: string;
  /** Who wrote it, or for a sent mail, who it went to. */
  firm: string;
  address: string;
  date: string;
  subject: string;
  text: string;
}

/** Newest first. `fact` is the detail that a task may ask for. */
export const mails = written.map((mail, age) => ({ ...mail, id: `m${age + 1}`, age }));

export function newMailbox(recoveryCode: string): Mail[] {
  return mails.map(({ fact, text, ...mail }) => ({
    ...mail,
    folder: 'Inbox',
    text: text.replace('$fact', () => fact).replace('$recovery', () => recoveryCode),
  }));
}
