import { ArrowLeft, ArrowRight, PanelRight, RotateCw, X } from 'lucide-react';
import { IconButton } from '../parts/icon-button.tsx';
import { request } from '../state/bridge.ts';
import { needsPerson, useChat } from '../state/chat.ts';
import { togglePanel, useLayout } from '../state/layout.ts';
import { activeTab, useTabs } from '../state/tabs.ts';
import { AddressBar } from './address-bar.tsx';

function PanelToggle() {
  const open = useLayout((layout) => layout.panelOpen);
  const needed = useChat(({ runs }) => runs.filter(needsPerson).length);
  const label = open ? 'Hide the panel' : `Show the panel${needed ? ': you are needed' : ''}`;
  return (
    <IconButton icon={PanelRight} label={label} onClick={togglePanel}>
      {!open && needed > 0 && <span className="badge">{needed}</span>}
    </IconButton>
  );
}

export function Toolbar() {
  const tab = useTabs(activeTab);
  const send = (name: `tabs.${'back' | 'forward' | 'reload' | 'stop'}`) => () => tab && request(name, { tab: tab.id });
  return (
    <div className="toolbar">
      <IconButton icon={ArrowLeft} label="Back" disabled={!tab?.canGoBack} onClick={send('tabs.back')} />
      <IconButton icon={ArrowRight} label="Forward" disabled={!tab?.canGoForward} onClick={send('tabs.forward')} />
      {tab?.loading ? (
        <IconButton icon={X} label="Cancel loading" onClick={send('tabs.stop')} />
      ) : (
        <IconButton icon={RotateCw} label="Reload" disabled={!tab?.url} onClick={send('tabs.reload')} />
      )}
      <AddressBar tab={tab} />
      <PanelToggle />
    </div>
  );
}
