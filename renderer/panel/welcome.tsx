import { CornerDownRight, Import, Play } from 'lucide-react';
import { Children, type ReactNode } from 'react';
import type { ModelState } from '../../agent/contract/calls/settings.ts';
import { clients } from '../../agent/contract/clients.ts';
import type { RoutineView } from '../../agent/contract/routines.ts';
import { ClientNextSteps, ConnectClientButtons } from '../clients/client-setup.tsx';
import { request } from '../ipc/bridge.ts';
import { useCall } from '../ipc/use-call.ts';
import { useRoutines } from '../routines/use-routines.ts';
import { ModelForm } from '../settings/model-form.tsx';
import { openSettings } from '../settings/navigation.ts';
import { showConversation, startTour } from '../state/chat.ts';
import { useClientSetup } from '../state/clients.ts';
import { useDraft } from '../state/draft.ts';
import { focusMessage } from '../state/layout.ts';
import { openSheet } from '../state/tabs.ts';
import { Button, RowButton } from '../ui/buttons.tsx';
import { ConversationRow } from './conversation-list.tsx';

const examples = [
  'Summarise this page in five points',
  'Compare three quiet dishwashers under $700',
  'Find out on Wikipedia who first climbed the Eiger',
];

/** A captioned list of rows. Shows nothing while it has none. */
function RowList({ caption, children }: { caption: string; children?: ReactNode[] }) {
  if (!children?.length) return null;
  return (
    <section>
      <h3 className="caption">{caption}</h3>
      <ul className="rows">
        {Children.map(children, (row) => (
          <li>{row}</li>
        ))}
      </ul>
    </section>
  );
}

function TourOffer() {
  return (
    <section className="stack card">
      <h3>See how Belay keeps you safe</h3>
      <p className="muted">A demo agent shops on a practice site and falls for a scam on purpose.</p>
      <div className="actions">
        <Button onClick={startTour}>
          <Play /> Take the tour
        </Button>
      </div>
    </section>
  );
}

function ImportOffer() {
  return (
    <section className="stack">
      <h3 className="caption">Bring your bookmarks, history and sign-ins</h3>
      <Button onClick={() => openSettings('Import')}>
        <Import /> Import from another browser
      </Button>
    </section>
  );
}

function Introduction({ title }: { title: string }) {
  return (
    <section className="introduction">
      <h3>{title}</h3>
      <p className="muted">Belay clicks and types while you watch. It asks before it pays, sends or deletes.</p>
    </section>
  );
}

/** A routine with parameters is not started here: its card in the Routines sheet has the fields for them. */
async function startRoutine({ name, parameters }: RoutineView): Promise<void> {
  if (parameters.length > 0) return openSheet('routines');
  const started = await request('routine.run', { name, values: [] });
  if (started) showConversation(started.conversation);
}

function RoutineOffer() {
  const routines = useRoutines().value;
  return (
    <RowList caption="Your saved routines">
      {routines?.map((routine) => (
        <RowButton key={routine.name} onClick={() => startRoutine(routine)}>
          <Play /> <span>{routine.name}</span>
        </RowButton>
      ))}
    </RowList>
  );
}

export function FirstRun({ model }: { model: ModelState }) {
  return (
    <div className="panel-body">
      <Introduction title="Welcome to Belay" />
      <ImportOffer />
      <section className="stack">
        <h3 className="caption">Connect an AI assistant that you already use</h3>
        <ConnectClientButtons />
      </section>
      <section className="stack">
        <h3 className="caption">Or connect an AI model</h3>
        <ModelForm model={model} keyId="api-key" />
      </section>
      <Button onClick={() => request('clients.skipKey', {})}>Continue without a key</Button>
      <RoutineOffer />
      <TourOffer />
    </div>
  );
}

/** A person who has had none is new, and is offered the import instead. */
function RecentConversations() {
  const recent = useCall('chat.list', { query: '' }).value?.slice(0, 4);
  if (recent?.length === 0) return <ImportOffer />;
  return (
    <RowList caption="Recent">
      {recent?.map((summary) => (
        <ConversationRow key={summary.id} {...summary} />
      ))}
    </RowList>
  );
}

/** For a person with no model in Belay, whose tasks come from an MCP client. */
export function ClientWelcome() {
  const client = useClientSetup(({ connected }) => connected.at(-1));
  return (
    <div className="panel-body">
      <section className="introduction">
        <h3>{client ? `Ready for ${clients[client].name}` : 'Bring your own assistant'}</h3>
        {!client && <p className="muted">Connect one, and give it your tasks. It browses here while you watch.</p>}
        <ClientNextSteps />
      </section>
      <ConnectClientButtons />
      <RecentConversations />
      <RoutineOffer />
      <TourOffer />
    </div>
  );
}

function draftExample(text: string): void {
  useDraft.setState({ text });
  focusMessage();
}

export function Welcome() {
  return (
    <div className="panel-body">
      <Introduction title="What shall we do?" />
      <RowList caption="Try">
        {examples.map((example) => (
          <RowButton key={example} onClick={() => draftExample(example)}>
            <CornerDownRight /> <span>{example}</span>
          </RowButton>
        ))}
      </RowList>
      <RecentConversations />
      <TourOffer />
    </div>
  );
}
