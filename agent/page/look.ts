import type { ControlKind } from '../contract/controls.ts';
import type { ChildFrame, FrameControl, FrameView, LookOptions, Place } from '../contract/page.ts';
import { describe, urlOf } from './describe.ts';
import { dialogOf, isModal } from './dialogs.ts';
import { isNativeField, isWithheld, kindsOf, pageCredentials } from './fields.ts';
import { queryWords } from './folding.ts';
import { faceOf } from './kinds.ts';
import { boxOf, isInViewport } from './layout.ts';
import { labelOf } from './names.ts';
import { rowHoldsAll, wordsBeyond } from './query.ts';
import { frameIdOf, idOf, rowOf } from './refs.ts';
import { declaredRowOf, rowsAmong, rowTextOf } from './rows.ts';
import { hasWords, tidy } from './strings.ts';
import { type Found, type Survey, surveyOf } from './survey.ts';
import { linesOf, visibleTextOf } from './text.ts';
import { isWithin, matches } from './tree.ts';
import { wallsOf } from './walls.ts';

type Placed = Found & { place: Place };
type PlacedControl = Placed & { kind: ControlKind };

const mostMessages = 5;
const mostProse = 4000;
/** Controls just past the limit are named too, so that the last one listed knows of its twins. */
const lookahead = 20;

const isControl = (entry: Placed): entry is PlacedControl => entry.kind !== 'frame';

function ranked({ found, dialogs }: Survey): Placed[] {
  const modal = dialogs.findLast((dialog) => matches(dialog, ':modal')) ?? dialogs.findLast(isModal);
  const placeOf = (element: Element): Place => {
    const dialog = dialogs.length > 0 && dialogOf(element);
    if (dialog && (!modal || isWithin(dialog, modal) || !matches(modal, ':modal'))) return 'dialog';
    // A dialog's pop-up list often lives at the end of the body.
    if (modal && !matches(element, '[role=option], [role=menuitem]')) return 'page';
    return isInViewport(faceOf(element) ?? element) ? 'viewport' : 'page';
  };
  const placed = found.map((entry) => ({ ...entry, place: placeOf(entry.element) }));
  const { dialog = [], viewport = [], page = [] } = Object.groupBy(placed, ({ place }) => place);
  return [...dialog, ...viewport, ...page];
}

/** Finds the row of a control that shares its label with others. */
function twinRows(controls: PlacedControl[]): (control: Element) => Element | undefined {
  const finders = new Map<string, (control: Element) => Element | undefined>();
  const elements = controls.map(({ element }) => element);
  for (const [label, twins] of Map.groupBy(elements, labelOf)) {
    if (twins.length < 2) continue;
    // Links to one page, such as a product's picture and its name, need no telling apart.
    const samePage =
      twins.length <= 3 && twins.every((twin) => matches(twin, 'a[href*="/"]')) && new Set(twins.map(urlOf)).size === 1;
    finders.set(label, samePage ? declaredRowOf : rowsAmong(twins));
  }
  return (control) => finders.get(labelOf(control))?.(control);
}

function messagesOf({ dialogs, notices }: Survey): string[] {
  const messages: string[] = [];
  for (const element of [...dialogs, ...notices]) {
    const text = visibleTextOf(element);
    if (!messages.some((message) => message.includes(text)) && text) messages.push(text);
    if (messages.length === mostMessages) break;
  }
  return messages;
}

/** The browser's own bubble, on the field that kept a form from being sent. */
function complaint(): string[] {
  const field = document.activeElement;
  if (!field || !isNativeField(field) || !matches(field, ':user-invalid')) return [];
  return [
    tidy(
      isWithheld(field) ? 'A withheld field is empty or not valid.' : `${labelOf(field)}: ${field.validationMessage}`,
    ),
  ];
}

function proseOf({ found }: Survey): string[] {
  const controls = new Set(found.flatMap(({ element, kind }) => (kind === 'area' ? [] : element)));
  const skip = (element: Element): boolean =>
    controls.has(element) || (boxOf(element).height > 0 && !isInViewport(element));
  return linesOf(document.documentElement, { skip, limit: mostProse })
    .map(({ text }) => text)
    .filter(hasWords);
}

export function look({ query = '', limit }: LookOptions): FrameView {
  const survey = surveyOf(document.documentElement);
  const words = queryWords(query);
  const all = ranked(survey);
  const twinRowOf = twinRows(all.filter(isControl).slice(0, words.length > 0 ? undefined : limit + lookahead));
  const anyRowOf = (control: Element): Element | undefined => twinRowOf(control) ?? declaredRowOf(control);
  const controls: FrameControl[] = [];
  const frames: ChildFrame[] = [];
  let total = 0;
  for (const entry of all) {
    const { element, place } = entry;
    if (!isControl(entry)) {
      frames.push({ id: frameIdOf(element), place, after: total });
      continue;
    }
    const inRow = wordsBeyond(words, entry);
    if (inRow.length > 0 && !rowHoldsAll(inRow, element, anyRowOf)) continue;
    if (total++ >= limit) continue;
    const row = inRow.length > 0 ? anyRowOf(element) : twinRowOf(element);
    const text = row && rowTextOf(element, row);
    const id = idOf(element, row ?? rowOf(element));
    controls.push({ id, place, ...describe(element, entry.kind), ...(text && { row: text }) });
  }
  return {
    title: tidy(document.title),
    controls,
    total,
    withheld: kindsOf(pageCredentials()),
    walls: wallsOf(survey),
    frames,
    messages: [...complaint(), ...messagesOf(survey)],
    prose: proseOf(survey),
  };
}
