import { z } from 'zod';
import { quote } from '../base/text.ts';
import { parseKey } from '../browser/keys.ts';
import { Refusal } from '../contract/failure.ts';
import { reachOf } from '../gate/reach.ts';
import { actionOptions, Ref, tool } from './tool.ts';

const Target = Ref.optional().describe('By default, what has the keyboard.');

function keyOf(written: string): string {
  const parsed = parseKey(written);
  if (parsed) return parsed.key;
  throw new Refusal(
    'bad_input',
    `${quote(written)} cannot be pressed. Try Enter, Tab, Escape, ArrowDown, F2, Ctrl+S or one character. The clipboard's and the browser's own keys are closed to you.`,
  );
}

const press = tool({
  name: 'press',
  title: 'Press a key',
  effect: 'changes_page',
  capability: 'action',
  description:
    "Press one key, such as Enter, Escape, Shift+Tab or an app's shortcut (F2, Ctrl+S). To enter text, use fill.",
  input: z.object({ key: z.string().max(40), ref: Target, ...actionOptions }),
  intent: ({ ref, key: written }) => {
    const key = keyOf(written);
    return ref ? { kind: 'key', ref, key } : { kind: 'delegate' };
  },
  doing: ({ key, ref }, name) => `Pressing ${key}${ref ? ` in ${name}` : ''}`,
  async run({ ref, ...input }, { tab, step, name, call }) {
    if (!ref)
      return {
        done: `Pressed ${input.key}`,
        text: await call('press', { ...input, ref: await tab.focusedRef(step.deadline) }),
      };
    await tab.press(ref, input.key, step);
    return { done: `Pressed ${input.key} in ${name}` };
  },
});

/** These keys act, so each goes through the gate by itself. */
const actingKeys = new Map([
  ['\n', 'Enter'],
  ['\t', 'Tab'],
]);
const piecesOf = (text: string): string[] =>
  text
    .replace(/\r\n?/g, '\n')
    .split(/([\n\t])/)
    .filter(Boolean);
const isOnePiece = (text: string): boolean => !/[\r\n\t]/.test(text);

const type = tool({
  name: 'type',
  title: 'Type',
  effect: 'changes_page',
  capability: 'action',
  description: 'Type at the caret, key by key, as in a terminal. A line break presses Enter. For a field, prefer fill.',
  input: z.object({
    text: z
      .string()
      .min(1)
      .max(2000)
      .refine((text) => !/(?![\r\n\t])\p{Cc}/u.test(text), 'must have no control characters: use press'),
    ref: Target,
    ...actionOptions,
  }),
  intent: ({ ref, text }) =>
    ref && isOnePiece(text) ? { kind: 'key', ref, key: text.charAt(0), text } : { kind: 'delegate' },
  amend(action) {
    if (action.triggers?.some(reachOf)) throw new Refusal('wrong_kind', 'Typing could press this control. Use click.');
    return action;
  },
  doing: ({ ref, text }, name) => (ref && isOnePiece(text) ? `Typing in ${name}` : 'Typing'),
  async run({ ref, text, ...shared }, { tab, step, name, secrets, call }) {
    if (ref && isOnePiece(text)) {
      await tab.type(ref, secrets.expand(text), step);
      return { done: `Typed in ${name}` };
    }
    const results: string[] = [];
    for (const piece of piecesOf(text)) {
      const key = actingKeys.get(piece);
      try {
        // After the first piece, the keys follow the focus, as a person's would.
        const target = (results.length === 0 && ref) || (await tab.focusedRef(step.deadline));
        results.push(
          await call(key ? 'press' : 'type', { ...shared, ref: target, ...(key ? { key } : { text: piece }) }),
        );
      } catch (error) {
        if (!(error instanceof Refusal) || results.length === 0) throw error;
        throw new Refusal(
          error.code,
          `${error.message} The first ${results.length} of the text's lines and line breaks had been typed.`,
        );
      }
    }
    return { done: 'Typed', text: [...new Set(results)].join('\n') };
  },
});

const leaveField = tool({
  name: 'leave_field',
  title: 'Leave a field',
  effect: 'changes_page',
  capability: 'action',
  description: 'Take the keyboard out of a filled field, for a page that saves or checks it only then.',
  input: z.object({ ref: Ref, ...actionOptions }),
  // Like Tab, it presses nothing.
  intent: ({ ref }) => ({ kind: 'key', ref, key: 'Tab' }),
  doing: (_, name) => `Leaving ${name}`,
  async run({ ref }, { tab, step, name }) {
    await tab.leaveField(ref, step);
    return { done: `Left ${name}` };
  },
});

export const keyboard = [type, press, leaveField];
