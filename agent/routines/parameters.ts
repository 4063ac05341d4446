import { quote } from '../base/text.ts';
import { UsageError } from '../base/usage-error.ts';
import type { ParameterValues, RoutineParameter } from '../contract/routines.ts';
import { isSecretAnswer } from '../secrets/detect.ts';
import type { Secrets } from '../secrets/secrets.ts';
import type { PlannedStep, Routine, RoutineStep } from '../store/routine-state.ts';

export const typedInputs = ['text', 'option', 'query'];
const fieldKinds = ['textbox', 'select', 'combobox'];

const escaped = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');

/** Finds any of the texts as whole words, so that INV-1 is not found in INV-10. */
export function wholeWords(texts: string[]): RegExp {
  const longestFirst = texts.toSorted((a, b) => b.length - a.length).map(escaped);
  const letter = String.raw`[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\d_]`;
  return new RegExp(`(?<!${letter})(?:${longestFirst.join('|') || '(?!)'})(?!${letter})`, 'giu');
}

export const typedIn = ({ input }: RoutineStep): string[] =>
  typedInputs.map((key) => input[key]).filter((text) => typeof text === 'string');

const isSame = (one: string, other: string): boolean =>
  one.toUpperCase().toLowerCase() === other.toUpperCase().toLowerCase();

/** In one pass, so that no value is ever searched for another parameter's text. */
export function filled(text: string, parameters: RoutineParameter[]): string {
  return text.replace(
    wholeWords(parameters.map(({ text }) => text)),
    (found) => parameters.find(({ text }) => isSame(text, found))?.value ?? found,
  );
}

function decoded(segment: string): string {
  try {
    return decodeURIComponent(segment);
  } catch {
    return segment;
  }
}

/** A value goes into one segment of the path or one value of the query, encoded. The site is never touched. */
function filledAddress(address: string, parameters: RoutineParameter[]): string {
  const url = new URL(address);
  const segments = url.pathname.split('/').map((segment) => {
    const text = filled(decoded(segment), parameters);
    if (text === decoded(segment)) return segment;
    if (/^\.{0,2}$/.test(text))
      throw new UsageError(`${quote(text)} cannot be part of an address. Give another value.`);
    return encodeURIComponent(text);
  });
  url.pathname = segments.join('/');
  const query = [...url.searchParams].map(([name, value]): [string, string] => [name, filled(value, parameters)]);
  if (`${new URLSearchParams(query)}` !== `${url.searchParams}`) url.search = `${new URLSearchParams(query)}`;
  return url.href;
}

/** The routine's steps with each parameter's value in the place of its text. */
export function planOf(
  { steps, rows }: Pick<Routine, 'steps' | 'rows'>,
  parameters: RoutineParameter[],
): PlannedStep[] {
  // A quantity of 2 has nothing to do with a 2 that happens to be in a row or an address.
  const typed = steps.flatMap(typedIn);
  const telling = parameters.filter(({ text }) => text.length > 2 || !typed.includes(text));
  return steps.map((step, index) => {
    const input = { ...step.input };
    for (const key of typedInputs) if (typeof input[key] === 'string') input[key] = filled(input[key], parameters);
    if (typeof input.url === 'string') input.url = filledAddress(input.url, telling);
    if (Array.isArray(input.rows))
      input.rows = input.rows.map((row: unknown[]) => row.map((cell) => filled(String(cell), parameters)));
    if (!step.control) return { ...step, input };

    const { kind, label, row = '' } = step.control;
    const inLabel = fieldKinds.includes(kind) ? [] : telling;
    const held = telling.filter(({ text }) => wholeWords([text]).test(inLabel === telling ? `${label} ${row}` : row));
    const pick = rows[index + 1];
    // With the values that it was recorded with, the whole row is known, which tells more than a part of it.
    const isRecordedRow = !pick && held.every(({ text, value }) => isSame(text, value));
    const rowHolds = held.length > 0 && !isRecordedRow ? held.map(({ value }) => value) : undefined;
    return {
      ...step,
      input,
      control: { ...step.control, label: filled(label, inLabel) },
      rowHolds,
      pick,
    };
  });
}

/** The parameters as one run has them. Secrets in a value become handles of `secrets`. */
export function withValues(
  { name, parameters }: Routine,
  values: ParameterValues,
  secrets: Secrets,
): RoutineParameter[] {
  const unknown = values.find((given) => !parameters.some((parameter) => parameter.name === given.name));
  if (unknown) {
    const known = parameters.map((parameter) => parameter.name).join(', ') || 'none';
    throw new UsageError(`${quote(name)} has no parameter ${quote(unknown.name)}. It has: ${known}.`);
  }
  return parameters.map((parameter) => {
    const given = values.findLast(({ name }) => name === parameter.name);
    return given ? { ...parameter, value: concealed(given.name, given.value, secrets, given.marked) } : parameter;
  });
}

/** A parameter's name can be all that tells a password from a word. */
export function concealed(name: string, value: string, secrets: Secrets, marked: string[] = []): string {
  // What the person marked may reach beyond the value, as far as its name.
  const isWhole = isSecretAnswer(`What is your ${name}?`, value) || marked.some((part) => part.includes(value));
  return secrets.conceal(value, isWhole && value ? [value] : marked);
}
