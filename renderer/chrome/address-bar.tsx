import { Globe, Lock, Search } from 'lucide-react';
import { type KeyboardEvent, useState } from 'react';
import type { TabState } from '../../agent/contract/ipc.ts';
import { request } from '../state/bridge.ts';
import { addressParts } from './address-parts.ts';

function AddressIcon({ tab }: { tab?: TabState }) {
  if (!tab?.url) return <Search />;
  return tab.url.startsWith('https:') && !tab.error ? <Lock role="img" aria-label="Encrypted connection" /> : <Globe />;
}

export function AddressBar({ tab }: { tab?: TabState }) {
  const [typed, setTyped] = useState<{ tab?: string; text: string }>();
  const url = tab?.url ?? '';
  const text = typed && typed.tab === tab?.id ? typed.text : url;
  const { before, site, after } = addressParts(url, tab?.site ?? '');

  const onKeyDown = ({ key, currentTarget, nativeEvent }: KeyboardEvent<HTMLInputElement>) => {
    if (key === 'Escape') setTyped(undefined);
    if (key !== 'Enter' || nativeEvent.isComposing || !text.trim()) return;
    void (tab ? request('tabs.go', { tab: tab.id, address: text }) : request('tabs.open', { address: text }));
    currentTarget.blur();
  };

  return (
    <div className="address">
      <AddressIcon tab={tab} />
      <input
        id="address"
        aria-label="Address"
        placeholder="Search or enter an address"
        spellCheck={false}
        autoComplete="off"
        value={text}
        onChange={(event) => setTyped({ tab: tab?.id, text: event.target.value })}
        onFocus={(event) => event.target.select()}
        onBlur={() => setTyped(undefined)}
        onKeyDown={onKeyDown}
      />
      <div className="address-shown" aria-hidden="true">
        <span className="address-host">
          <bdi dir="ltr">
            {before}
            <b>{site}</b>
          </bdi>
        </span>
        <span className="address-rest">{after}</span>
      </div>
    </div>
  );
}
