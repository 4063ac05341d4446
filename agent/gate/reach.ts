import { memoized } from '../base/memoized.ts';
import type { Control, ControlDetails } from '../contract/controls.ts';
import {
  commands,
  conjunction,
  harmlessClauses,
  harmlessLabels,
  type LabelReach,
  nouns,
  replies,
} from './label-patterns.ts';
import { type NormalizedLabel, normalizeLabel } from './normalize-label.ts';

export type ActionReach = LabelReach | 'credentials' | 'upload' | 'download';

/** A command is at the start of its label, and patterns must not run over a page of text. */
const longestLabel = 300;
const mostRemembered = 2000;

/** What activating this control reaches. Given its details, it also knows a "Reply" or "Submit" that would send a draft. */
export function reachOf(control: Control | ControlDetails): ActionReach | undefined {
  if (control.kind === 'file') return 'upload';
  const said = reachOfWording(control);
  // "Submit" says less than the form does, and "Pay now" says more.
  if (control.submitsCredentials && (!said || said === 'send')) return 'credentials';
  return said ?? (control.downloads ? 'download' : undefined);
}

/**
 * These are asked about when the page sends something, and not before the press: it may only open an editor or an "are you
 * sure?", and only the request says what really leaves. Paying, granting and files ask before the page hears of them.
 */
export const asksAtRequest = (reach: ActionReach): boolean => ['send', 'post', 'delete', 'share'].includes(reach);

/** Whether the label alone says what the control does. "Reply" may only open an editor. */
export function isPlainCommand(control: Control): boolean {
  const { text } = read(control.label);
  return !replies.test(text) && !submits.test(text);
}

/** What a button with this label reaches. */
export function reachOfLabel(label: string): ActionReach | undefined {
  return anyCommand(read(label));
}

/** Judging a label takes a hundred patterns. An action judges its own several times, and then the whole page's. */
const read = memoized(mostRemembered, (label: string): NormalizedLabel => {
  const { text, runTogether } = normalizeLabel(label);
  return { text: text.slice(0, longestLabel), runTogether };
});

function reachOfWording(control: Control | ControlDetails): LabelReach | undefined {
  const phrase = read(control.label);
  switch (control.kind) {
    case 'button':
    case 'menuitem':
      if (control.searches && plainCommand(phrase) === 'send') return undefined;
      if (replies.test(phrase.text) && holdsDraft(control)) return 'send';
      if (submits.test(phrase.text)) return holdsDraft(control) && !asksByGet(control) ? 'send' : undefined;
      return unfolds(control) ? linkCommand(phrase) : anyCommand(phrase);
    case 'link':
      return leadsSomewhere(control) ? linkCommand(phrase) : anyCommand(phrase);
    case 'option':
    case 'area':
      return linkCommand(phrase);
    case 'switch':
    case 'checkbox': {
      const reach = anyCommand(phrase);
      return reach === 'grant' || reach === 'share' ? reach : undefined;
    }
    default:
      return undefined;
  }
}

/** A menu's button, or a question in a list of answers, is named after what it shows, like a link. */
const unfolds = ({ expanded, label }: Control): boolean => expanded !== undefined || /[?？]\s*$/.test(label);

/** A link to `#` or to a script is a button in all but name. */
const leadsSomewhere = ({ url }: Control): boolean => url === undefined || (/^https?:/.test(url) && !url.endsWith('#'));

/** The browser's own name for any unlabelled button, which says nothing until there is something to send. */
const submits = /^submit$/;

const asksByGet = (control: Control | ControlDetails): boolean =>
  'form' in control && control.form?.method.toUpperCase() === 'GET';

function holdsDraft(control: Control | ControlDetails): boolean {
  if (!('surroundings' in control) || control.surroundings.within === 'row') return false;
  return control.surroundings.fields.some(({ value, hidden }) => value && !hidden);
}

/** Each part is judged alone, so that a harmless half excuses nothing: "Clear filters and delete account". */
const anyCommand = memoized(mostRemembered, ({ text, runTogether }: NormalizedLabel): LabelReach | undefined => {
  const parts = text.split(conjunction).map(withoutHarmlessClauses);
  return commands().find(({ reach, inClause, inRun }) =>
    parts.some((part) => (runTogether ? inRun : inClause).test(part) && !harmlessLabels[reach]?.test(part)),
  )?.reach;
});

function withoutHarmlessClauses(part: string): string {
  return part
    .split(' , ')
    .filter((clause) => !harmlessClauses.test(clause))
    .join(' , ');
}

function plainCommand({ text }: NormalizedLabel): LabelReach | undefined {
  if (harmlessClauses.test(text)) return undefined;
  return commands().find(({ reach, alone }) => alone.test(text) && !harmlessLabels[reach]?.test(text))?.reach;
}

/** Most links are titles and places. Few of those start with "Delete", so a short one may name any object. */
function linkCommand(phrase: NormalizedLabel): LabelReach | undefined {
  if (nouns.test(phrase.text)) return undefined;
  const reach = anyCommand(phrase);
  if (!reach || phrase.runTogether) return reach;
  const short = phrase.text.length <= 40 && phrase.text.split(' ').length <= 5;
  return reach === 'delete' && short ? reach : plainCommand(phrase);
}
