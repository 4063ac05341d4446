import { type EndStatus, isLive, type RunEvent, type RunStatus, type Usage } from '../../agent/contract/events.ts';
import type { FailureCode } from '../../agent/contract/failure.ts';
import type { ProfileRef } from '../../agent/contract/profiles.ts';
import type { Approval, ApprovalAnswer, Handoff, ModelQuestion } from '../../agent/contract/questions.ts';
import type { Receipt } from '../../agent/contract/receipt.ts';

type StepResult = { ok: boolean; code?: FailureCode; detail: string; url?: string; profile?: ProfileRef };

type EntryContent =
  | {
      kind: 'task';
      text: string;
      profile: ProfileRef;
      sites: string[];
      attached?: string[];
      routine?: string;
      lookOnly?: boolean;
    }
  | { kind: 'steer'; text: string }
  | { kind: 'said'; text: string; isAnswer?: boolean; sources?: string[] }
  | { kind: 'step'; step: string; tool?: string; title: string; result?: StepResult }
  | { kind: 'approval'; question: Approval; answer?: ApprovalAnswer; unticked?: number[]; operator?: boolean }
  | { kind: 'prompt'; question: ModelQuestion; reply?: string; operator?: boolean }
  | { kind: 'pause'; handoff: Handoff }
  | { kind: 'note'; tone: 'blocked' | 'notice' | 'retry'; text: string }
  | { kind: 'receipt'; receipt: Receipt }
  | { kind: 'end'; status: Exclude<EndStatus, 'done'>; text: string; offline: boolean };

/** `open`: still streaming, running, or waiting for the person. */
export type StoryEntry = EntryContent & { run: string; scripted: boolean; open: boolean };
export type StoryEntryOf<Kind extends StoryEntry['kind']> = Extract<StoryEntry, { kind: Kind }>;

/** A conversation as the panel shows it, built up from its runs' events by `applyEvent`. */
export interface Story {
  /** An entry that an event leaves alone keeps its eventKey, so that it is not drawn again. */
  entries: StoryEntry[];
  /** The latest run. */
  run?: {
    id: string;
    status: RunStatus;
    model: string;
    scripted: boolean;
    profile: ProfileRef;
    routine?: string;
    lookOnly?: boolean;
  };
  /** The runs that are done, and that could become routines. */
  savable: readonly string[];
  /** The pages that steps ended on: the only addresses that the model's text may link to. */
  urls: ReadonlySet<string>;
  usage: Record<string, Usage>;
}

export const emptyStory: Story = { entries: [], savable: [], urls: new Set(), usage: {} };

const isStreaming = (entry: StoryEntry): entry is StoryEntryOf<'said'> => entry.kind === 'said' && entry.open;

const closeAll = (entries: StoryEntry[]): StoryEntry[] =>
  entries.map((entry) => (entry.open ? { ...entry, open: false } : entry));

function closeLast(
  entries: StoryEntry[],
  matches: (entry: StoryEntry) => boolean,
  change: object,
): StoryEntry[] | undefined {
  const index = entries.findLastIndex(matches);
  const entry = entries[index];
  return entry && entries.with(index, { ...entry, ...change, open: false });
}

const isTakeover = (entry: StoryEntry): boolean => entry.kind === 'pause' && entry.handoff.cause === 'takeover';

function entriesAfter(entries: StoryEntry[], event: RunEvent, scripted: boolean): StoryEntry[] {
  const make = (content: EntryContent, open = false): StoryEntry => ({ ...content, run: event.run, scripted, open });
  const asked = (id: string) => (entry: StoryEntry) => 'question' in entry && entry.question.id === id;
  switch (event.type) {
    case 'start':
      return [
        ...closeAll(entries),
        make({
          kind: 'task',
          text: event.task,
          profile: event.profile,
          sites: event.sites,
          lookOnly: event.lookOnly,
          attached: event.attached,
          routine: event.routine,
        }),
      ];
    case 'steer':
      return [...entries, make({ kind: 'steer', text: event.text })];
    case 'text': {
      const index = entries.findLastIndex(isStreaming);
      const entry = entries[index];
      if (entry && isStreaming(entry)) return entries.with(index, { ...entry, text: entry.text + event.delta });
      return [...entries, make({ kind: 'said', text: event.delta }, true)];
    }
    case 'said':
      return (
        closeLast(entries, isStreaming, { text: event.text }) ?? [...entries, make({ kind: 'said', text: event.text })]
      );
    case 'retry': {
      const text = `Trying again in ${Math.ceil(event.waitMs / 1000)} s (attempt ${event.attempt}): ${event.reason}`;
      return [...entries.filter((entry) => !isStreaming(entry)), make({ kind: 'note', tone: 'retry', text })];
    }
    case 'step':
      return [...entries, make({ kind: 'step', step: event.step, tool: event.tool, title: event.title }, true)];
    case 'result': {
      const { step, title, ok, code, detail, url, profile } = event;
      const outcome = { title, result: { ok, code, detail, url, profile } };
      const begun = (entry: StoryEntry) => entry.kind === 'step' && entry.run === event.run && entry.step === step;
      return closeLast(entries, begun, outcome) ?? [...entries, make({ kind: 'step', step, ...outcome })];
    }
    case 'question': {
      const { question, operator } = event;
      return [
        ...entries,
        make(
          question.kind === 'approval'
            ? { kind: 'approval', question, operator }
            : { kind: 'prompt', question, operator },
          true,
        ),
      ];
    }
    case 'answer':
      return closeLast(entries, asked(event.question), { answer: event.answer, unticked: event.unticked }) ?? entries;
    case 'reply':
      return closeLast(entries, asked(event.question), { reply: event.text }) ?? entries;
    case 'handoff':
      return [...entries, make({ kind: 'pause', handoff: event.handoff }, true)];
    case 'resumed':
      // Handing the page back does not answer a question that was open before the person took it.
      return closeLast(entries, (entry) => entry.open && isTakeover(entry), {}) ?? closeAll(entries);
    case 'blocked':
    case 'notice':
      return [...entries, make({ kind: 'note', tone: event.type, text: event.text })];
    case 'usage':
      return entries;
    case 'end': {
      const { status, answer, receipt, offline = false } = event;
      const saidInRun = (entry: StoryEntry) => entry.kind === 'said' && entry.run === event.run;
      const answered =
        status === 'done' && closeLast(entries, saidInRun, { isAnswer: true, sources: sourcesOf(entries, event.run) });
      // The receipt of a resumed run includes its earlier one.
      const told = closeAll(answered || entries).filter((entry) => entry.kind !== 'receipt' || entry.run !== event.run);
      if (receipt) told.push(make({ kind: 'receipt', receipt }));
      return status === 'done' ? told : [...told, make({ kind: 'end', status, text: answer, offline }, true)];
    }
  }
}

