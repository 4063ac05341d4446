import { clip, plain, quote } from '../base/text.ts';
import type { Deadline } from '../browser/deadline.ts';
import type { ActionOptions, PageView, Tab } from '../browser/types.ts';
import { Refusal } from '../contract/failure.ts';
import type { LookOptions } from '../contract/page.ts';
import { fenced } from './read-text.ts';
import {
  type ControlLine,
  controlLines,
  firstPage,
  heading,
  loadingNote,
  mostRefs,
  notes,
  paginate,
  type SecretFilter,
  untrustedNote,
} from './snapshot-text.ts';

interface Listing {
  heading: string;
  lines: ControlLine[];
  notes: string[];
  /** The text in view that no note gives. */
  prose: string[];
  total: number;
  loading: string[];
  /** By ref, for the controls that have no name. */
  looks: Map<string, number | undefined>;
}

const mostToasts = 6;

const refOf = ({ text }: ControlLine): string => text.slice(0, text.indexOf(' '));
const textsOf = (lines: ControlLine[]): string[] => lines.map(({ text }) => text);

/** Words snapshots, and remembers what the agent last saw, so that an action can return only what changed. */
export class SnapshotFormatter {
  readonly #mask: SecretFilter;
  #seen: Listing | undefined;
  #toastsSince = performance.now();

  constructor(mask: SecretFilter) {
    this.#mask = mask;
  }

  /** On the page as it was last listed whole. */
  get controlCount(): number {
    return this.#seen?.total ?? 0;
  }

  async snapshot(
    tab: Tab,
    { query, page = 1 }: { query?: string; page?: number },
    { deadline, loadMs }: Pick<ActionOptions, 'deadline' | 'loadMs'>,
  ): Promise<string> {
    if (!query && page === 1) {
      this.#seen = await this.#firstPage(tab, deadline);
      return whole(this.#seen, [this.#seen.lines], 1);
    }
    const look = (): Promise<PageView> => tab.look({ query, limit: mostRefs * page, awaitsLoading: true }, deadline);
    const view = await look();
    const isUndrawn = query && view.total === 0 && view.lists.length > 0 && (await tab.seek(query, deadline, loadMs));
    const listing = this.#list(isUndrawn ? await look() : view, query);
    if (query) return whole(listing, pagesOf(listing), page, query);
    // The first page comes from a brief look, which may rank otherwise. Later pages hold whatever that one leaves out.
    const { lines: first } = await this.#firstPage(tab, deadline, { awaitsLoading: false });
    const listed = new Set(first.map(refOf));
    const rest = listing.lines.filter((line) => !listed.has(refOf(line)));
    return whole(listing, [first, ...pagesOf({ ...listing, lines: rest })], page);
  }

  /** `edited` is a field that has just been given a value, which a result does not repeat. */
  async changes(tab: Tab, deadline: Deadline, edited?: string): Promise<string> {
    const before = this.#seen;
    const now = await this.#firstPage(tab, deadline, { quotesProse: true });
    this.#seen = now;
    const refs = new Set(now.lines.map(refOf));
    const gone = before?.lines.map(refOf).filter((ref) => !refs.has(ref)) ?? [];
    if (!before || gone.length === before.lines.length) return whole(now, [now.lines], 1);

    const known = new Set([before.heading, ...before.lines.map(({ detailed }) => detailed), ...before.notes]);
    const shownBefore = new Set(textsOf(before.lines));
    const isNews = (line: string): boolean => !known.has(line) || now.loading.includes(line);
    const beside = [now.heading, ...now.notes].filter(isNews);
    const text = now.prose.filter((line) => !before.prose.includes(line)).join(' | ');
    // A page often repeats what was typed.
    if (text && !edited) beside.push(`text now in view: ${quote(this.#mask(text), 500)}`);
    if (gone.length > 0)
      beside.push(`no longer listed: ${gone.length > 20 ? `${gone.length} controls` : gone.join(', ')}`);
    const looksDifferent = (ref: string): boolean => before.looks.get(ref) !== now.looks.get(ref);
    const changed = now.lines
      .filter((line) => refOf(line) !== edited)
      .filter((line) => isNews(line.detailed) || looksDifferent(refOf(line)))
      .map((line) => {
        if (!isNews(line.detailed)) return { ...line, text: `${line.text} (its look changed)` };
        return shownBefore.has(line.text) ? { ...line, text: line.detailed } : line;
      });
    if (changed.length + beside.length === 0) return 'No other control changed. To see the text of the page, use read.';

    const [shown = [], ...rest] = paginate(changed, beside.join('\n').length);
    const cut = rest.length > 0 ? ['More changed: take a snapshot.'] : [];
    return ['What changed:', ...textsOf(shown), ...beside, ...cut, untrustedNote].join('\n');
  }

  /** The lines to add to `result` for the toasts that came and went since the last call. */
  async toasts(tab: Tab, result: string, deadline: Deadline): Promise<string[]> {
    const toasts = await tab.takeToasts(result, this.#toastsSince, deadline).catch((error) => {
      // A page that has opened a box cannot answer, and keeps them for the next call.
      if (error instanceof Refusal) return [];
      throw error;
    });
    if (toasts.length === 0) return [];
    const shown = toasts.slice(-mostToasts).map((text) => clip(plain(text), 300));
    const cut = toasts.length > shown.length ? ` (the last ${shown.length} lines of ${toasts.length})` : '';
    return [`The page showed this for a moment${cut}:`, fenced(shown.map((text) => `- ${text}`).join('\n'))];
  }

