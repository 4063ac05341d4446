// The outgoing filter for structures, which must come through whole: only their free text may be masked.
import type { RunEventBody } from '../contract/events.ts';

type Mask = (text: string) => string;

const filtered = <T>(structure: T, isFree: (key: string) => boolean, mask: Mask): T =>
  JSON.parse(JSON.stringify(structure), (key, value) =>
    typeof value === 'string' && isFree(key) ? mask(value) : value,
  );

const freeInEvents = [
  'task',
  'delta',
  'text',
  'title',
  'detail',
  'url',
  'label',
  'value',
  'was',
  'modelSays',
  'reason',
  'what',
];
const fixedInQuestions = ['kind', 'reach', 'method', 'name'];

export const filterEvent = (happening: RunEventBody, mask: Mask): RunEventBody =>
  filtered(happening, (key) => freeInEvents.includes(key) || (key === 'answer' && happening.type === 'end'), mask);

/** Before it is worded: a question cuts text short, and the filter would not know half a secret. */
export const filterQuestionFacts = <Facts extends object>(asking: Facts, mask: Mask): Facts =>
  filtered(asking, (key) => !fixedInQuestions.includes(key), mask);
