import { Download, Trash2 } from 'lucide-react';
import { useMemo, useState } from 'react';
import type { ConversationSummary } from '../../agent/contract/events.ts';
import { IconButton } from '../parts/icon-button.tsx';
import { ErrorText } from '../parts/labels.tsx';
import { useCall } from '../parts/use-call.ts';
import { call, request } from '../state/bridge.ts';
import { leaveConversation, showConversation, useChat } from '../state/chat.ts';
import { WithHandles } from '../story/handles.tsx';

function when(time: number): string {
  const date = new Date(time);
  const today = date.toDateString() === new Date().toDateString();
  return date.toLocaleString(undefined, today ? { timeStyle: 'short' } : { month: 'short', day: 'numeric' });
}

export function ConversationRow({ id, title, updatedAt }: ConversationSummary) {
  return (
    <button type="button" className="row" onClick={() => showConversation(id)}>
      <span>
        <WithHandles>{title}</WithHandles>
      </span>
      <small>{when(updatedAt)}</small>
    </button>
  );
}

function PastConversation({ summary, onDeleted }: { summary: ConversationSummary; onDeleted(): void }) {
  const [confirming, setConfirming] = useState(false);
  const [error, setError] = useState<string>();
  const conversation = summary.id;
  const remove = async () => {
    const result = await call('chat.delete', { conversation });
    if (!result.ok) return setError(result.error);
    if (useChat.getState().conversation === conversation) leaveConversation();
    onDeleted();
  };
  return (
    <li className="past">
      <ConversationRow {...summary} />
      <IconButton icon={Download} label="Export" onClick={() => request('chat.export', { conversation })} />
      <IconButton icon={Trash2} label="Delete" aria-expanded={confirming} onClick={() => setConfirming(!confirming)} />
      {confirming && (
        <div className="card">
          <p>Delete this conversation and its steps? This cannot be undone.</p>
          <ErrorText text={error} />
          <div className="actions">
            <button type="button" className="button" onClick={() => setConfirming(false)}>
              Keep it
            </button>
            <button type="button" className="button danger" onClick={remove}>
              Delete for good
            </button>
          </div>
        </div>
      )}
    </li>
  );
}

const focusOnMount = (field: HTMLInputElement | null) => field?.focus();

export function History() {
  const [query, setQuery] = useState('');
  const input = useMemo(() => ({ query }), [query]);
  const { value: found, error, refresh } = useCall('chat.list', input, query ? 120 : 0);
  return (
    <div className="sheet">
      <input
        ref={focusOnMount}
        type="search"
        className="field"
        aria-label="Search conversations"
        placeholder="Search conversations"
        maxLength={1000}
        value={query}
        onChange={(event) => setQuery(event.target.value)}
      />
      <ErrorText text={error} />
      {found?.length === 0 && <p className="muted">{query ? 'No conversation matches.' : 'No conversations yet.'}</p>}
      <ul className="rows" aria-label="Conversations">
        {found?.map((summary) => (
          <PastConversation key={summary.id} summary={summary} onDeleted={refresh} />
        ))}
      </ul>
    </div>
  );
}
