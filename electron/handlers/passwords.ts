import { clipboard } from 'electron';
import { folded } from '../../agent/base/text.ts';
import type { passwordCalls } from '../../agent/contract/calls/passwords.ts';
import { type Login, loginOrigin, shortOrigin } from '../../agent/contract/passwords.ts';
import { profileKey } from '../../agent/contract/profiles.ts';
import { generatePassword } from '../../agent/passwords/generate.ts';
import { deleteAddress, putAddress, savedAddresses } from '../../agent/store/postal-addresses.ts';
import type { Store } from '../../agent/store/store.ts';
import type { PageStates } from '../page/states.ts';
import { TabAutofill } from '../passwords/tab-autofill.ts';
import type { Tab } from '../tabs/tab.ts';
import type { Tabs } from '../tabs/tabs.ts';
import type { HandlersFor, Ipc } from '../window/ipc.ts';
import { windows } from '../window/windows.ts';

const sortKey = ({ origin, user }: Login): string => `${origin.replace(/^https?:\/\/(?:www\.)?/, '')} ${user}`;

/** Also gives each of the window's tabs its autofill. */
export function passwordHandlers(
  tabs: Tabs,
  store: Store,
  states: PageStates,
  ipc: Ipc,
): HandlersFor<typeof passwordCalls> {
  const { passwords, profiles, settings } = store;
  const autofills = new WeakMap<Tab, TabAutofill>();
  tabs.on('added', (tab) => autofills.set(tab, new TabAutofill(tab, store, states, (work) => ipc.reportFailure(work))));
  // A `belay` command may have imported some in the meantime.
  windows.on('focus', () => ipc.reportFailure(changed));

  function autofillOf(id: string): TabAutofill {
    const tab = tabs.find(id);
    const autofill = autofills.get(tab);
    if (!autofill || tabs.sameOrigin.isOffIn(tab.profile))
      throw new Error('The same-origin policy is off in this tab, so Belay fills nothing in it.');
    return autofill;
  }

  function keyOf(name: string): string {
    const profile = profiles.find(name);
    if (!profile) throw new Error(`There is no profile named "${name}".`);
    return profileKey(profile);
  }

  function changed(): void {
    for (const tab of tabs.awake) autofills.get(tab)?.refresh();
    ipc.push({ type: 'passwords' });
  }

  function answered(): void {
    changed();
    // A key in a page that the agent is using would take it over.
    if (tabs.active?.activity !== 'driving') tabs.views.focusPage();
  }

  const withDialog =
    (name: 'importFromFile' | 'exportToFile' | 'deleteAll') =>
    async ({ profile }: { profile: string }): Promise<string> =>
      (await import('../passwords/files.ts'))[name](passwords, keyOf(profile)).finally(changed);

  return {
    'autofill.use': async ({ tab, choice }) => {
      await autofillOf(tab).use(choice);
      tabs.views.focusPage();
    },
    'autofill.accounts': ({ tab }) => autofillOf(tab).accounts(),
    'autofill.signIn': ({ tab, choice }) => autofillOf(tab).signIn(choice),
    'autofill.answer': ({ tab, offer, answer }) => {
      autofills.get(tabs.find(tab))?.offers.answer(offer, answer);
      answered();
    },

    'passwords.list': ({ profile, query, limit }) => {
      const [all, wanted] = [passwords.of(keyOf(profile)), folded(query).split(/\s+/)];
      const matching = all
        .filter(({ origin, user, name }) => wanted.every((word) => folded(`${origin} ${user} ${name}`).includes(word)))
        .map((login) => ({ login, key: folded(sortKey(login)) }))
        .sort((one, other) => (one.key < other.key ? -1 : 1));
      return {
        logins: matching.slice(0, limit).map(({ login: { id, origin, user, name } }) => ({ id, origin, user, name })),
        matching: matching.length,
        total: all.length,
        neverSaved: passwords.neverSaved(keyOf(profile)),
      };
    },
    'passwords.reveal': ({ id }) => passwords.get(id),
    'passwords.copy': async ({ id }) => {
      await clipboard.writeText(passwords.get(id).password);
      return true as const;
    },
    'passwords.put': ({ profile, id, address, user, password, note }) => {
      const origin = loginOrigin(address);
      if (!origin) throw new Error('Write the site as a web address, such as example.com.');
      if (!password) throw new Error('Enter a password, or have one generated.');
      const old = id === undefined ? undefined : passwords.get(id);
      const isSame = (login?: Login): boolean => login?.origin === origin && login.user === user;
      passwords.change(keyOf(profile), (saved) => {
        if (!isSame(old) && saved.some(isSame))
          throw new Error(`That user name has a password for ${shortOrigin(origin)} already. Edit that one.`);
        return { add: [{ origin, user, password, note, name: old?.name ?? '' }], remove: old && [old.id] };
      });
      changed();
    },
    'passwords.delete': ({ id }) => {
      passwords.change(passwords.get(id).profile, () => ({ remove: [id] }));
      changed();
    },
    'passwords.offerAgain': ({ profile, origin }) => {
      passwords.setNeverSaved(keyOf(profile), origin, false);
      changed();
    },
    'passwords.generate': () => generatePassword(),
    'passwords.import': withDialog('importFromFile'),
    'passwords.export': withDialog('exportToFile'),
    'passwords.deleteAll': withDialog('deleteAll'),

    'addresses.list': () => settings.read(savedAddresses),
    'addresses.put': ({ id, ...address }) => {
      putAddress(settings, address, id);
      changed();
    },
    'addresses.delete': ({ id }) => {
      deleteAddress(settings, id);
      changed();
    },
    'addresses.export': async () =>
      (await import('../passwords/files.ts')).exportAddresses(settings.read(savedAddresses)),
    'addresses.answer': ({ tab, offer, saves }) => {
      autofills.get(tabs.find(tab))?.addressOffers.answer(offer, saves);
      answered();
    },
  };
}
