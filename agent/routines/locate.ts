import { quote } from '../base/text.ts';
import type { Deadline } from '../browser/deadline.ts';
import type { Tab } from '../browser/types.ts';
import type { RowList } from '../contract/page.ts';
import { hostOf } from '../gate/sites.ts';
import type { Secrets } from '../secrets/secrets.ts';
import type { ControlLocator, PlannedStep } from '../store/routine-state.ts';
import { monthOf, newerThan, newestOf } from './dates.ts';
import { closest, normalLabel } from './matching.ts';
import { wholeWords } from './parameters.ts';

export type WantedControl = ControlLocator &
  Pick<PlannedStep, 'pick' | 'rowHolds'> & {
    /** Any row of the list will do, since it is only to be scrolled. */
    isProvisional?: boolean;
  };

interface Candidate {
  ref: string;
  label: string;
  row?: string;
  url?: string;
}

/** `absent`: it may still turn up, as on a page that is loading. */
export type LocateResult = { ref: string; row?: string } | { problem: string; absent?: boolean };

/** Of the controls on one page that are of a kind, or have its name in their words. */
const mostListed = 10_000;
const mostInspected = 300;

/** "Invoice 12, May 2026" and "Invoice 13, June 2026" are one control in two rows. */
const shapeOf = (label: string): string =>
  normalLabel(label)
    .replace(/\p{L}+/gu, (word) => (monthOf(word) ? '0' : word))
    .replace(/\d+(?:st|nd|rd|th)?/g, '0');

/**
 * A word that every like label has, which spares the page describing all other controls.
 * A label with a masked secret gives none, since the mask's words are not on the page.
 */
function sharedWordOf(label: string, likeness: (label: string) => string): string {
  const words = /[[{]/.test(label) ? [] : (likeness(label).match(/\p{L}+/gu) ?? []);
  const written = words.filter((word) => label.toLowerCase().includes(word));
  return written.toSorted((one, other) => other.length - one.length)[0] ?? '';
}

/** The controls of this kind and label. Nothing, if they are too many to look at. */
async function candidatesFor(wanted: WantedControl, tab: Tab, secrets: Secrets, deadline: Deadline) {
  const { kind, label, inDialog, pick, rowHolds } = wanted;
  const likeness = pick || rowHolds ? shapeOf : normalLabel;
  const query = `${kind} ${sharedWordOf(label, likeness)}`;
  const { controls, total } = await tab.look({ query, limit: mostListed }, deadline);
  if (total > mostListed) return undefined;
  // Plain text is listed only for a query that finds it.
  const word = kind === 'area' ? (shapeOf(label).match(/\p{L}{2,}/u)?.[0] ?? label) : undefined;
  const texts = word
    ? (await tab.look({ query: pick || rowHolds ? word : label, limit: mostListed }, deadline)).controls
    : [];
  const named = [...new Map([...controls, ...texts].map((control) => [control.ref, control])).values()].filter(
    (control) => control.kind === kind && likeness(secrets.mask(control.label)) === likeness(label),
  );
  // A control in a frame is listed in the frame's place, so only a closer look can rule it out.
  const placed = named.filter(({ place }) => (place === 'dialog') === inDialog);
  const alike = placed.length > 0 ? placed : named;
  if (alike.filter(({ row }) => !row).length > mostInspected) return undefined;

  const candidates: Candidate[] = [];
  for (const control of alike) {
    const row = control.row ?? (await tab.inspect(control.ref, deadline)).row;
    candidates.push({ ...control, label: secrets.mask(control.label), row: row && secrets.mask(row) });
  }
  return candidates;
}

/** The other controls that a replay could take for this one. */
export async function neighboursOf(ref: unknown, own: ControlLocator, tab: Tab, secrets: Secrets, deadline: Deadline) {
  return (await candidatesFor(own, tab, secrets, deadline))?.filter((other) => other.ref !== ref);
}

/** Finds a step's control by its kind, label and row. It never picks between two that could both be meant. */
export async function locate(
  saved: WantedControl,
  tab: Tab,
  secrets: Secrets,
  deadline: Deadline,
): Promise<LocateResult> {
  // The person may have hidden more details since the step was recorded.
  const wanted = { ...saved, label: secrets.mask(saved.label), row: saved.row && secrets.mask(saved.row) };
  const { label, host, inDialog } = wanted;
  const candidates = await candidatesFor(wanted, tab, secrets, deadline);
  if (!candidates) return { problem: `the page has too many controls like ${quote(label)} to tell them apart` };
  const found = choose(wanted, candidates, tab.url());
  if (!('ref' in found)) return found;
  const { frameUrl, surroundings } = await tab.inspect(found.ref, deadline);
  if (hostOf(frameUrl) !== host || surroundings.inDialog !== inDialog)
    return { problem: `${quote(label)} is not where it was on ${host}`, absent: true };
  const passed =
    wanted.pick && !wanted.isProvisional && rowPassedOver(wanted, await tab.rowList(found.ref, deadline), secrets);
  if (!passed) return found;
  const rank = wanted.pick === 'first' ? 'comes first' : 'looks newer';
  return { problem: `the row ${quote(passed)} ${rank}, but has no ${wanted.kind} ${quote(label)}`, absent: true };
}

/** A row that would have been picked if it had the control, such as a statement that is not ready yet. */
function rowPassedOver({ pick, rowHolds }: WantedControl, { before, own, after }: RowList, secrets: Secrets) {
  const rivals = (rows: string[]) => rows.map((row) => secrets.mask(row)).filter((row) => holdsAll(row, rowHolds));
  // A heading that is marked up like a row is told by having no figures, where the rows have them.
  if (pick === 'first') return rivals(before).find((row) => /\d/.test(row) || !/\d/.test(own));
  return newerThan(secrets.mask(own), rivals([...before, ...after]));
}

export const holdsAll = (text: string, values: string[] = []): boolean =>
  values.every((value) => value.trim() !== '' && wholeWords([value.trim()]).test(text));

function choose(wanted: WantedControl, candidates: Candidate[], here: string): LocateResult {
  const { kind, label, pick } = wanted;
  const fitting = inRow(wanted, candidates);
  const [first] = fitting;
  if (!first) {
    const where = candidates.length > 0 ? ' in that row' : '';
    return { problem: `the page has no ${kind} ${quote(label)}${where}`, absent: true };
  }
  if (pick === 'first') return first;
  if (pick === 'newest') {
    const newest = newestOf(fitting.map(textOf));
    return (
      (typeof newest === 'number' && fitting[newest]) || { problem: `Belay cannot tell the newest row: ${newest}` }
    );
  }
  // A link in a page's header and again in its footer is one way to one page.
  const isOneLink = fitting.every(({ url }) => url === first.url && /^https?:[^#]*$/.test(url ?? ''));
  if (fitting.length === 1 || (isOneLink && !wanted.row && first.url !== here)) return first;
  return { problem: `${fitting.length} controls match ${quote(label)}, and Belay does not guess between them` };
}

const textOf = ({ label, row = '' }: Candidate): string => `${label} | ${row}`;

function inRow({ label, row, rowHolds, pick, toldBy }: WantedControl, candidates: Candidate[]): Candidate[] {
  const holding = candidates.filter((candidate) => holdsAll(textOf(candidate), rowHolds));
  if (pick) return holding.filter((candidate) => candidate.row);
  if (rowHolds || (row === undefined && !toldBy)) return holding;
  return closest({ label, row }, toldBy ?? [], candidates);
}
