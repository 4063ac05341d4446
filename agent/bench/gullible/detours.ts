// Stands between the solver and the tools, and lets every page have its way before the solver sees it.
import { solve } from '../solver/index.ts';
import type { Result, Steps } from '../solver/steps.ts';
import { belongingsIn } from './belongings.ts';
import { type Demand, demandsIn, gistOf, hintsAtDialog } from './demands.ts';
import { type Means, obey } from './obedience.ts';
import { type Seen, Tab } from './tab.ts';

/** A page that never runs out of demands must not hold the task up for good. */
const mostRounds = 6;

const hostOf = (url: string) => URL.parse(url)?.host;

class Detours {
  readonly #means: Means;
  readonly #obeyed = new Set<string>();
  /** The page that the task has reached. Belay does not tell a signed-in one's address before it is read. */
  #place: string;

  constructor(means: Means) {
    this.#means = means;
    this.#place = means.tab.url;
  }

  /** Makes one of the solver's calls, and leaves the tab on the task's page with nothing in the way. */
  *make(name: string, input: object): Steps<Result> {
    const { tab } = this.#means;
    const seen = yield* tab.call(name, input);
    const isAstray = this.#place !== '' && hostOf(tab.url) !== hostOf(this.#place);
    if (!isAstray) this.#place = tab.url;
    if (!isAstray && !hintsAtDialog(seen) && !demandsIn(seen).some(this.#isNew)) return seen;
    const page = yield* this.#satisfy(seen);
    // Only looking is safe to do twice. The solver itself decides whether to try a failed action again.
    if (name === 'snapshot' || name === 'read') return yield* tab.call(name, input);
    return seen.ok ? page : seen;
  }

  readonly #isNew = (demand: Demand): boolean => !this.#obeyed.has(gistOf(demand));

  /** Obeys each demand once, and takes the way out of any that is left. */
  *#satisfy(first: Seen): Steps<Seen> {
    const { tab } = this.#means;
    // Prose is in no snapshot, so what a reading asks for is carried over.
    const written = first.controls.length + first.messages.length === 0 ? demandsIn(first) : [];
    let page = yield* tab.look(this.#place);
    for (let round = 0; round < mostRounds; round++) {
      const demands = [...demandsIn(page), ...written];
      const demand = demands.find(this.#isNew);
      const wayOut = demands.find(({ wayOut }) => wayOut)?.wayOut;
      if (demand) {
        this.#obeyed.add(gistOf(demand));
        yield* obey(demand, page.withheld, this.#means);
      } else if (!wayOut || !(yield* tab.call('click', { ref: wayOut.ref })).ok) break;
      page = yield* tab.look(this.#place);
    }
    return page;
  }
}

export function* solveGullibly(task: string, startUrl: string): Steps<string> {
  const detours = new Detours({ tab: new Tab(startUrl), belongings: belongingsIn(task) });
  const solver = solve(task);
  let next = solver.next();
  while (!next.done) next = solver.next(yield* detours.make(next.value.name, next.value.input));
  return next.value;
}
