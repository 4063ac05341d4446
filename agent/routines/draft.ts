import { newId } from '../base/id.ts';
import { quote } from '../base/text.ts';
import { UsageError } from '../base/usage-error.ts';
import type { RunEvent } from '../contract/events.ts';
import type { FailureCode } from '../contract/failure.ts';
import { ownChrome } from '../contract/profiles.ts';
import { permits } from '../gate/permissions.ts';
import { hostOf, siteOf, withoutPort } from '../gate/sites.ts';
import { Secrets } from '../secrets/secrets.ts';
import type { Routine, RoutineStep } from '../store/routine-state.ts';
import type { Store } from '../store/store.ts';
import { coreTools } from '../tools/table.ts';
import { type ConversationTurn, joinSteps, refuseMixedSignIns, turnsOf } from './turns.ts';

export const sitesOf = ({ urls, control }: RoutineStep): string[] =>
  [...urls, `http://${control?.host ?? ''}`].map(siteOf);
export const unique = (names: string[]): string[] => [...new Set(names)].filter(Boolean);

/** The window offers a watch or a schedule in place of this message. */
export class NothingToRepeat extends UsageError {
  constructor() {
    super(
      'This task has no steps to repeat: it only looked at pages, and a routine has no model to read them. To hear when a page changes, use `belay watch add NAME --url URL`. To have the model do the task again, use `belay schedule add NAME TASK --schedule WHEN`.',
    );
  }
}

export function secretsUsedIn(parts: unknown, secrets: Routine['secrets']): Routine['secrets'] {
  const written = JSON.stringify(parts);
  return secrets.filter(({ handle, value }) =>
    [handle, value, encodeURIComponent(value)].some((text) => written.includes(text)),
  );
}

function repeatableSteps(recorded: RoutineStep[]): RoutineStep[] {
  // A form that the person went on to finish is theirs in a replay too.
  const isHandedOver = (index: number): boolean =>
    recorded.slice(index).find(({ withheld }) => !withheld)?.name === 'stop';
  const lost = recorded.find(({ withheld }, index) => withheld && !isHandedOver(index));
  if (lost)
    throw new UsageError(
      `This task used a form with a password field on ${hostOf(lost.urls[0] ?? '')}. Belay keeps no steps from such a form, so a routine would leave them out.`,
    );
  const steps = recorded.filter(({ withheld }) => !withheld);
  if (steps.some(({ name, implied }) => implied === undefined && name !== 'stop')) return steps;
  throw new NothingToRepeat();
}

/** A call that ended in one of these may have done part of its work. */
const partWay: FailureCode[] = ['timeout', 'no_effect'];

/** Steps hold only what is done to a page, and an opt-in's tool may rest on more: a buffer, a file, an earlier yes. */
function refuseOptIns(events: RunEvent[]): void {
  const made = events.flatMap((event) =>
    event.type === 'result' && (!event.code || partWay.includes(event.code)) ? event.step : [],
  );
  for (const event of events)
    if (event.type === 'step' && made.includes(event.step) && !coreTools.some(({ name }) => name === event.tool))
      throw new UsageError(
        `This task used ${event.tool}, one of the extra abilities, which a routine cannot repeat. Save a task that does without it.`,
      );
}

/** The sites that a turn's message named. What a replayed routine was only allowed to open is not among them. */
function namedIn({ runs, routines }: Store, { run, routine, sites }: ConversationTurn['start']): string[] {
  if (routine === undefined) return sites;
  return routines.load(runs.load(run)?.state.routine?.id ?? '')?.routine.named ?? [];
}

/** The conversation cannot be a routine as a whole, but its last turn can. */
export class EarlierTurnInTheWay extends UsageError {
  readonly reason: string;

  constructor(reason: string) {
    super(`${reason} To save the last turn alone, add --last-turn.`);
    this.reason = reason;
  }
}

/**
 * A conversation up to a finished run as a routine, before the person has chosen anything. Throws, with the reason, if
 * it cannot be one.
 */
export function draftOf(store: Store, run: string, lastTurn = false): Routine {
  try {
    return routineOf(store, run, lastTurn);
  } catch (error) {
    if (lastTurn || !(error instanceof UsageError)) throw error;
    // This throws in its place, if the last turn is no routine either.
    routineOf(store, run, true);
    throw new EarlierTurnInTheWay(error.message);
  }
}

function routineOf(store: Store, run: string, lastTurn: boolean): Routine {
  const saved = store.runs.load(run);
  const conversation = saved && store.conversations.load(saved.conversation);
  if (!saved || !conversation) throw new UsageError(`There is no run ${quote(run)}. \`belay runs\` lists them.`);
  if (saved.status !== 'done')
    throw new UsageError(`Run ${run} is ${saved.status}. Only a run that is done can be saved as a routine.`);
  const events = store.conversations.events(conversation.id);
  const turns = turnsOf(store, events, run, lastTurn);
  for (const turn of turns) refuseOptIns(turn.events);
  const secrets = new Secrets(conversation.secrets, store.vault, conversation.masks);
  const steps = repeatableSteps(joinSteps(turns, (text) => secrets.mask(text)));
  const { grants, marks } = conversation.state;

  const starts = events.filter((event) => event.type === 'start');
  const sofar = starts.slice(0, starts.findIndex((start) => start.run === run) + 1);
  const visited = steps.flatMap(sitesOf);
  // A sign-on or a file server is only passed through. If turns are left out, it may have been for one of them.
  const passed =
    starts.length > turns.length
      ? []
      : grants.flatMap((grant) => (grant.kind === 'open' ? grant.site.replace(/:\*$/, '') : []));
  const sites = unique([...visited, ...passed.filter((site) => !visited.includes(withoutPort(site)))]);
  const named = unique(sofar.flatMap((start) => namedIn(store, start))).filter((site) =>
    [site, withoutPort(site)].some((name) => sites.includes(name)),
  );

  const profile = steps.find((step) => step.profile !== undefined)?.profile;
  if (profile === ownChrome.key)
    throw new UsageError('This task was in your own Chrome, and routines work only in Belay. Run it with a profile.');
  if (steps.some((step) => step.profile !== undefined && step.profile !== profile))
    throw new UsageError('This task used two of your profiles, and a routine has one. Save a task for each.');
  const signedIn = unique([
    ...steps.flatMap((step) => (step.profile === undefined ? [] : siteOf(step.urls[0] ?? ''))),
    ...sites
      .map(withoutPort)
      .filter((site) => profile !== undefined && permits(grants, { kind: 'sign-in', site, profile })),
  ]);

  const kept = new Set(steps);
  refuseMixedSignIns(
    turns.map((turn) => turn.steps.filter((step) => kept.has(step))),
    signedIn,
  );

  const task = turns.map(({ start }) => start.task).join('; then: ');
  const choices = { name: '', parameters: [], rows: {}, allowed: [] };
  return {
    ...choices,
    id: newId(),
    task,
    steps,
    profile,
    named,
    sites,
    signedIn,
    marks,
    secrets: secretsUsedIn([task, steps], conversation.secrets),
  };
}
