// The order of a snapshot, which decides what is left out of a long one.
import { fieldKinds } from '../contract/controls.ts';
import { type ControlRegion, controlRegions } from '../contract/page.ts';
import { visibleElementOf } from './control-kinds.ts';
import type { ControlScan, FoundControl, ScanQuota } from './control-scan.ts';
import { dialogOf, isModal } from './dialogs.ts';
import { isInViewport } from './layout.ts';
import { addressOf, isInMarkedMenu, isInMenu } from './menus.ts';
import { isWithin, matches, nativeProperty } from './tree.ts';

export type Placed = FoundControl & { place: ControlRegion };

/** Neither a wall of links in view nor a table of fields out of it may take a whole snapshot. */
const mostLinksInView = 80;
const mostFormControls = 100;

const isFormControl = ({ element, kind }: FoundControl): boolean =>
  kind !== 'frame' && (fieldKinds.includes(kind) || matches(element, 'form :is(button, input)'));

const targetOf = ({ element, kind }: FoundControl): string | undefined =>
  kind === 'link' ? addressOf(element) : undefined;

/** `menus` is how many controls of any rank keep those of menus and footers from being listed. */
export function scanQuota(limit: number, menus: number): ScanQuota {
  const counts = { all: 0, content: 0, dialog: 0 };
  let lastAddress: string | undefined;
  return {
    add(control) {
      const address = targetOf(control);
      counts.all++;
      if (dialogOf(control.element)) counts.dialog++;
      else if (!isInMarkedMenu(control.element) && (!address || address !== lastAddress)) counts.content++;
      lastAddress = address ?? lastAddress;
    },
    isMetIn(element) {
      if (counts.all < menus) return false;
      if (dialogOf(element)) return counts.dialog >= limit;
      return counts.content + counts.dialog >= limit || isInMarkedMenu(element);
    },
  };
}

/** A card often links to its page from its picture, its name and its price. Out of view, the link with the most text will do. */
function demoteRepeatedLinks(content: Placed[]): void {
  const lengthOf = ({ element }: Placed): number => nativeProperty(element, 'textContent').trim().length;
  let kept: Placed | undefined;
  for (const link of content.filter(targetOf)) {
    if (!kept || targetOf(kept) !== targetOf(link)) kept = link;
    else if (lengthOf(link) <= lengthOf(kept)) link.place = 'menu';
    else {
      kept.place = 'menu';
      kept = link;
    }
  }
}

export function ranked({ found, dialogs }: ControlScan): Placed[] {
  const modal = dialogs.findLast((dialog) => matches(dialog, ':modal')) ?? dialogs.findLast(isModal);
  let linksInView = 0;
  const placeOf = (entry: FoundControl): ControlRegion => {
    const { element, kind } = entry;
    const dialog = dialogs.length > 0 && dialogOf(element);
    if (dialog && (!modal || isWithin(dialog, modal) || !matches(modal, ':modal'))) return 'dialog';
    // A dialog's pop-up list often lives at the end of the body.
    const isBehindModal = modal && !matches(element, '[role=option], [role=menuitem]');
    const isInView = !isBehindModal && isInViewport(visibleElementOf(element) ?? element);
    const isLink = kind === 'link' || (kind === 'menuitem' && matches(element, 'a[href]'));
    if (isInView && (!isLink || linksInView++ < mostLinksInView)) return 'viewport';
    if (!/textbox|select|combobox/.test(kind) && isInMenu(element)) return 'menu';
    return isFormControl(entry) ? 'form' : 'page';
  };
  const placed = found.map((entry) => ({ ...entry, place: placeOf(entry) }));
  // Long runs are mostly filters and rows' boxes, so fields that take text keep their rank first.
  const inForms = placed.filter(({ place }) => place === 'form');
  const byNeed = inForms.toSorted((a, b) => Number(b.kind === 'textbox') - Number(a.kind === 'textbox'));
  for (const entry of byNeed.slice(mostFormControls)) entry.place = 'page';
  demoteRepeatedLinks(placed.filter(({ place }) => place === 'page'));
  const byPlace = Object.groupBy(placed, ({ place }) => place);
  return controlRegions.flatMap((place) => byPlace[place] ?? []);
}
