import { setTimeout as sleep } from 'node:timers/promises';
import type { FillableForm, SentLogin } from '../../agent/contract/autofill.ts';
import type { AutofillChoice } from '../../agent/contract/calls/passwords.ts';
import { hasDetails } from '../../agent/contract/details.ts';
import { addressLine, type SavedAddress } from '../../agent/contract/postal-addresses.ts';
import { siteOf } from '../../agent/gate/sites.ts';
import { generatePassword } from '../../agent/passwords/generate.ts';
import { readAbout } from '../../agent/store/about.ts';
import type { SavedLogin } from '../../agent/store/passwords.ts';
import { savedAddresses } from '../../agent/store/postal-addresses.ts';
import type { Store } from '../../agent/store/store.ts';
import type { PageStates } from '../page/states.ts';
import type { Tab } from '../tabs/tab.ts';
import { AddressOffers } from './address-offers.ts';
import { askFrame, type FormAt, formsIn, frameAt, isStillAt } from './frames.ts';
import { loginsFor, SaveOffers } from './offers.ts';

const [pollMs, longestStepMs] = [200, 8000];
const formIsGone = 'That form is no longer there, so Belay filled nothing.';

interface Choice extends AutofillChoice {
  at: FormAt;
  login?: SavedLogin;
  address?: SavedAddress;
}

const listed = ({ id, kind, origin, user, from, line }: Choice): AutofillChoice => ({
  id,
  kind,
  origin,
  user,
  from,
  line,
});

/**
 * Autofill in one tab. A page only tells which form it has. Filling starts from Belay's own window, which neither a page
 * nor the agent's input can reach.
 */
export class TabAutofill {
  readonly offers: SaveOffers;
  readonly addressOffers: AddressOffers;
  readonly #tab: Tab;
  readonly #store: Store;
  readonly #states: PageStates;
  /** The form that the person was last at. */
  #current: FormAt | undefined;

