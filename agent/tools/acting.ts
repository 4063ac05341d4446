import { z } from 'zod';
import { quote } from '../base/text.ts';
import { type DragOutcome, isSamePlace } from '../browser/drag.ts';
import { Refusal } from '../contract/failure.ts';
import { reachOf } from '../gate/reach.ts';
import { quotedName } from './snapshot-text.ts';
import { actionOptions, Ref, tool } from './tool.ts';

function gestureOf({ count, button }: { count?: number; button?: string }): string {
  const words = [count === 2 && 'double-', button === 'right' && 'right-', 'click'].filter(Boolean).join('');
  return words.replace(/./, (first) => first.toUpperCase());
}

const click = tool({
  name: 'click',
  title: 'Click',
  effect: 'changes_page',
  capability: 'action',
  description: 'Click a control. count 2 is a double click.',
  input: z.object({
    ref: Ref,
    count: z.int().min(1).max(2).optional(),
    button: z.enum(['left', 'right']).optional(),
    ...actionOptions,
  }),
  intent: ({ ref }) => ({ kind: 'activate', ref }),
  amend(action, { count }) {
    if (count === 2 && action.triggers?.some(reachOf))
      throw new Refusal('bad_input', 'A double click would set this control off twice, on one yes. Click it once.');
    return action;
  },
  doing: (input, name) => `${gestureOf(input)}ing ${name}`,
  async run({ ref, count, button }, { tab, step, name }) {
    const isWhole = await tab.click(ref, step, { count: count === 2 ? 2 : 1, button });
    if (isWhole) return { done: `${gestureOf({ count, button })}ed ${name}` };
    const missing = count === 2 ? 'it got no double click' : 'the release missed it, and it got no click';
    return {
      done: `Pressed ${name}`,
      text: `Pressed ${name} once. It then changed, moved or was covered, so ${missing}.`,
    };
  },
});

const hover = tool({
  name: 'hover',
  title: 'Hover',
  effect: 'browses',
  capability: 'action',
  description: 'Rest the pointer on a control, to open a menu or a tooltip.',
  input: z.object({ ref: Ref, ...actionOptions }),
  intent: ({ ref }) => ({ kind: 'move', ref }),
  doing: (_, name) => `Pointing at ${name}`,
  async run({ ref }, { tab, step, name }) {
    await tab.hover(ref, step);
    return { done: `Pointed at ${name}` };
  },
});

function whereItEnded(outcome: DragOutcome, shown: (text: string) => string): string {
  if (!outcome.to) return 'It is no longer shown, or has another text.';
  if (isSamePlace(outcome)) return 'It is itself still where it was.';
  const { list, index, count, after } = outcome.to;
  if (index < 0 || (count === 1 && list === outcome.from.list)) return 'It has moved.';
  return `It is now ${index + 1} of ${count}${list ? ` in ${shown(list)}` : ''}${after ? `, after ${shown(after)}` : ''}.`;
}

const drag = tool({
  name: 'drag',
  title: 'Drag and drop',
  effect: 'changes_page',
  capability: 'action',
  description: "Drag the control at ref and drop it on the one at to. In a list, it takes that one's place.",
  input: z.object({ ref: Ref, to: Ref, ...actionOptions }),
  // A drag that ends where it began is a click.
  intent: ({ ref }) => ({ kind: 'activate', ref }),
  doing: (_, name) => `Dragging ${name}`,
  async run({ ref, to }, { tab, step, name, secrets, approveLabel }) {
    const onto = await tab.inspect(to, step.deadline);
    await approveLabel(onto.label, to);
    const outcome = await tab.drag(ref, to, step);
    const shown = (text: string): string => quote(secrets.mask(text), 60);
    const done = `Dragged ${name} to ${quotedName(onto, (text) => secrets.mask(text), 60)}`;
    return { done, text: outcome && `${done}. ${whereItEnded(outcome, shown)}` };
  },
});

const dialog = tool({
  name: 'dialog',
  title: "Answer the page's box",
  effect: 'changes_page',
  capability: 'action',
  description: "Accept or dismiss the page's open alert, confirm or prompt box.",
  input: z.object({
    accept: z.boolean(),
    text: z.string().max(10_000).optional().describe('The answer to a prompt box.'),
    ...actionOptions,
  }),
  intent: ({ accept, text }) => ({ kind: 'answer', accept, text }),
  doing: () => "Answering the page's box",
  async run({ accept, text }, { tab, step, secrets }) {
    await tab.answerDialog({ accept, text: text && secrets.expand(text) }, step);
    return { done: `${accept ? 'Accepted' : 'Dismissed'} the page's box` };
  },
});

const sendHeld = tool({
  name: 'send_held',
  title: 'Send what is held',
  effect: 'changes_page',
  capability: 'action',
  description:
    'Ask the person about what a result named as held, and send it if they agree. Use it only if the task needs that.',
  input: z.object(actionOptions),
  intent: () => ({ kind: 'move' }),
  doing: () => 'Asking about what the page tried to send',
  async run(_, context) {
    return { done: 'Sent what the page was holding', text: `Sent ${await context.sendHeld()}.` };
  },
});

export const acting = [click, hover, drag, dialog, sendHeld];
