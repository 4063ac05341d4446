import { Check, ChevronRight, Minus, X } from 'lucide-react';
import { useState } from 'react';
import type { StoryEntryOf } from '../state/story.ts';
import { WithHandles } from '../ui/handles.tsx';
import { Spinner } from '../ui/labels.tsx';
import { StepPicture } from './step-picture.tsx';

function OutcomeIcon({ ok, code }: NonNullable<StoryEntryOf<'step'>['result']>) {
  if (ok) return <Check />;
  // Nothing went wrong: the person said no, put it off, pressed Stop or chose look-only.
  if (code === 'denied' || code === 'stopped' || code === 'look_only')
    return <Minus role="img" aria-label="Not done" />;
  return <X className="failed" role="img" aria-label="Failed" />;
}

export function StepEntry({ step, tool, title, result, open, scripted }: StoryEntryOf<'step'>) {
  const [expanded, setExpanded] = useState(false);
  // The tour asks only to wait for Next.
  if (scripted && tool === 'ask') return null;
  const words = (
    <span>
      <WithHandles>{title}</WithHandles>
    </span>
  );
  if (!result) {
    return (
      <p className="line">
        {open ? <Spinner /> : <Minus role="img" aria-label="Not finished" />}
        {words}
      </p>
    );
  }
  return (
    <div className="step">
      <button type="button" className="line" aria-expanded={expanded} onClick={() => setExpanded(!expanded)}>
        <OutcomeIcon {...result} />
        {words}
        <ChevronRight className="chevron" />
      </button>
      {expanded && (
        <>
          <StepPicture step={step} title={title} />
          {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it. */}
          <pre tabIndex={0}>{result.detail}</pre>
        </>
      )}
    </div>
  );
}
