import { app, nativeTheme, type Rectangle, type WebContentsView } from 'electron';
import { UsageError } from '../../agent/base/usage-error.ts';
import { optInWarnings } from '../../agent/config/capabilities.ts';
import { ceilingOf } from '../../agent/config/effective.ts';
import { type Config, readConfig } from '../../agent/config/environment.ts';
import { userSettings } from '../../agent/config/user-settings.ts';
import { sameOriginAtStart } from '../../agent/config/web-security.ts';
import type { SettingChange } from '../../agent/contract/calls/settings.ts';
import { calls } from '../../agent/contract/ipc.ts';
import { personalProfile, profileKey } from '../../agent/contract/profiles.ts';
import { startOptIns } from '../../agent/opt-ins/modules.ts';
import { takeKeyNotice } from '../../agent/store/key-files.ts';
import { Store } from '../../agent/store/store.ts';
import { Agent } from '../agent/agent.ts';
import { listenForCommands } from '../agent/link.ts';
import { Models } from '../agent/models.ts';
import { runSchedules } from '../agent/schedules.ts';
import { HeldSelection } from '../agent/selection.ts';
import { takeStepPictures } from '../agent/step-pictures.ts';
import { createEngine } from '../engine/engine.ts';
import { blockingHandlers } from '../handlers/blocking.ts';
import { chatHandlers } from '../handlers/chat.ts';
import { clientHandlers } from '../handlers/clients.ts';
import { importHandlers } from '../handlers/import.ts';
import { libraryHandlers } from '../handlers/library.ts';
import { pageHandlers } from '../handlers/page.ts';
import { passwordHandlers } from '../handlers/passwords.ts';
import { profileHandlers } from '../handlers/profiles.ts';
import { routineHandlers } from '../handlers/routines.ts';
import { scheduleHandlers } from '../handlers/schedules.ts';
import { settingHandlers } from '../handlers/settings.ts';
import { storyHandlers } from '../handlers/story.ts';
import { tabHandlers } from '../handlers/tabs.ts';
import { updateHandlers } from '../handlers/updates.ts';
import { vaultHandlers } from '../handlers/vault.ts';
import { watchHandlers } from '../handlers/watches.ts';
import { createProfileData } from '../profiles/data.ts';
import { applyExtensions } from '../profiles/extensions.ts';
import { erasePrivateWindows } from '../profiles/private.ts';
import { copySignIns } from '../profiles/sign-in-copies.ts';
import { handleNavigationInput } from '../tabs/navigation-input.ts';
import { autosaveTabs, restoreTabs } from '../tabs/restore.ts';
import { SiteChoices } from '../tabs/site-choices.ts';
import type { WindowParts } from '../tabs/strips.ts';
import { Tabs } from '../tabs/tabs.ts';
import { askToLeaveAll } from '../tabs/unsaved-changes.ts';
import { closeWindow, hideLastWindow } from '../tabs/window-actions.ts';
import { pushTabChanges, syncWindowTitles } from '../tabs/window-updates.ts';
import { Updates } from '../updates/updates.ts';
import { icon, setAboutPanel } from '../window/about.ts';
import { lastPlaces } from '../window/bounds.ts';
import { handleClosing } from '../window/closing.ts';
import type { Ipc } from '../window/ipc.ts';
import { AppTray } from '../window/tray.ts';
import { openWindow } from '../window/window.ts';
import { rememberDialogTheme } from './dialog-theme.ts';
import { installMenus } from './menus.ts';
import { openRequestedAddresses } from './open-addresses.ts';
import type { OpenRequests } from './open-requests.ts';
import { addPageFeatures } from './page-features.ts';

interface StartOptions {
  home: string;
  openRequests: OpenRequests;
  uiView: WebContentsView;
  /** Makes the UI of a further window. */
  createUi(): { uiView: WebContentsView; loaded: Promise<void> };
  ipc: Ipc;
  /** The built `preload/page.ts`. */
  pagePreload: string;
}

