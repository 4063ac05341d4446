import { Shield, ShieldOff } from 'lucide-react';
import { useRef, useState } from 'react';
import type { TabState } from '../../agent/contract/calls/tabs.ts';
import { request } from '../ipc/bridge.ts';
import { useCall } from '../ipc/use-call.ts';
import { openSettings } from '../settings/navigation.ts';
import { SwitchRow } from '../settings/rows.tsx';
import { onBlockingChange } from '../state/blocking.ts';
import { usePage } from '../state/pages.ts';
import { Button, IconButton } from '../ui/buttons.tsx';
import { Popup } from '../ui/popup.ts';
import { useOverlay } from '../ui/use-overlay.ts';

/** The count of blocked requests on a web page, which opens the switch for its site. */
export function BlockingButton({ tab: { id, site, guarded } }: { tab: TabState }) {
  const { value: choices } = useCall('blocking.state', {}, onBlockingChange);
  const { blocked = 0 } = usePage(id);
  const [openOn, setOpenOn] = useState<string>();
  const trigger = useRef<HTMLButtonElement>(null);
  // If the page moves on, the switch must not come to stand for another site.
  const isOpen = openOn === site;
  const close = (): void => setOpenOn(undefined);
  if (openOn && !isOpen) close();
  useOverlay(isOpen);
  if (choices?.on === false) return null;
  const isOn = !choices?.exempt.includes(site);
  const setSite = async (on: boolean): Promise<void> => {
    await request('blocking.setSite', { site, on });
    // A reload would take the tab from the agent.
    if (!guarded) await request('tabs.reload', { tab: id });
  };
  const showSettings = (): void => {
    close();
    openSettings('Adverts');
  };
  return (
    <>
      <IconButton
        ref={trigger}
        icon={isOn ? Shield : ShieldOff}
        className="icon-button blocking-button"
        label={`Adverts and trackers: ${isOn ? `${blocked} blocked` : 'allowed here'}`}
        aria-haspopup="dialog"
        aria-expanded={isOpen}
        onClick={() => setOpenOn(site)}
      >
        {isOn && blocked > 0 && <span className="badge">{blocked > 99 ? '99+' : blocked}</span>}
      </IconButton>
      {isOpen && (
        <Popup
          label="Adverts and trackers"
          className="floating blocking-popup"
          placement="bottom end"
          triggerRef={trigger}
          onClose={close}
        >
          <SwitchRow
            title={`Block adverts and trackers on ${site}`}
            hint={
              isOn ? `${blocked} blocked on this page. Turn it off if the site does not work.` : 'Off for this site.'
            }
            on={isOn}
            onChange={setSite}
          />
          <Button onClick={showSettings}>All settings for adverts</Button>
        </Popup>
      )}
    </>
  );
}
