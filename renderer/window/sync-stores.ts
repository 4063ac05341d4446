import { flushSync } from 'react-dom';
import type { SheetStart } from '../../agent/contract/calls/tabs.ts';
import { clientModel } from '../../agent/contract/clients.ts';
import type { CommandName } from '../../agent/contract/commands.ts';
import { isLive, type RunEvent } from '../../agent/contract/events.ts';
import type { WindowPush } from '../../agent/contract/ipc.ts';
import { onAnyPush, request, useProblemBar } from '../ipc/bridge.ts';
import { useSettingsPage } from '../settings/navigation.ts';
import type { SettingsPageName } from '../settings/pages/index.ts';
import { addEvent, loadConversation, needsPerson, showConversation, shownRunStatus, useChat } from '../state/chat.ts';
import { useClientSetup } from '../state/clients.ts';
import { askAboutPage, newConversation, useDraft } from '../state/draft.ts';
import { focusAddress, focusMessage, togglePanel } from '../state/layout.ts';
import { setModel } from '../state/model.ts';
import { loadDownloads, loadPages, useDownloads, usePages } from '../state/pages.ts';
import { loadProfiles, useProfiles } from '../state/profiles.ts';
import { updateTabs, useTabs } from '../state/tabs.ts';
import { useWatchSheet, watchThisPage } from '../state/watches.ts';
import { reportPresence } from './report-presence.ts';
import { tabIndexAt } from './tab-drag.ts';

const commands: Partial<Record<CommandName, () => void>> = {
  'focus-message': focusMessage,
  'focus-address': focusAddress,
  'ask-about-page': askAboutPage,
  'watch-page': watchThisPage,
  'toggle-panel': togglePanel,
  'new-conversation': newConversation,
};

function handleRunEvent(event: RunEvent): void {
  const chat = useChat.getState();
  const begins = (event.type === 'start' && !event.background) || event.type === 'resumed';
  const idle = !chat.pushedWhileLoading && !isLive(shownRunStatus(chat)) && useDraft.getState().text === '';
  if (begins && idle && !useTabs.getState().isBehind) showConversation(event.conversation);
  if (event.conversation !== useChat.getState().conversation) return;
  addEvent(event);
  // A client that restarts may begin its next session before the last has ended, which leaves no answer to read.
  const next = chat.runs.findLast((run) => isLive(run.status) && run.conversation !== event.conversation);
  if (event.type === 'end' && chat.story.run?.model === clientModel && next) showConversation(next.conversation);
}

/** Puts the cursor on the button that brings the dialog back. */
function offerAnswer(conversation: string): void {
  flushSync(() => showConversation(conversation));
  document.getElementById('answer-question')?.focus();
}

function startSheet({ settingsPage, newWatch }: SheetStart): void {
  if (settingsPage) useSettingsPage.setState({ page: settingsPage as SettingsPageName });
  if (newWatch) useWatchSheet.setState({ draft: newWatch });
}

function handlePush(push: WindowPush): void {
  if (push.type === 'tabs') useTabs.setState(push.state);
  else if (push.type === 'tabs.within') updateTabs(push.tabs);
  else if (push.type === 'tab-dropped')
    void request('tabs.move', { tab: push.tab, index: tabIndexAt(push.x, push.tab) });
  else if (push.type === 'sheet-start') startSheet(push.start);
  else if (push.type === 'profiles') useProfiles.setState({ profiles: push.profiles, error: undefined });
  else if (push.type === 'clients') useClientSetup.setState(push.setup);
  else if (push.type === 'pages') usePages.setState({ pages: push.pages });
  else if (push.type === 'downloads') useDownloads.setState({ downloads: push.downloads });
  else if (push.type === 'page-problem') useProblemBar.setState({ text: push.text });
  else if (push.type === 'event') handleRunEvent(push.event);
  else if (push.type === 'runs') useChat.setState({ runs: push.runs });
  else if (push.type === 'selection') askAboutPage(push);
  else if (push.type === 'show') showConversation(push.conversation);
  else if (push.type === 'watches' && push.show) useWatchSheet.setState({ shown: { name: push.show } });
  else if (push.type === 'viewing-page') offerAnswer(push.conversation);
  // Or the next keys would land in the message box whenever this view got the keyboard back.
  else if (push.type === 'page-has-keyboard') document.getElementById('message')?.blur();
  else if (push.type === 'command') commands[push.command]?.();
}

/** Also reopens the latest conversation if it needs the person, or if its run began before the window was ready. */
async function loadRuns(): Promise<void> {
  const runs = (await request('run.open', {})) ?? [];
  useChat.setState({ runs });
  if (runs.length === 0) return;
  const [latest] = (await request('chat.list', { query: '' })) ?? [];
  const open = runs.find((run) => run.conversation === latest?.id && (needsPerson(run) || isLive(run.status)));
  if (open && !useChat.getState().conversation && !useDraft.getState().text) void loadConversation(open.conversation);
}

/** Fills the stores and keeps them current. Resolves once they hold what the first frame depends on. */
export async function syncStores(): Promise<void> {
  onAnyPush(handlePush);
  reportPresence();
  await Promise.all([
    request('tabs.state', {}).then((tabs) => tabs && useTabs.setState(tabs)),
    request('model.state', {}).then(setModel),
    request('clients.state', {}).then((setup) => setup && useClientSetup.setState(setup)),
    loadProfiles(),
    loadRuns(),
  ]);
  void loadPages();
  void loadDownloads();
}
