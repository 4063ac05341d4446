import type { RunEvent } from '../../agent/contract/events.ts';

const identity = (event: RunEvent): string =>
  [event.run, event.at, event.type, 'step' in event ? event.step : '', 'text' in event ? event.text : ''].join('\n');

/** Stored events, then those that were pushed while they were being fetched. The two may overlap. */
export function joinEvents(stored: RunEvent[], pushed: RunEvent[]): RunEvent[] {
  const known = new Set(stored.map(identity));
  return [...stored, ...pushed.slice(pushed.findLastIndex((event) => known.has(identity(event))) + 1)];
}
