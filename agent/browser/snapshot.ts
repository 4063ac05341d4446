// Joins the snapshots of a tab's frames into one ranked list, and gives its controls their refs.
import { folded } from '../base/text.ts';
import { fieldKinds } from '../contract/controls.ts';
import { Refusal } from '../contract/failure.ts';
import { type ControlRegion, controlRegions, type LookOptions, queryWords } from '../contract/page.ts';
import type { PageDocument } from './document.ts';
import { type FoundSign, signsOf } from './loading.ts';
import type { Operation } from './operation.ts';
import { inFrame, onPage, syncAndCall } from './page-access.ts';
import type { RefRegistry } from './refs.ts';
import type { PageView, TabPolicy } from './types.ts';

type FoundControl = Omit<PageView['controls'][number], 'ref'> & { id: number; document: PageDocument };
type TabSnapshot = Omit<PageView, 'loading'> & { loading: FoundSign[] };
type FrameSnapshot = Omit<TabSnapshot, 'url' | 'controls'> & { controls: FoundControl[] };

const nothing: FrameSnapshot = {
  title: '',
  controls: [],
  total: 0,
  withheld: [],
  blockers: [],
  lists: [],
  messages: [],
  prose: [],
  loading: [],
  closedFrames: [],
};

export function takeSnapshot(operation: Operation, refs: RefRegistry, options: LookOptions): Promise<TabSnapshot> {
  const { tab, policy } = operation.connection;
  return onPage(operation, async (page) => {
    const part = page ? await snapshotOf(operation, page, { ...options, also: policy.alsoListed?.() }) : nothing;
    refs.dropDead();
    const shown = part.controls.filter((control) => !matchesBySecret(control, options.query, policy));
    const controls = shown
      .toSorted((a, b) => controlRegions.indexOf(a.place) - controlRegions.indexOf(b.place))
      .slice(0, options.limit)
      .map(({ id, document, ...control }) => ({ ...control, ref: refs.refFor({ tab, document, id }) }));
    const total = part.total - (part.controls.length - shown.length);
    return { ...part, url: page?.url ?? 'about:blank', controls, total };
  });
}

/** The ref of what has the keyboard, in whichever frame. */
export function focusedRef(operation: Operation, refs: RefRegistry): Promise<string> {
  async function refIn(document: PageDocument): Promise<string | Refusal> {
    const focused = await document.call('focusedControl');
    if ('id' in focused) return refs.refFor({ tab: operation.connection.tab, document, id: focused.id });
    const visit = await inFrame(operation, { document, id: focused.frame }, (child) =>
      refIn(child).catch((refusal: Refusal) => refusal),
    );
    return (
      visit?.result ?? new Refusal('blocked_origin', 'The keyboard is in a frame that is closed to you. Pass a ref.')
    );
  }
  return onPage(operation, async (page) => {
    const found = page ? await refIn(page) : new Refusal('no_page', 'The tab is blank. Navigate to a page first.');
    if (typeof found === 'string') return found;
    throw found;
  });
}

/** A query that matched only within a secret would let guesses spell that secret out. */
function matchesBySecret(
  { kind, label, looks, value, url, row }: FoundControl,
  query: string | undefined,
  policy: TabPolicy,
): boolean {
  if (!query || !policy.mask) return false;
  const text = [kind, label, looks, value, url, row].join('\n');
  const masked = policy.mask(text);
  return masked !== text && !queryWords(policy.mask(query)).every((word) => folded(masked).includes(word));
}

async function snapshotOf(operation: Operation, document: PageDocument, options: LookOptions): Promise<FrameSnapshot> {
  const { frames, hasToasts, ...view } = await syncAndCall(operation, document, 'look', options);
  operation.connection.toasts.add(document, hasToasts);
  const visits = await Promise.all(
    frames.map(async (frame) => {
      const visit = await inFrame(operation, { document, id: frame.id }, (child) =>
        snapshotOf(operation, child, options),
      );
      return { ...frame, part: visit?.result ?? { ...nothing, closedFrames: visit?.closed ? [visit.closed] : [] } };
    }),
  );
  const controls = view.controls.map((control) => ({ ...control, document }));
  for (const { after, place, part } of visits.toSorted((a, b) => a.after - b.after).reverse()) {
    controls.splice(after, 0, ...part.controls.map((control) => ({ ...control, place: within(place, control) })));
  }
  const parts = [
    { ...view, loading: signsOf(document, view.loading), closedFrames: [] },
    ...visits.map(({ part }) => part),
  ];
  return {
    title: view.title,
    controls,
    total: parts.reduce((sum, part) => sum + part.total, 0),
    cutIn: [view, ...visits.map(({ part }) => part)].find((part) => part.cutIn)?.cutIn,
    withheld: [...new Set(parts.flatMap((part) => part.withheld))],
    blockers: [...new Set(parts.flatMap((part) => part.blockers))],
    lists: parts.flatMap((part) => part.lists),
    messages: parts.flatMap((part) => part.messages),
    prose: parts.flatMap((part) => part.prose),
    loading: parts.flatMap((part) => part.loading),
    closedFrames: [...new Set(parts.flatMap((part) => part.closedFrames))],
  };
}

/** A frame cannot rank itself above the place that its parent gives it. Its fields rank with the parent's. */
function within(frame: ControlRegion, { place, kind }: FoundControl): ControlRegion {
  if (frame === 'viewport') return place === 'dialog' ? frame : place;
  return frame === 'page' && fieldKinds.includes(kind) ? 'form' : frame;
}
