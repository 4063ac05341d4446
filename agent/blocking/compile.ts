// Parsing takes a second or two, so it is done by the build, or in a thread of its own. It is never part of a start.
import { FiltersEngine } from '@ghostery/adblocker';

/** Turns filter lists into the bytes of an engine. Only rules about requests are kept, and none that hides elements. */
export function compileLists(lists: string[]): { bytes: Uint8Array; rules: number } {
  const engine = FiltersEngine.parse(lists.join('\n'), { loadCosmeticFilters: false, loadCSPFilters: false });
  return { bytes: engine.serialize(), rules: engine.getFilters().networkFilters.length };
}
