// A label that an action meets on its way, and that its call does not name: an option's, or that of where a drag ends.
import type { Deadline } from '../browser/deadline.ts';
import type { Tab } from '../browser/types.ts';
import type { Action } from '../gate/action.ts';

export interface MetLabel {
  label: string;
  /** The control that has the label, if it has a ref. The facts are then those around it. */
  ref?: string;
}

/** The action as a press of a button with that label. */
export function asPressOf(action: Action, { label }: MetLabel): Action {
  const subject = { kind: 'button' as const, label };
  return { ...action, types: undefined, subject, triggers: [subject] };
}

/** The same, with the facts that a yes to it is bound to. */
export async function withFactsOf(action: Action, met: MetLabel, tab: Tab, deadline: Deadline): Promise<Action> {
  return { ...asPressOf(action, met), control: met.ref ? await tab.inspect(met.ref, deadline) : action.control };
}
