import type { Control, ControlDetails } from '../contract/controls.ts';
import type { Failure } from '../contract/failure.ts';
import type { InspectOptions } from '../contract/page.ts';
import { keyTargetOf } from './actions/focus.ts';
import { impliedKindOf, roleKindOf } from './control-kinds.ts';
import { scanControls } from './control-scan.ts';
import { contactKind } from './credentials/contact.ts';
import { purposeOf, startsSearch } from './field-purpose.ts';
import { isField, isWithheld } from './fields.ts';
import { destinationOf, enterButtonOf, formHasCredentials, formOf, isSearchForm } from './forms.ts';
import { followLook, looksOf } from './looks/describe.ts';
import { describeWithRow, elementOf } from './refs.ts';
import { surroundingsOf } from './surroundings.ts';
import { visibleTextOf } from './text.ts';
import { selfAndAncestors } from './tree.ts';

function onEnterOf(field: Element): Control | undefined {
  const button = enterButtonOf(field);
  if (button) return describeWithRow(button);
  const form = formOf(field);
  if (!form) return undefined;
  return {
    kind: 'button',
    label: '',
    ...(formHasCredentials(form) && { submitsCredentials: true }),
    ...(isSearchForm(form) && { searches: true }),
  };
}

const isControl = (element: Element): boolean =>
  roleKindOf(element) !== undefined ||
  (impliedKindOf(element) === 'button' && scanControls(element).found[0]?.element === element);

function activatedBy(element: Element): Element | undefined {
  for (const ancestor of selfAndAncestors(element)) {
    const labelled = ancestor instanceof HTMLLabelElement ? ancestor.control : null;
    if (labelled && labelled !== element && !isWithheld(labelled)) return labelled;
    if (ancestor !== element && isControl(ancestor)) return ancestor;
  }
  return undefined;
}

export function control(id: number): Control | Failure {
  const element = elementOf(id);
  return element instanceof Element ? describeWithRow(element) : element;
}

export function inspect(id: number, options: InspectOptions = {}): ControlDetails | Failure {
  const element = elementOf(id);
  if (!(element instanceof Element)) return element;
  const control = describeWithRow(element);
  const field = isField(element);
  const form = formOf(element);
  const takes = field ? contactKind(element) : undefined;
  const purpose = field ? purposeOf(element) : undefined;
  const keyTarget = keyTargetOf(element);
  const onEnter = isField(keyTarget) ? onEnterOf(keyTarget) : undefined;
  const activated = activatedBy(element);
  const shows = field ? '' : visibleTextOf(element);
  followLook(element);
  const { looks } = looksOf(element);
  return {
    ...control,
    ...(looks && { looks }),
    ...(!control.label.includes(shows) && { shows }),
    // From a field, the form goes where its default button sends it.
    ...(form && { form: destinationOf((isField(keyTarget) && enterButtonOf(keyTarget)) || element, form) }),
    ...(takes && { takes }),
    ...(purpose && { purpose }),
    ...(startsSearch(element) && { startsSearch: true }),
    ...(onEnter && { onEnter }),
    ...(activated && { activates: describeWithRow(activated) }),
    ...(origin === 'null' && { opaque: true }),
    surroundings: surroundingsOf(element, options),
  };
}
