import { Fragment, memo, useDeferredValue } from 'react';
import { shallow } from 'zustand/shallow';
import { RepeatOffers } from '../schedules/repeat-offers.tsx';
import type { StoryEntry } from '../state/story.ts';
import { EndEntry } from './ending.tsx';
import { NoteEntry, SteerEntry, TaskEntry } from './lines.tsx';
import { ModelMessage } from './model-message.tsx';
import { PauseEntry } from './pause.tsx';
import { ApprovalEntry, PromptEntry } from './questions.tsx';
import { ReceiptEntry } from './receipt.tsx';
import { StepEntry } from './step.tsx';

const chunkSize = 50;
/** About as many entries as the panel shows. */
const visibleEntries = 25;

const EntryView = memo(function EntryView({
  entry: stored,
  isInterrupted,
}: {
  entry: StoryEntry;
  isInterrupted: boolean;
}) {
  const entry = isInterrupted ? { ...stored, open: false } : stored;
  switch (entry.kind) {
    case 'task':
      return <TaskEntry {...entry} />;
    case 'steer':
      return <SteerEntry {...entry} />;
    case 'said':
      return <ModelMessage {...entry} />;
    case 'step':
      return <StepEntry {...entry} />;
    case 'approval':
      return <ApprovalEntry {...entry} />;
    case 'prompt':
      return <PromptEntry {...entry} />;
    case 'pause':
      return <PauseEntry {...entry} />;
    case 'note':
      return <NoteEntry {...entry} />;
    case 'receipt':
      return <ReceiptEntry {...entry} />;
    case 'end':
      return <EndEntry {...entry} />;
  }
});

interface Props {
  entries: StoryEntry[];
  savable: readonly string[];
  interrupted: boolean;
}

interface ChunkProps extends Props {
  /** The run of the entry that follows its last. */
  nextRun: string | undefined;
  /** A stored conversation opens at its end, so the chunks above the view can be rendered later. */
  isDeferrable: boolean;
}

const Chunk = memo(
  function Chunk({ entries, savable, interrupted, nextRun, isDeferrable }: ChunkProps) {
    const isDue = useDeferredValue(true, !isDeferrable);
    const endsRun = ({ run }: StoryEntry, index: number) => (entries[index + 1]?.run ?? nextRun) !== run;
    return (
      <div className="chunk">
        {isDue &&
          entries.map((entry, index) => (
            <Fragment key={index}>
              <EntryView entry={entry} isInterrupted={interrupted && entry.open} />
              {endsRun(entry, index) && savable.includes(entry.run) && <RepeatOffers run={entry.run} />}
            </Fragment>
          ))}
      </div>
    );
  },
  ({ entries: before, ...others }, { entries: after, ...rest }) =>
    shallow(others, rest) && before.length === after.length && before.every((entry, index) => entry === after[index]),
);

/** Renders entries in chunks, so that an event re-renders and lays out one chunk, however long the story is. */
export function StoryEntries({ entries, ...shared }: Props) {
  const starts = Array.from({ length: Math.ceil(entries.length / chunkSize) }, (_, index) => index * chunkSize);
  return starts.map((start) => (
    <Chunk
      key={start}
      {...shared}
      entries={entries.slice(start, start + chunkSize)}
      nextRun={entries[start + chunkSize]?.run}
      isDeferrable={start + chunkSize + visibleEntries <= entries.length}
    />
  ));
}
