import { KeyRound } from 'lucide-react';
import type { PageState } from '../../agent/contract/calls/page.ts';
import { request } from '../ipc/bridge.ts';
import { Button } from '../ui/buttons.tsx';

const texts = {
  waiting: 'Touch your security key to go on. Belay cannot ask for a key’s PIN.',
  absent: 'This page asked for a passkey or security key. Plug in a USB key and try again, or sign in another way.',
  unsupported: 'Belay cannot use a passkey on this computer or a phone. Sign in another way.',
};

export function SecurityKeyBar({ tab, state }: { tab: string; state: NonNullable<PageState['securityKey']> }) {
  return (
    <div className="hstack page-bar">
      <KeyRound className="muted" />
      <p className="grow" role="status">
        {texts[state]}
      </p>
      <Button onClick={() => request('page.dismissKey', { tab })}>{state === 'waiting' ? 'Cancel' : 'Close'}</Button>
    </div>
  );
}
