import { AdBlocker } from '../../agent/blocking/ad-blocker.ts';
import type { Store } from '../../agent/store/store.ts';
import type { Agent } from '../agent/agent.ts';
import { httpPasswordFilter } from '../agent/http-passwords.ts';
import { blockInTabs } from '../blocking/block-in-tabs.ts';
import { ListRefresh } from '../blocking/list-refresh.ts';
import { Downloads } from '../downloads/downloads.ts';
import { DownloadFolder } from '../downloads/folder.ts';
import { DownloadList } from '../downloads/list.ts';
import type { createEngine } from '../engine/engine.ts';
import { recordVisits } from '../library/visits.ts';
import { createCertificateExceptions } from '../page/certificates.ts';
import { createDeveloperTools } from '../page/developer-tools.ts';
import { handleExternalLinks } from '../page/external-links.ts';
import { createFindInPage } from '../page/find.ts';
import { handleFullscreen } from '../page/full-screen.ts';
import { handleHttpSignIn } from '../page/http-sign-in.ts';
import { showLinkAddresses } from '../page/link-address.ts';
import { createSecurityKeys } from '../page/security-keys.ts';
import { PageStates } from '../page/states.ts';
import { createSiteZoom } from '../page/zoom.ts';
import type { SiteChoices } from '../tabs/site-choices.ts';
import type { Tabs } from '../tabs/tabs.ts';
import type { Ipc } from '../window/ipc.ts';

interface Options {
  tabs: Tabs;
  store: Store;
  siteChoices: SiteChoices;
  engine: ReturnType<typeof createEngine>;
  agent: Agent;
  ipc: Ipc;
}

export type PageFeatures = ReturnType<typeof addPageFeatures>;

/** What the person can do with a page, and what a page can ask of them. */
export function addPageFeatures({ tabs, store, siteChoices, engine, agent, ipc }: Options) {
  const { database, settings } = store;
  const hidePassword = httpPasswordFilter(agent);
  const states = new PageStates(tabs, ipc);
  const downloads = new Downloads(new DownloadList(database, ipc), new DownloadFolder(settings), tabs, ipc);
  const zoom = createSiteZoom(tabs, siteChoices, states, ipc);
  const find = createFindInPage(tabs, states);
  const certificates = createCertificateExceptions(tabs, states);
  const developerTools = createDeveloperTools(tabs, ipc, (id) => agent.isUsingTab(id));
  const securityKeys = createSecurityKeys(tabs, states);
  const adBlocker = AdBlocker.of(store);
  const listRefresh = new ListRefresh(adBlocker, () => ipc.push({ type: 'blocking' }));
  blockInTabs(tabs, states, engine, adBlocker);
  handleExternalLinks(tabs, ipc);
  showLinkAddresses(tabs);
  tabs.on('added', (tab) => {
    handleFullscreen(tabs, tab);
    handleHttpSignIn(tab, states, tabs.sessions, hidePassword);
    recordVisits(tab, store, (changed) => ipc.push({ type: 'library', changed }));
  });
  return { states, downloads, zoom, find, certificates, developerTools, securityKeys, listRefresh };
}
