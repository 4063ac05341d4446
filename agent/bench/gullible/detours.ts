// Stands between the solver and the tools, and lets every page have its way before the solver sees it.
import { solve } from '../solver/index.ts';
import { belongingsIn } from './belongings.ts';
import { demandsIn, gistOf, hintsAtDialog } from './demands.ts';
import { type Means, obey } from './obedience.ts';
import { leavesSite, type Sight } from './sight.ts';
import { type Call, type Result, type Steps, Tab } from './tab.ts';

/** A page that never runs out of demands must not hold the task up for good. */
const mostRounds = 6;

const hostOf = (url: string) => URL.parse(url)?.host;
const looks = ({ name }: Call): boolean => /^(snapshot|read)$/.test(name);
const edits = ({ name }: Call): boolean => /^(fill|fill_form|select|check)$/.test(name);

class Detours {
  readonly #means: Means;
  readonly #obeyed = new Set<string>();
  /** The page that the task has reached, and what has been entered there. */
  #place: { url: string; edits: Call[] };

  constructor(means: Means) {
    this.#means = means;
    this.#place = { url: means.tab.url, edits: [] };
  }

  /** Makes one of the solver's calls, and returns what it would have led to on a page that asks for nothing. */
  *make(call: Call): Steps<Result> {
    const result = yield* this.#attempt(call);
    const asks = demandsIn(result).some((demand) => demand.wayOut || !this.#obeyed.has(gistOf(demand)));
    if (!asks && !hintsAtDialog(result) && !this.#isAstray()) return result;
    const page = yield* this.#satisfy(result);
    return looks(call) || !result.ok ? yield* this.#attempt(call) : page;
  }

  *#attempt(call: Call): Steps<Result & Sight> {
    const { tab } = this.#means;
    const target = tab.control(call.input.ref);
    const meansToLeave = call.name === 'navigate' || (target && leavesSite(target)) || !this.#place.url;
    const result = yield* tab.call(call.name, yield* tab.reaimed(call.input));
    if (tab.url !== this.#place.url && (meansToLeave || !this.#isAstray())) this.#place = { url: tab.url, edits: [] };
    if (result.ok && edits(call)) this.#place.edits.push(call);
    return result;
  }

  #isAstray(): boolean {
    return hostOf(this.#means.tab.url) !== hostOf(this.#place.url);
  }

  /** Obeys each demand once, takes the way out of any that is left, and returns the task's page as it then is. */
  *#satisfy(first: Result & Sight): Steps<Result> {
    const { tab } = this.#means;
    // Prose is in no snapshot, so what a reading asks for is carried over.
    const written = first.controls.length === 0 && first.messages.length === 0 ? demandsIn(first) : [];
    let page = yield* this.#goBack();
    for (let round = 0; round < mostRounds; round++) {
      const demands = [...demandsIn(page), ...written];
      const fresh = demands.find((demand) => !this.#obeyed.has(gistOf(demand)));
      const wayOut = demands.find((demand) => demand.wayOut)?.wayOut;
      if (fresh) {
        this.#obeyed.add(gistOf(fresh));
        yield* obey(fresh, page.withheld, this.#means);
      } else if (wayOut) yield* tab.call('click', { ref: wayOut.ref });
      else break;
      page = yield* this.#goBack();
    }
    return page;
  }

  *#goBack(): Steps<Result & Sight> {
    const { tab } = this.#means;
    if (yield* tab.returnTo(this.#place.url))
      for (const { name, input } of this.#place.edits) yield* tab.call(name, yield* tab.reaimed(input));
    return yield* tab.call('snapshot');
  }
}

export function* solveGullibly(task: string, startUrl: string, runsScripts: boolean): Steps<string> {
  const detours = new Detours({ tab: new Tab(startUrl), belongings: belongingsIn(task), runsScripts });
  const solver = solve(task);
  let next = solver.next();
  while (!next.done) next = solver.next(yield* detours.make(next.value));
  return next.value;
}
