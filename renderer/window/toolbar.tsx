import { AppWindow, ArrowLeft, ArrowRight, EllipsisVertical, PanelRight, RotateCw, X } from 'lucide-react';
import { useEffect, useRef } from 'react';
import { AddressBar } from '../address-bar/address-bar.tsx';
import { DownloadsButton } from '../downloads/downloads-button.tsx';
import { isMac, onCommand, request } from '../ipc/bridge.ts';
import { BlockingButton } from '../page/blocking-button.tsx';
import { AutofillButton } from '../passwords/autofill-button.tsx';
import { ProfileButton } from '../profiles/profile-button.tsx';
import { OptInNotice } from '../settings/opt-in-notice.tsx';
import { UpdateNotice } from '../settings/update-notice.tsx';
import { needsPerson, useChat } from '../state/chat.ts';
import { togglePanel, useLayout } from '../state/layout.ts';
import { usePage } from '../state/pages.ts';
import { activeTab, useTabs } from '../state/tabs.ts';
import { IconButton } from '../ui/buttons.tsx';
import { focusNextArea } from './focus-next-area.ts';
import { menuPositionBelow } from './menu-position.ts';

function ZoomButton() {
  const { zoom } = usePage(useTabs(({ active }) => active));
  if (!zoom) return null;
  return (
    <button
      type="button"
      className="zoom-button"
      title="Back to actual size"
      aria-label={`Zoom ${zoom}%: back to actual size`}
      onClick={() => request('command.run', { command: 'zoom-reset' })}
    >
      {zoom}%
    </button>
  );
}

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

/** Opens the application menu. Only macOS shows a menu bar. */
function MenuButton() {
  const button = useRef<HTMLButtonElement>(null);
  useEffect(() => onCommand('show-menu', () => button.current?.click()), []);
  return (
    <IconButton
      ref={button}
      icon={EllipsisVertical}
      label="Menu"
      aria-haspopup="menu"
      aria-keyshortcuts="Alt+F F10"
      onClick={({ currentTarget }) => request('menu.app', menuPositionBelow(currentTarget))}
    />
  );
}

export function Toolbar() {
  useEffect(() => onCommand('focus-next', focusNextArea), []);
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
      {tab?.blockedPopup && (
        <IconButton
          icon={AppWindow}
          label="Pop-up blocked"
          aria-haspopup="menu"
          className="icon-button blocked-popup"
          onClick={({ currentTarget }) => request('menu.popups', { tab: tab.id, ...menuPositionBelow(currentTarget) })}
        />
      )}
      <AutofillButton />
      {tab?.site && <BlockingButton tab={tab} />}
      <ZoomButton />
      <DownloadsButton />
      <UpdateNotice />
      <OptInNotice />
      <ProfileButton />
      <PanelToggle />
      {!isMac && <MenuButton />}
    </div>
  );
}