  /** What pages have shown until now was for the person, who had them. */
  dropToasts(): void {
    this.#toastsSince = performance.now();
  }

  /** The next result lists the page afresh. */
  forget(): void {
    this.#seen = undefined;
  }

  /** Only the lines that fit: one that was left out is news when it comes into view. */
  async #firstPage(tab: Tab, deadline: Deadline, options?: Partial<LookOptions>): Promise<Listing> {
    const look = (brevity: Partial<LookOptions>): Promise<PageView> =>
      tab.look({ awaitsLoading: true, ...options, ...brevity, limit: mostRefs }, deadline);
    const view = await look(firstPage);
    let listing = this.#list(view);
    // Masks have shortened the lines, and made room for controls that were only counted.
    const hasRoom = view.cutIn && textsOf(listing.lines).join('\n').length < firstPage.characters[view.cutIn];
    if (hasRoom && pagesOf(listing, true).length === 1)
      listing = this.#list(await look({ ...firstPage, characters: undefined }));
    return { ...listing, lines: pagesOf(listing, true)[0] ?? [] };
  }

  #list(view: PageView, query?: string): Listing {
    return {
      heading: heading(view, this.#mask),
      lines: controlLines(view, this.#mask, !!query),
      notes: notes(view, this.#mask),
      prose: view.prose.filter((line) => !view.messages.some((message) => message.includes(line))),
      total: view.total,
      loading: loadingNote(view.loading),
      looks: new Map(view.controls.map(({ ref, looksChecksum }) => [ref, looksChecksum])),
    };
  }
}

const pagesOf = ({ heading, lines, notes }: Listing, isBrief = false): ControlLine[][] =>
  paginate(lines, [heading, ...notes].join('\n').length, isBrief);

function whole({ heading, notes, total }: Listing, pages: ControlLine[][], page: number, query?: string): string {
  const shown = textsOf(pages[page - 1] ?? []);
  const more = total - pages.slice(0, page).flat().length;
  const empty = page > 1 ? `There is no page ${page}.` : `No controls${query ? ' match the query' : ''}.`;
  return [
    heading,
    ...(shown.length > 0 ? shown : [empty]),
    ...notes,
    ...(more > 0 ? [`${more} more controls: use query or page ${page + 1}`] : []),
    untrustedNote,
  ].join('\n');
}