/** Opens the store and the window, and puts the app together. This is the only place that knows every part. */
export async function start({ home, openRequests, uiView, createUi, ipc, pagePreload }: StartOptions): Promise<void> {
  const environment = readConfig(process.env);
  const store = new Store(home);
  const { settings, profiles, database } = store;
  const capabilities = ceilingOf(environment, settings.read(userSettings));
  await startOptIns({ ...environment, capabilities }).catch((error) => {
    // Only Settings can undo what was chosen there, so the app must open. Using the opt-in fails with the same words.
    if (environment.given.includes('capabilities') || !(error instanceof UsageError)) throw error;
    console.error(`belay: ${error.message}`);
  });
  function applyTheme(): void {
    const { theme } = settings.read(userSettings);
    nativeTheme.themeSource = theme;
    rememberDialogTheme(home, theme);
  }
  // Before the window opens, so that its first paint is right. Pages follow the theme too.
  applyTheme();
  const [place] = lastPlaces(settings);
  const window = openWindow(uiView, { icon, bounds: place?.bounds });
  if (place?.maximized) window.maximize();
  const makeWindow = (bounds?: Rectangle): WindowParts => {
    const { uiView, loaded } = createUi();
    // A window can be closed before it has loaded.
    loaded.catch(() => {});
    return { uiView, window: openWindow(uiView, { icon, bounds }) };
  };
  const siteChoices = new SiteChoices(database);
  const tabs = new Tabs({ window, uiView, makeWindow, preload: pagePreload, siteChoices });
  const signInCopier = copySignIns(tabs, store);
  syncWindowTitles(tabs);
  pushTabChanges(tabs, ipc);
  handleNavigationInput(tabs);

  // The agent.
  const engine = createEngine(tabs);
  const models = new Models(environment, store);
  const agent = new Agent(store, models, engine, tabs, ipc);
  const selection = new HeldSelection();
  const searchEngine = (): string => models.config.search;
  for (const warning of optInWarnings(models.ceiling)) console.error(warning);
  if (models.config.sameOriginOff) console.error(sameOriginAtStart);
  tabs.sameOrigin.isOff = models.config.sameOriginOff;
  takeStepPictures(agent, store.pictures, ipc);
  runSchedules(agent, store, tabs, ipc);

  const pages = addPageFeatures({ tabs, store, siteChoices, engine, agent, ipc });
  const { states, downloads, zoom, certificates, listRefresh } = pages;
  const runCommand = installMenus({ tabs, profiles, pages, selection, ipc, config: () => models.config });
  setAboutPanel();
  const saveWork = (): Promise<void> => agent.close().finally(signInCopier.flush);
  const countDownloads = (): number =>
    downloads.running.size + agent.host.liveRuns.flatMap(({ conversation }) => conversation.browser.arriving).length;
  const tray = new AppTray(settings);
  const staysInTray = (): boolean => tray.isOn;
  erasePrivateWindows(tabs, engine, (key) => downloads.list.closeProfile(key));
  handleClosing({
    staysInTray,
    hideLast: () => hideLastWindow(tabs),
    closeOneOfSeveral: (window) => closeWindow(tabs, window, (tab) => agent.isUsingTab(tab)),
    countDownloads,
    mayLeavePages: () => askToLeaveAll(tabs),
    saveWork,
  });

  // The UI's calls.
  async function apply({ kind }: SettingChange, before: Config): Promise<void> {
    agent.narrowRuns(before, models.config);
    tabs.sameOrigin.isOff = models.config.sameOriginOff;
    if (kind === 'capability') await applyExtensions(engine, profiles, models);
    if (kind === 'theme') applyTheme();
  }
  const data = createProfileData({
    tabs,
    engine,
    store,
    signInCopier,
    config: () => models.config,
    closeChromium: () => agent.closeChromium(),
    onErased(key) {
      downloads.list.remove(({ profile }) => profileKey(profile) === key);
      zoom.applyAll();
      certificates.forgetProfile(key);
    },
  });
  async function showImported(): Promise<void> {
    await signInCopier.takeWaiting();
    await ipc.reportFailure(() => ipc.push({ type: 'profiles', profiles: profiles.all() }));
    for (const changed of ['bookmarks', 'history'] as const) ipc.push({ type: 'library', changed });
    void store.history.words.preload().catch(() => {});
  }
  const handlers = {
    ...tabHandlers(tabs, profiles, searchEngine, runCommand, ipc),
    ...pageHandlers({ ...pages, tabs, siteChoices, profiles }),
    ...blockingHandlers(settings, listRefresh, ipc),
    ...updateHandlers(new Updates(store, () => ipc.push({ type: 'updates' }))),
    ...libraryHandlers(tabs, store, searchEngine, ipc),
    ...importHandlers({ home, ipc, showImported }),
    ...profileHandlers(profiles, data, tabs, agent, ipc),
    ...settingHandlers({ ipc, store, models, apply }),
    ...clientHandlers(settings, ipc),
    ...chatHandlers(agent, store, tabs, selection, ipc),
    ...storyHandlers(store, tabs, engine),
    ...routineHandlers(agent, store, ipc),
    ...scheduleHandlers(agent, tray, ipc),
    ...vaultHandlers(store.vault),
    ...watchHandlers(agent, store, ipc),
    ...passwordHandlers(tabs, store, states, ipc),
  };

  await applyExtensions(engine, profiles, models);
  await signInCopier.takeWaiting();
  const front = restoreTabs(tabs, settings, profiles);
  if (openRequestedAddresses(openRequests, tabs, searchEngine) === 0) tabs.show(front ?? tabs.open(personalProfile));
  // Playwright, as it connects, waits for ever on contents that have no process.
  if (app.commandLine.hasSwitch('remote-debugging-port')) void tabs.active?.navigation.loadEmptyPage();
  autosaveTabs(tabs, settings);
  ipc.serve({ calls, handlers });
  // If this fails, the first search says why.
  for (const { words } of [store.bookmarks, store.history])
    tabs.views.placed.then(() => words.preload()).catch(() => {});
  const keyNotice = takeKeyNotice(store.keyFile);
  if (keyNotice) ipc.push({ type: 'page-problem', text: keyNotice });
  await listenForCommands(home, agent, showImported);
}
