import type { RunEvent } from '../../agent/contract/events.ts';
import type { Push } from '../../agent/contract/ipc.ts';
import { request } from './bridge.ts';
import { addEvent, isLive, loadConversation, needsPerson, showConversation, statusOnScreen, useChat } from './chat.ts';
import { newConversation, useDraft } from './draft.ts';
import { focusAddress, focusMessage, showView, togglePanel } from './layout.ts';
import { setModel } from './model.ts';
import { useTabs } from './tabs.ts';

const commands = {
  'focus-message': focusMessage,
  'focus-address': focusAddress,
  'toggle-panel': togglePanel,
  'new-conversation': newConversation,
  settings: () => showView('settings'),
};

function onEvent(event: RunEvent): void {
  const chat = useChat.getState();
  const begins = event.type === 'start' || event.type === 'resumed';
  const idle = !chat.early && !isLive(statusOnScreen(chat)) && useDraft.getState().text === '';
  if (begins && idle) showConversation(event.conversation);
  if (event.conversation === useChat.getState().conversation) addEvent(event);
}

function onPush(push: Push): void {
  if (push.type === 'tabs') useTabs.setState(push.state);
  else if (push.type === 'event') onEvent(push.event);
  else if (push.type === 'runs') useChat.setState({ runs: push.runs });
  else if (push.type === 'show') showConversation(push.conversation);
  else commands[push.command]();
}

async function loadTabs(): Promise<void> {
  const state = await request('tabs.state', {});
  if (state) useTabs.setState(state);
}

/** The latest conversation comes back if it needs the person, or if its run began before the window was ready. */
async function loadRuns(): Promise<void> {
  const runs = (await request('run.open', {})) ?? [];
  useChat.setState({ runs });
  const [latest] = (await request('chat.list', { query: '' })) ?? [];
  const open = runs.find((run) => run.conversation === latest?.id && (needsPerson(run) || isLive(run.status)));
  if (open && !useChat.getState().conversation && !useDraft.getState().text) await loadConversation(open.conversation);
}

/** Fills the stores and keeps them current. Returns the function that stops. */
export function followMainProcess(): () => void {
  const stop = window.belay.listen(onPush);
  void loadTabs();
  void loadRuns();
  void request('model.state', {}).then(setModel);
  return stop;
}
