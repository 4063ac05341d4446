import { setTimeout as sleep } from 'node:timers/promises';
import type { HeldRequest } from '../../browser/port.ts';
import { type ProfileRef, profileKey, sameProfile } from '../../contract/profiles.ts';
import type { MessageTrigger } from '../../contract/wire.ts';
import { addressKey } from '../../gate/claim.ts';
import type { ActionScope } from '../action-scope.ts';

const afterSettlingMs = 2000;
/** A page's "Undo" puts its write off for a few seconds. A run waits this long for it, and a yes lasts for a minute. */
const longestUndoMs = 11_000;
const yesLastsMs = 60_000;
/** How long after its time a timer may have run and sent something. */
const timerSlackMs = 300;

/** The action that a message is the doing of. `isLate`: through a callback that ran after the action was over. */
export interface Attributed {
  scope: ActionScope;
  isLate: boolean;
}

interface Entry {
  scope: ActionScope;
  /** Until when a message that tells no other cause counts as this action's. */
  until: number;
}

/** Says which action set a message off. */
export class Attribution {
  /** The latest action in each profile, by the profile's key. */
  readonly #latest = new Map<string, Entry>();
  /** Those of the last minute, by the number that their timers carry. */
  readonly #byId = new Map<number, Entry>();
  readonly #scripted = new Map<string, (() => boolean)[]>();

  /** Returns the function to call once the page has settled. */
  begin(scope: ActionScope, profile: ProfileRef): () => void {
    const entry = { scope, until: Number.POSITIVE_INFINITY };
    const previous = this.#latest.get(profileKey(profile));
    for (const [id, { until }] of this.#byId) if (until + yesLastsMs < performance.now()) this.#byId.delete(id);
    this.#byId.set(scope.id, entry);
    // A script that its own confirm box has stopped goes on as the click's, but it is the answer that has the yes.
    if (previous && scope.action.accepts !== undefined) this.#byId.set(previous.scope.id, entry);
    this.#latest.set(profileKey(profile), entry);
    return () => {
      entry.until = performance.now() + afterSettlingMs;
    };
  }

  /** A load that Belay begins outside any action is not the doing of the one before it. */
  endEarlier(scope: ActionScope, profile: ProfileRef): void {
    const latest = this.#latest.get(profileKey(profile));
    if (latest && latest.scope !== scope && !latest.scope.isOpen) this.#latest.delete(profileKey(profile));
  }

  /** For an action that leaves a script behind. While that `lasts`, nothing in the profile is a page's own doing. */
  noteScript(profile: ProfileRef, lasts: () => boolean): void {
    const others = this.#scripted.get(profileKey(profile)) ?? [];
    this.#scripted.set(profileKey(profile), [lasts, ...others.filter((other) => other())]);
  }

  hasScript(profile: ProfileRef): boolean {
    return !!this.#scripted.get(profileKey(profile))?.some((lasts) => lasts());
  }

  /** Whether a control such as "Delete" has been pressed there, whose question waits for its request. */
  awaitsQuestion(profile: ProfileRef): boolean {
    const isWaiting = ({ scope, until }: Entry): boolean =>
      scope.awaitsQuestion &&
      until + yesLastsMs > performance.now() &&
      !!scope.target &&
      sameProfile(scope.target.profile, profile);
    return this.#byId.values().some(isWaiting);
  }

  lastAction(profile: ProfileRef): ActionScope | undefined {
    return this.#latest.get(profileKey(profile))?.scope;
  }

  /** The one under way, or one that settled within 2 s. A cancelled action was not waited for, so it lasts until the next. */
  recentAction(profile: ProfileRef): ActionScope | undefined {
    const latest = this.#latest.get(profileKey(profile));
    return latest && (latest.until > performance.now() || latest.scope.isAbandoned) ? latest.scope : undefined;
  }

  /** `recent` is the recent action at the moment when the message was held. */
  causeOf(
    recent: ActionScope | undefined,
    trigger: MessageTrigger | undefined,
    request: HeldRequest,
    profile: ProfileRef,
  ): Attributed | undefined {
    const delayed = trigger ? undefined : this.#ownerOfLoad(recent, request, profile);
    if (delayed) return { scope: delayed, isLate: true };
    if (trigger?.by === 'closing') return undefined;
    // Nothing tells a script of the agent's from one of the page's timers.
    if (trigger?.by !== 'callback' || (recent?.runsScript && trigger.action === undefined))
      return recent && { scope: recent, isLate: false };
    const entry = this.#byId.get(trigger.action ?? 0);
    if (!entry || entry.until + yesLastsMs < performance.now()) return undefined;
    return { scope: entry.scope, isLate: entry.scope !== recent };
  }

  /** A form or a link says nothing of what set it off, but an earlier press's timer may have run just now. */
  #ownerOfLoad(
    recent: ActionScope | undefined,
    { kind, url }: HeldRequest,
    profile: ProfileRef,
  ): ActionScope | undefined {
    const { control, opens } = recent?.action ?? {};
    const isRecents = [control?.url, control?.form?.action, opens?.url].some(
      (own) => own && addressKey(own) === addressKey(url),
    );
    if (isRecents || (kind !== 'page' && kind !== 'frame')) return undefined;
    const now = performance.now();
    const hasJustRun = (dueAt: number): boolean => dueAt - 50 < now && now < dueAt + timerSlackMs;
    return this.#byId
      .values()
      .map(({ scope }) => scope)
      .find(
        (scope) =>
          scope !== recent &&
          !!scope.target &&
          sameProfile(scope.target.profile, profile) &&
          scope.timersDueAt.some(hasJustRun),
      );
  }

  /** Once the person uses the page, what it sends later is theirs. */
  forgetLateWrites(): void {
    this.#scripted.clear();
    this.#byId.clear();
    for (const [profile, { until }] of this.#latest) if (until <= performance.now()) this.#latest.delete(profile);
  }

  /** Waits until what the actions on signed-in pages, or under a batch's yes, have set off has been sent or held. */
  async waitOut(signal?: AbortSignal): Promise<void> {
    const now = performance.now();
    const personal = [...this.#byId.values()].filter(
      ({ scope }) => scope.target?.isPersonal || scope.awaitsQuestion || scope.batch?.isCovered,
    );
    const ends = personal.flatMap(({ scope, until }) => [
      scope.target?.isPersonal ? Math.min(until, now + afterSettlingMs) : 0,
      ...(scope.hasWritten
        ? []
        : scope.timersDueAt.filter((at) => at < until + longestUndoMs).map((at) => at + timerSlackMs)),
    ]);
    const left = Math.max(0, ...ends) - now;
    if (left > 0) await sleep(left + 1, undefined, { signal }).catch(() => {});
  }
}
