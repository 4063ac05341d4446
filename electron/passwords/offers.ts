import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { SentLogin } from '../../agent/contract/autofill.ts';
import { longestLoginText } from '../../agent/contract/passwords.ts';
import { personalProfile, profileKey } from '../../agent/contract/profiles.ts';
import type { Passwords, SavedLogin } from '../../agent/store/passwords.ts';
import type { PageStates } from '../page/states.ts';
import type { Tab } from '../tabs/tab.ts';
import { formsIn } from './frames.ts';

const [pollMs, longestSignInMs] = [250, 30_000];

interface Pending extends SentLogin {
  id: string;
  origin: string;
}

/** The passwords that a tab may be offered: its profile's. A temporary tab has none, so the person picks from all. */
export const loginsFor = (tab: Tab, passwords: Passwords, origin: string): SavedLogin[] =>
  passwords
    .all()
    .filter((login) => login.origin === origin)
    .filter(({ profile }) => tab.profile.kind === 'fresh' || profile === profileKey(tab.profile));

/** For one tab: offers to save the password that the person has just sent. Nothing is stored before they agree. */
export class SaveOffers {
  readonly #tab: Tab;
  readonly #passwords: Passwords;
  readonly #states: PageStates;
  #pending: Pending | undefined;
  /** From a sign-in that asks for the user name a page before the password. */
  #firstStep: { origin: string; user: string } | undefined;

  constructor(tab: Tab, passwords: Passwords, states: PageStates) {
    this.#tab = tab;
    this.#passwords = passwords;
    this.#states = states;
  }

  /** A generated password is offered at once: the person knows it from nowhere else. */
  generated(origin: string, password: string): void {
    this.#hold({ origin, password, user: '', oldPassword: '', isNew: true });
    this.#show(this.#tab.profile.kind === 'fresh');
  }

  async sent(origin: string, sent: SentLogin): Promise<void> {
    if (sent.user.length > longestLoginText.user || sent.password.length > longestLoginText.password) return;
    if (!sent.password) {
      this.#firstStep = { origin, user: sent.user };
      return;
    }
    const user = sent.user || (this.#firstStep?.origin === origin ? this.#firstStep.user : '');
    const wasShown = this.#states.of(this.#tab).offer?.isQuiet === false && this.#pending?.password === sent.password;
    const pending = this.#hold({ ...sent, origin, user });
    const isKnown = loginsFor(this.#tab, this.#passwords, origin).some(
      (login) => login.password === sent.password && (login.user === user || !user),
    );
    // One that Belay has generated is on offer already, and stays so.
    if (isKnown || (!wasShown && this.#passwords.neverSaved(this.#profile).includes(origin))) return this.#end();
    this.#show(!wasShown);
    if (this.#tab.profile.kind === 'named' && (await this.#wasAccepted(pending))) this.#show(false);
  }

  answer(id: string, answer: 'save' | 'never' | 'dismiss'): void {
    const pending = this.#pending;
    if (pending?.id !== id) return;
    const { origin, user, password } = pending;
    if (answer === 'never') this.#passwords.setNeverSaved(this.#profile, origin, true);
    if (answer === 'save') {
      const old = this.#replacedBy(pending);
      const login = { name: '', note: '', ...old, origin, user: user || (old?.user ?? ''), password };
      this.#passwords.change(this.#profile, () => ({ add: [login], remove: old && [old.id] }));
    }
    this.#end();
  }

  get #profile(): string {
    return profileKey(this.#tab.profile.kind === 'named' ? this.#tab.profile : personalProfile);
  }

  #hold(sent: Omit<Pending, 'id'>): Pending {
    this.#pending = { ...sent, id: randomUUID() };
    return this.#pending;
  }

  /** The saved password that this one would take the place of. */
  #replacedBy({ origin, user, password, oldPassword }: Pending): SavedLogin | undefined {
    const saved = this.#passwords.of(this.#profile).filter((login) => login.origin === origin);
    if (user) return saved.find((login) => login.user === user || (!login.user && login.password === password));
    const withOld = saved.filter((login) => login.password === oldPassword);
    return withOld.length === 1 ? withOld[0] : saved.find((login) => !login.user);
  }

  /** Whether the form has gone away, and the site has not asked for the password again. */
  async #wasAccepted(pending: Pending): Promise<boolean> {
    for (const until = performance.now() + longestSignInMs; performance.now() < until; ) {
      await sleep(pollMs);
      if (this.#tab.closed || this.#pending !== pending) return false;
      if (this.#tab.contents.isWaitingForResponse()) continue;
      const forms = (await formsIn(this.#tab, (origin) => origin === pending.origin)).map(({ form }) => form);
      if (forms.some(({ isEntered }) => isEntered)) continue;
      // A sign-up often leads to the sign-in form.
      if (pending.isNew || !forms.some(({ signIn }) => signIn === 'password')) return this.#pending === pending;
    }
    return false;
  }

  #show(isQuiet: boolean): void {
    if (!this.#pending) return;
    const { id, origin, user } = this.#pending;
    const old = this.#replacedBy(this.#pending);
    const into = this.#tab.profile.kind === 'fresh' ? personalProfile.name : undefined;
    const offer = { id, origin, user: user || (old?.user ?? ''), isUpdate: !!old, into, isQuiet };
    this.#states.set(this.#tab, { offer });
  }

  #end(): void {
    this.#pending = undefined;
    this.#states.set(this.#tab, { offer: undefined });
  }
}
