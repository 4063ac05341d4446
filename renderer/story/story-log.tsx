import { ArrowDown } from 'lucide-react';
import { memo } from 'react';
import { Scripted, Spinner } from '../parts/labels.tsx';
import { statusOnScreen, useChat } from '../state/chat.ts';
import { Ending, Halt } from './ending.tsx';
import type { Entry, Story } from './fold.ts';
import { Note, Said, Step, Task } from './lines.tsx';
import { Pause } from './pause.tsx';
import { Approval, Prompt } from './questions.tsx';
import { usageLine } from './usage.ts';
import { useFollowing } from './use-following.ts';

const StoryEntry = memo(function StoryEntry({ entry: told, dead }: { entry: Entry; dead: boolean }) {
  const entry = dead ? { ...told, open: false } : told;
  switch (entry.kind) {
    case 'task':
      return <Task {...entry} />;
    case 'said':
      return <Said {...entry} />;
    case 'step':
      return <Step {...entry} />;
    case 'approval':
      return <Approval {...entry} />;
    case 'prompt':
      return <Prompt {...entry} />;
    case 'pause':
      return <Pause {...entry} />;
    case 'note':
      return <Note {...entry} />;
    case 'end':
      return <Ending {...entry} />;
  }
});

function Footer({ story: { run, usage } }: { story: Story }) {
  const runs = Object.values(usage);
  if (run?.scripted) {
    return (
      <p className="usage">
        <Scripted /> No model. The tools and guards are real.
      </p>
    );
  }
  if (runs.length === 0) return null;
  return (
    <p className="usage" title={`Tokens and cost of this conversation, with ${run?.model}`}>
      {usageLine(runs)}
    </p>
  );
}

export function StoryLog() {
  const story = useChat((chat) => chat.story);
  const status = useChat(statusOnScreen);
  const { entries, run } = story;
  const { following, follow, attach } = useFollowing(entries.findLast((entry) => entry.kind === 'task'));
  const interrupted = status === 'interrupted';
  return (
    <>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it. */}
      <div className="story" role="log" aria-label="Conversation" tabIndex={0}>
        <div className="entries" ref={attach}>
          {entries.map((entry, index) => (
            <StoryEntry key={index} entry={entry} dead={interrupted && entry.open} />
          ))}
          {status === 'working' && !entries.some(({ open }) => open) && (
            <p className="line" aria-hidden="true">
              <Spinner /> <span>Thinking…</span>
            </p>
          )}
          {interrupted && run && (
            <Halt
              why="interrupted"
              text="Belay closed before this task was done."
              run={run.id}
              scripted={run.scripted}
            />
          )}
        </div>
      </div>
      <div className="story-foot">
        {!following && (
          <button type="button" className="button latest" onClick={follow}>
            <ArrowDown /> Latest
          </button>
        )}
        <Footer story={story} />
      </div>
    </>
  );
}
