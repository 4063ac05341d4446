import type { Config } from '../config/environment.ts';
import type { Usage } from '../contract/events.ts';
import { digest } from '../gate/claim.ts';
import { type ModelReply, tokensSent } from '../model/model.ts';
import { cautiousPrice } from '../model/prices.ts';
import type { RunState } from '../store/run-state.ts';

const [longestCircle, mostLaps] = [4, 6];

export function addUsage(usage: Usage, reply: ModelReply): Usage {
  const { tokens, cost } = reply;
  return {
    input: usage.input + tokensSent(reply),
    cached: usage.cached + tokens.cacheRead,
    output: usage.output + tokens.output,
    cost: (usage.cost ?? 0) + (cost?.dollars ?? 0),
    ...((usage.priceAssumed || cost?.assumed) && { priceAssumed: true }),
  };
}

/** Why the run must not take another step, if it must not. */
export function limitReached({ steps, usage, costLimit = Infinity }: RunState, config: Config): string | undefined {
  const [maxSteps, maxCost] = [config.maxSteps, Math.min(config.maxCost, costLimit)];
  if (steps >= maxSteps) return `The task reached its limit of ${maxSteps} steps.`;
  if ((usage.cost ?? 0) < maxCost) return undefined;
  const assumption = ` This model's price is not known, so Belay counted $${cautiousPrice.input} for a million tokens in and $${cautiousPrice.output} for a million out.`;
  return `The task reached its cost limit of $${maxCost}.${usage.priceAssumed ? assumption : ''}`;
}

/** Notices the same few calls getting the same results, lap after lap. */
export class LoopDetector {
  #seen: string[] = [];

  /** Whether this call completes too many laps. */
  add(name: string, input: unknown, result: string): boolean {
    // A page that is loaded again has new refs, and every reading a new fence.
    const alike = [name, input, result.replace(/^e\d+ |untrusted-\w+/gm, '')];
    this.#seen = [...this.#seen.slice(1 - longestCircle * mostLaps), digest(alike)];
    return Array.from({ length: longestCircle }, (_, index) => index + 1).some((length) => {
      const recent = this.#seen.slice(-length * mostLaps);
      return recent.length === length * mostLaps && recent.every((entry, index) => entry === recent[index % length]);
    });
  }
}
