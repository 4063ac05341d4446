import { CircleAlert, CirclePause, CircleStop, PowerOff, WifiOff } from 'lucide-react';
import { request } from '../state/bridge.ts';
import { Card } from './card.tsx';
import type { EntryOf } from './fold.ts';
import { WithHandles } from './handles.tsx';
import { Line } from './lines.tsx';

const halts = {
  parked: { name: 'Parked', icon: CirclePause, tone: 'needed' },
  interrupted: { name: 'Interrupted', icon: PowerOff, tone: 'needed' },
  failed: { name: 'The task failed', icon: CircleAlert, tone: 'failed' },
  offline: { name: 'The model is out of reach', icon: WifiOff, tone: 'failed' },
} as const;

interface HaltProps {
  why: keyof typeof halts;
  text: string;
  run: string;
  scripted: boolean;
}

/** A run that is not working, but can go on. */
export function Halt({ why, text, run, scripted }: HaltProps) {
  const failed = halts[why].tone === 'failed';
  return (
    <Card {...halts[why]} scripted={scripted}>
      <p>
        <WithHandles>{text}</WithHandles>
      </p>
      <div className="actions">
        <button type="button" className="button primary" onClick={() => request('run.resume', { run })}>
          {failed ? 'Try again' : 'Resume'}
        </button>
        {!failed && (
          <button type="button" className="button" onClick={() => request('run.stop', { run })}>
            Stop
          </button>
        )}
      </div>
    </Card>
  );
}

export function Ending({ status, text, offline, open, run, scripted }: EntryOf<'end'>) {
  if (status === 'stopped')
    return (
      <Line icon={CircleStop} tone="answer">
        {text || 'Stopped.'}
      </Line>
    );
  const why = offline ? 'offline' : status;
  return open ? (
    <Halt why={why} text={text} run={run} scripted={scripted} />
  ) : (
    <Line icon={halts[why].icon}>{text}</Line>
  );
}