  constructor(tab: Tab, store: Store, states: PageStates, reportFailure: (work: () => unknown) => unknown) {
    this.#tab = tab;
    this.#store = store;
    this.#states = states;
    this.offers = new SaveOffers(tab, store.passwords, states);
    this.addressOffers = new AddressOffers(tab, store, states);
    const { contents } = tab;
    contents.ipc.on('belay:form', ({ senderFrame }, form: FillableForm) => {
      const at = frameAt(senderFrame);
      if (at) reportFailure(() => this.#noteForm({ ...at, form }));
    });
    contents.ipc.on('belay:login-sent', ({ senderFrame }, sent: SentLogin) => {
      const at = frameAt(senderFrame);
      // What the agent sends, as from the vault, is not the person's to save.
      if (at && tab.activity !== 'driving') reportFailure(() => this.offers.sent(at.origin, sent));
    });
    contents.ipc.on('belay:address-sent', (_event, sent) => reportFailure(() => this.addressOffers.sent(sent)));
    contents.on('did-navigate', () => this.#setForm(undefined));
    contents.on('did-navigate-in-page', () => reportFailure(() => this.#lookAgain()));
    contents.on('did-frame-navigate', () => this.#current && !isStillAt(this.#current) && this.#setForm(undefined));
  }

  /** For when the saved passwords have changed. */
  refresh(): void {
    const choices = this.#current ? this.#choicesAt(this.#current).map(listed) : [];
    this.#states.set(this.#tab, { autofill: choices.length > 0 ? choices : undefined });
  }

  async use(id: string): Promise<void> {
    const choice = this.#current && this.#choicesAt(this.#current).find((other) => other.id === id);
    if (!choice || !(await this.#fill(choice))) {
      await this.#lookAgain();
      if (choice?.address) throw new Error('That address has nothing more for this form.');
      throw new Error(choice?.kind === 'address' ? 'Your details have nothing more for this form.' : formIsGone);
    }
  }

  async accounts(): Promise<AutofillChoice[]> {
    return (await this.#accounts()).map(listed);
  }

  /** Goes through a sign-in of one or two steps. True if the page then asks for no password or code. */
  async signIn(id: string): Promise<boolean> {
    let choice = (await this.#accounts()).find((other) => other.id === id);
    while (choice) {
      const { at }: Choice = choice;
      if (!(await this.#fill(choice))) break;
      if (!(await askFrame(at, 'submit'))) return false;
      const next = await this.#nextStep(at);
      if (at.form.signIn === 'password') return next?.every(({ form }) => !form.signIn && !form.asksForCode) ?? false;
      const second = next?.find(({ origin, form }) => origin === at.origin && form.signIn === 'password');
      if (!second) return false;
      choice = { ...choice, at: second };
    }
    throw new Error(formIsGone);
  }

  /** The page's forms, once the site has answered the one that was sent. Nothing, if it takes too long. */
  async #nextStep({ origin, form: sent }: FormAt): Promise<FormAt[] | undefined> {
    const isAnswered = (forms: FormAt[]): boolean =>
      sent.signIn === 'user'
        ? forms.some(({ form }) => form.signIn === 'password') || !forms.some((at) => at.origin === origin)
        : !forms.some(({ form }) => form.isEntered);
    // Twice in a row, since a page may show nothing for a moment between two steps.
    let inRow = 0;
    for (const until = performance.now() + longestStepMs; performance.now() < until; ) {
      await sleep(pollMs);
      if (this.#tab.closed) return undefined;
      const forms = this.#tab.contents.isLoadingMainFrame() ? undefined : await this.#ownForms();
      inRow = forms && isAnswered(forms) ? inRow + 1 : 0;
      if (inRow === 2) return forms;
    }
    return undefined;
  }

  /** Not those in other sites' frames: the person is told only which site the page is of. */
  #ownForms(): Promise<FormAt[]> {
    const site = siteOf(this.#tab.contents.getURL());
    return formsIn(this.#tab, (origin) => siteOf(origin) === site);
  }

  async #accounts(): Promise<Choice[]> {
    const forms = await this.#ownForms();
    const choices = forms.map((at) => this.#choicesAt(at).filter(({ kind }) => kind === 'login'));
    return choices.find(({ length }) => length > 0) ?? [];
  }

  #choicesAt(at: FormAt): Choice[] {
    const { frame, origin, form } = at;
    if (!isStillAt(at)) return [];
    const choice = (kind: Choice['kind'], login?: SavedLogin, address?: SavedAddress): Choice => ({
      id: [frame.frameTreeNodeId, origin, login?.id ?? address?.id ?? kind].join(' '),
      kind,
      origin,
      at,
      login,
      address,
      line: address && addressLine(address),
      user: login?.user,
      from: login && this.#tab.profile.kind === 'fresh' ? this.#store.profiles.withKey(login.profile)?.name : undefined,
    });
    const logins = form.signIn ? loginsFor(this.#tab, this.#store.passwords, origin) : [];
    const addresses = form.address ? this.#store.settings.read(savedAddresses) : [];
    return [
      ...logins.toReversed().map((login) => choice('login', login)),
      ...(form.newPassword ? [choice('generate')] : []),
      ...(form.address && hasDetails(readAbout(this.#store)) ? [choice('address')] : []),
      ...addresses.map((address) => choice('savedAddress', undefined, address)),
    ];
  }

  async #fill({ kind, at, login, address }: Choice): Promise<boolean | undefined> {
    // As with a key in the page, a task that has the tab pauses, and counts it as signed in from now on.
    this.#tab.guard?.touched();
    if (login) return askFrame(at, 'fillLogin', { user: login.user, password: login.password });
    if (address) return askFrame(at, 'fillAddress', { ...address, extras: [] });
    if (kind === 'address') {
      const { instructions: _, ...details } = readAbout(this.#store);
      return askFrame(at, 'fillAddress', details);
    }
    const password = generatePassword(at.form.newPassword);
    const isFilled = await askFrame(at, 'fillNewPassword', password);
    if (isFilled) this.offers.generated(at.origin, password);
    return isFilled;
  }

  /** A frame that loads later, such as an advert's, does not take the place of the form that the person is at. */
  #noteForm(at: FormAt): void {
    const isTaken = this.#current && this.#current.frame !== at.frame && this.#choicesAt(this.#current).length > 0;
    if (!isTaken || at.frame === this.#tab.contents.focusedFrame) this.#setForm(at);
  }

  async #lookAgain(): Promise<void> {
    const at = this.#current;
    const form = at && (await askFrame(at, 'form'));
    if (at === this.#current) this.#setForm(at && form && { ...at, form });
  }

  #setForm(at: FormAt | undefined): void {
    this.#current = at;
    this.refresh();
  }
}
