import type { pageCalls } from '../../agent/contract/calls/page.ts';
import type { Profiles } from '../../agent/store/profiles.ts';
import { downloadActions } from '../downloads/actions.ts';
import type { Downloads } from '../downloads/downloads.ts';
import type { CertificateExceptions } from '../page/certificates.ts';
import type { FindInPage } from '../page/find.ts';
import type { SecurityKeys } from '../page/security-keys.ts';
import type { PageStates } from '../page/states.ts';
import type { SiteZoom } from '../page/zoom.ts';
import type { SiteChoices } from '../tabs/site-choices.ts';
import type { Tabs } from '../tabs/tabs.ts';
import type { HandlersFor } from '../window/ipc.ts';

interface Options {
  tabs: Tabs;
  states: PageStates;
  find: FindInPage;
  zoom: SiteZoom;
  certificates: CertificateExceptions;
  securityKeys: SecurityKeys;
  siteChoices: SiteChoices;
  profiles: Profiles;
  downloads: Downloads;
}

export function pageHandlers(options: Options): HandlersFor<typeof pageCalls> {
  const { tabs, states, find, zoom, certificates, siteChoices, profiles, downloads } = options;
  const { list, folder } = downloads;
  const actions = downloadActions(downloads);
  return {
    'page.states': () => states.all(),
    'page.reply': ({ form, ...reply }) => states.reply(form, reply),
    'page.find': ({ tab, text, step }) =>
      text ? find.search(tabs.find(tab), text, step) : find.stop(tab, 'clearSelection'),
    'page.endFind': ({ tab }) => {
      find.stop(tab, 'keepSelection');
      tabs.views.focusPage();
    },
    'page.dismissKey': ({ tab }) => options.securityKeys.dismiss(tabs.find(tab)),
    'page.askToProceed': ({ tab }) => certificates.askToProceed(tabs.find(tab)),
    'page.unresponsive': ({ tab: id, choice }) => {
      const tab = tabs.find(id);
      if (choice === 'end' && states.of(tab).unresponsive) tab.contents.forcefullyCrashRenderer();
      states.set(tab, { unresponsive: undefined });
    },
    'sites.list': () =>
      siteChoices.stored().map((choice) => ({ ...choice, profileName: profiles.withKey(choice.profile)?.name ?? '' })),
    'sites.forget': ({ profile, site, name }) => {
      siteChoices.forget(profile, site, name);
      zoom.applyAll();
    },

    'downloads.list': () => list.all(),
    'downloads.act': async ({ download, action }) => void (await actions[action](list.get(download))),
    'downloads.clear': () => list.remove(() => true),
    'downloads.place': () => ({ folder: folder.path, ask: folder.alwaysAsks }),
    'downloads.setAsk': (change) => folder.change(change),
    'downloads.chooseFolder': () => folder.choose(),
  };
}
