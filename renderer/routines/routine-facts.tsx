import type { RunStatus } from '../../agent/contract/events.ts';
import { type RoutineView, wordSchedule } from '../../agent/contract/routines.ts';
import { showConversation } from '../state/chat.ts';

const results: Record<RunStatus, { words: string; tone?: string }> = {
  working: { words: 'Working' },
  done: { words: 'Done' },
  stopped: { words: 'Stopped', tone: 'failed' },
  failed: { words: 'Failed', tone: 'failed' },
  waiting: { words: 'Has a question for you', tone: 'needed' },
  paused: { words: 'Needs you on the page', tone: 'needed' },
  parked: { words: 'Left for later', tone: 'needed' },
  interrupted: { words: 'Interrupted', tone: 'needed' },
};

export const when = (time: number): string =>
  new Date(time).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });

export function LastResult({ at, status, answer, conversation }: NonNullable<RoutineView['last']>) {
  const { words, tone } = results[status];
  return (
    <>
      <b data-tone={tone}>{words}</b> · {when(at)}{' '}
      {conversation && (
        <button type="button" className="routine-link" onClick={() => showConversation(conversation)}>
          Show
        </button>
      )}
      {status !== 'done' && answer && <p className="muted">{answer}</p>}
    </>
  );
}

export function RoutineFacts({ profile, allowed, terms, schedule, dueAt, last }: RoutineView) {
  return (
    <dl className="routine-facts">
      <dt>Profile</dt>
      <dd>{profile ?? 'Signed out'}</dd>
      <dt>Without asking</dt>
      <dd>
        {allowed.map((allowance) => (
          <p key={allowance}>{terms[allowance]}</p>
        ))}
        {allowed.length === 0 && 'Only browses and reads'}
      </dd>
      <dt>Schedule</dt>
      <dd>
        {schedule ? wordSchedule(schedule) : 'Only when you start it'}
        {dueAt && <span className="muted"> · next {when(dueAt)}</span>}
      </dd>
      <dt>Last run</dt>
      <dd>{last ? <LastResult {...last} /> : 'None yet'}</dd>
    </dl>
  );
}