/** Only these open or close a question or a pause. */
const statusEvents: RunEvent['type'][] = ['question', 'answer', 'reply', 'handoff', 'resumed'];

function statusAfter(status: RunStatus, event: RunEvent, entries: StoryEntry[]): RunStatus {
  if (event.type === 'end') return event.status;
  if (!statusEvents.includes(event.type)) return status;
  if (event.type !== 'resumed' && !isLive(status)) return status;
  if (entries.some((entry) => entry.open && entry.kind === 'pause')) return 'paused';
  return entries.some((entry) => entry.open && 'question' in entry) ? 'waiting' : 'working';
}

function runAfter({ run }: Story, event: RunEvent): Story['run'] {
  if (event.type !== 'start') return run && (event.type === 'resumed' ? { ...run, id: event.run } : run);
  const { model, scripted, profile, routine, lookOnly } = event;
  return { id: event.run, status: 'working', model, scripted, profile, routine, lookOnly };
}

/** The story after one more event of its conversation. */
export function applyEvent(story: Story, event: RunEvent): Story {
  const run = runAfter(story, event);
  const entries = entriesAfter(story.entries, event, run?.scripted ?? false);
  const url = event.type === 'result' && event.ok ? event.url : undefined;
  // A routine that the model had to finish is worth saving afresh.
  const usedModel = run?.routine === undefined ? !run?.scripted : event.run in story.usage;
  const isSavable = event.type === 'end' && event.status === 'done' && usedModel;
  return {
    entries,
    run: run && { ...run, status: statusAfter(run.status, event, entries) },
    savable: isSavable ? [...story.savable, event.run] : story.savable,
    urls: url && !story.urls.has(url) ? new Set(story.urls).add(url) : story.urls,
    usage: event.type === 'usage' ? { ...story.usage, [event.run]: event.usage } : story.usage,
  };
}

export const unansweredPrompt = ({ entries }: Story): StoryEntry | undefined =>
  entries.findLast((entry) => entry.kind === 'prompt' && entry.open && !entry.operator);

const eventKey = (event: RunEvent): string =>
  [event.run, event.at, event.type, 'step' in event ? event.step : '', 'text' in event ? event.text : ''].join('\n');

/**
 * Gives the test of whether a pushed event adds to the `stored` ones. Pushes and the answer to a call travel apart, so a
 * stored event can be pushed before that answer or after it.
 */
export function addsTo(stored: RunEvent[]): (pushed: RunEvent) => boolean {
  const until = stored.at(-1)?.at ?? 0;
  const known = new Set(stored.map(eventKey));
  // Pieces of text are never stored. The whole follows in `said`, so it costs nothing to leave an early one out.
  return (pushed) => (pushed.type === 'text' ? pushed.at > until : !known.has(eventKey(pushed)));
}

/** These tools end on a page, but return none of its content. */
const toolsWithoutContent = ['tabs', 'ask', 'stop', 'console', 'network'];

/** The pages whose content a run's steps brought back, once each. Those read in full come first. */
function sourcesOf(entries: StoryEntry[], run: string): string[] {
  const seen = entries.flatMap((entry) => {
    if (entry.kind !== 'step' || entry.run !== run || !entry.result?.ok || !entry.result.url) return [];
    return toolsWithoutContent.includes(entry.tool ?? '')
      ? []
      : { url: entry.result.url, inFull: entry.tool === 'read' };
  });
  const ranked = seen.toSorted((one, other) => Number(other.inFull) - Number(one.inFull));
  return [...new Set(ranked.map(({ url }) => url))];
}
