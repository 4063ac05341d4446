import { Hourglass, Info } from 'lucide-react';
import { request } from '../ipc/bridge.ts';
import { AddressOfferBar, SaveOfferBar } from '../passwords/save-offer-bar.tsx';
import { openSettings } from '../settings/navigation.ts';
import { usePage } from '../state/pages.ts';
import { activeTab, useTabs } from '../state/tabs.ts';
import { Button } from '../ui/buttons.tsx';
import { FindBar } from './find-bar.tsx';
import { PagePromptForm } from './page-prompt-form.tsx';
import { refusesSignIn } from './refused-sign-in.ts';
import { SecurityKeyBar } from './security-key-bar.tsx';

function UnresponsiveBar({ tab }: { tab: string }) {
  return (
    <div className="hstack page-bar">
      <Hourglass className="muted" />
      <p className="grow" role="alert">
        This page is not responding.
      </p>
      <Button onClick={() => request('page.unresponsive', { tab, choice: 'wait' })}>Wait</Button>
      <Button onClick={() => request('page.unresponsive', { tab, choice: 'end' })}>Stop the page</Button>
    </div>
  );
}

function RefusedSignInBar() {
  return (
    <div className="hstack page-bar">
      <Info className="muted" />
      <p className="grow" role="status">
        This site refuses sign-ins inside Belay. For tasks here, turn on “Work in your own Chrome”.
      </p>
      <Button onClick={() => openSettings('Capabilities')}>Open Settings</Button>
    </div>
  );
}

export function PageBars() {
  const tab = useTabs(({ active }) => active);
  const refused = useTabs((tabs) => refusesSignIn(activeTab(tabs)?.url ?? ''));
  const { form, unresponsive, securityKey } = usePage(tab);
  return (
    <>
      {form ? <PagePromptForm key={form.id} form={form} /> : unresponsive && <UnresponsiveBar tab={tab} />}
      {securityKey && <SecurityKeyBar tab={tab} state={securityKey} />}
      {refused && <RefusedSignInBar />}
      <SaveOfferBar tab={tab} />
      <AddressOfferBar tab={tab} />
      <FindBar tab={tab} />
    </>
  );
}
