import { Binoculars, CalendarClock, History as HistoryIcon, Repeat, Settings2, SquarePen } from 'lucide-react';
import type { CSSProperties } from 'react';
import { MessageBox } from '../message/message-box.tsx';
import { useChat } from '../state/chat.ts';
import { useHasSkippedModel } from '../state/clients.ts';
import { newConversation } from '../state/draft.ts';
import { focusMessage, type PanelView, showPanelView, useLayout } from '../state/layout.ts';
import { useModel } from '../state/model.ts';
import { openSheet } from '../state/tabs.ts';
import { showWatches } from '../state/watches.ts';
import { IconButton } from '../ui/buttons.tsx';
import { ErrorBoundary } from '../ui/error-boundary.tsx';
import { Logo } from '../ui/labels.tsx';
import { lazyComponent } from '../ui/lazy-component.tsx';
import { ConversationList } from './conversation-list.tsx';
import { NeedsYou } from './needs-you.tsx';
import { Splitter, usePanelWidth } from './splitter.tsx';
import { ClientWelcome, FirstRun, Welcome } from './welcome.tsx';

const StoryLog = lazyComponent(
  async () => (await import('../story/story-log.tsx')).StoryLog,
  <div className="panel-body" />,
);

const titles: Record<PanelView, string> = { chat: 'Belay', history: 'Conversations' };

function Header({ view }: { view: PanelView }) {
  return (
    <div className="panel-header">
      <Logo />
      <h2>{titles[view]}</h2>
      <IconButton icon={SquarePen} label="New conversation" onClick={newConversation} />
      <IconButton
        icon={HistoryIcon}
        label={titles.history}
        aria-pressed={view === 'history'}
        onClick={() => showPanelView(view === 'history' ? 'chat' : 'history')}
      />
      <IconButton icon={Binoculars} label="Watches" onClick={showWatches} />
      <IconButton icon={Repeat} label="Routines" onClick={() => openSheet('routines')} />
      <IconButton icon={CalendarClock} label="Scheduled tasks" onClick={() => openSheet('schedules')} />
      <IconButton icon={Settings2} label="Settings" onClick={() => openSheet('settings')} />
    </div>
  );
}

function Chat() {
  const conversation = useChat((chat) => chat.conversation);
  const { model } = useModel();
  const hasSkippedModel = useHasSkippedModel();
  const hasNoKey = model?.key === 'none';
  if (!conversation && hasNoKey && !hasSkippedModel) return <FirstRun model={model} />;
  const welcome = hasNoKey ? <ClientWelcome /> : <Welcome />;
  return (
    <>
      <ErrorBoundary key={conversation}>{conversation ? <StoryLog /> : welcome}</ErrorBoundary>
      <MessageBox />
    </>
  );
}

export function Panel() {
  const { view, panelOpen } = useLayout();
  const { width } = usePanelWidth();
  return (
    <aside
      id="panel"
      className="panel"
      aria-label="Belay"
      hidden={!panelOpen}
      style={{ '--panel-width': `${width}px` } as CSSProperties}
      onKeyDown={({ key }) => key === 'Escape' && view !== 'chat' && focusMessage()}
    >
      <Splitter />
      <Header view={view} />
      <ErrorBoundary key={view}>
        <NeedsYou />
        {view === 'chat' && <Chat />}
        {view === 'history' && <ConversationList />}
      </ErrorBoundary>
    </aside>
  );
}
