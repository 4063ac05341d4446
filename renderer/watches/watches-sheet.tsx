import { Binoculars, Plus } from 'lucide-react';
import { useRef } from 'react';
import { useCall } from '../ipc/use-call.ts';
import { useWatchSheet } from '../state/watches.ts';
import { Button } from '../ui/buttons.tsx';
import { ErrorText } from '../ui/labels.tsx';
import { EmptyState, SheetFrame } from '../ui/sheet.tsx';
import { NewWatch } from './new-watch.tsx';
import { WatchCard } from './watch-card.tsx';

export function WatchesSheet() {
  const refreshOn = ({ type }: { type: string }) => type === 'watches' || type === 'profiles';
  const { value: watches, error } = useCall('watch.list', {}, { refreshOn });
  const { draft, offered } = useWatchSheet();
  const newButton = useRef<HTMLButtonElement>(null);
  const closeDraft = () => {
    useWatchSheet.setState({ draft: undefined, offered: undefined });
    newButton.current?.focus();
  };
  const tools = (
    <Button ref={newButton} onClick={() => useWatchSheet.setState({ draft: draft ?? offered ?? {} })}>
      <Plus /> New watch
    </Button>
  );
  return (
    <SheetFrame sheet="watches" tools={tools}>
      <ErrorText text={error} />
      {draft && <NewWatch key={JSON.stringify(draft)} draft={draft} onClose={closeDraft} />}
      {watches?.length === 0 && !draft && (
        <EmptyState icon={<Binoculars />} title="No watches yet">
          Right-click a page and choose “Watch This Page…”. Belay then tells you when its price, status or list changes.
        </EmptyState>
      )}
      {watches?.map((view) => (
        <WatchCard key={view.name} view={view} />
      ))}
    </SheetFrame>
  );
}
