import { Check, ChevronRight, Copy, Info, type LucideIcon, Minus, RotateCw, ShieldBan, X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { IconButton } from '../parts/icon-button.tsx';
import { Scripted, Spinner } from '../parts/labels.tsx';
import type { EntryOf } from './fold.ts';
import { WithHandles } from './handles.tsx';
import { Markdown } from './markdown.tsx';

export function Line({ icon: Icon, tone, children }: { icon: LucideIcon; tone?: string; children: ReactNode }) {
  return (
    <p className="line" data-tone={tone}>
      <Icon />
      <span>
        <WithHandles>{children}</WithHandles>
      </span>
    </p>
  );
}

export function Bubble({ text }: { text: string }) {
  return (
    <p className="bubble">
      <WithHandles>{text}</WithHandles>
    </p>
  );
}

export function Task({ text, profile, sites, scripted }: EntryOf<'task'>) {
  return (
    <div className="task">
      <Bubble text={text} />
      <p className="hint">
        {[profile.kind === 'fresh' ? 'Signed out' : profile.name, ...sites].join(' · ')} {scripted && <Scripted />}
      </p>
    </div>
  );
}

function CopyButton({ text }: { text: string }) {
  const [copied, setCopied] = useState(false);
  return (
    <IconButton
      icon={copied ? Check : Copy}
      label={copied ? 'Copied' : 'Copy the answer'}
      onClick={() => navigator.clipboard.writeText(text).then(() => setCopied(true))}
      onBlur={() => setCopied(false)}
    />
  );
}

export function Said({ text, isAnswer, open, scripted }: EntryOf<'said'>) {
  return (
    <div className="said" aria-busy={open}>
      {scripted && <Scripted />}
      <Markdown text={text} />
      {isAnswer && <CopyButton text={text} />}
    </div>
  );
}

const noteIcons = { blocked: ShieldBan, notice: Info, retry: RotateCw };

export function Note({ tone, text }: EntryOf<'note'>) {
  return (
    <Line icon={noteIcons[tone]} tone={tone}>
      {text}
    </Line>
  );
}

export function Step({ title, result, open }: EntryOf<'step'>) {
  const [expanded, setExpanded] = useState(false);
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
        {result.ok ? <Check /> : <X className="failed" role="img" aria-label="Failed" />}
        {words}
        <ChevronRight className="chevron" />
      </button>
      {expanded && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it.
        <pre tabIndex={0}>{result.detail}</pre>
      )}
    </div>
  );
}
