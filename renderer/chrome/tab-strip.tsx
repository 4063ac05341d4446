import { Globe, Plus, ShieldCheck, TriangleAlert, X } from 'lucide-react';
import { type KeyboardEvent, useEffect, useRef } from 'react';
import type { TabState } from '../../agent/contract/ipc.ts';
import { personalProfile, profileKey } from '../../agent/contract/profiles.ts';
import { IconButton } from '../parts/icon-button.tsx';
import { profileName, Spinner } from '../parts/labels.tsx';
import { isMac, request } from '../state/bridge.ts';
import { openBlankTab, useTabs } from '../state/tabs.ts';

function TabIcon({ tab }: { tab: TabState }) {
  if (tab.loading) return <Spinner />;
  if (tab.error) return <TriangleAlert />;
  return tab.favicon ? <img src={tab.favicon} alt="" /> : <Globe />;
}

/** Arrows only move the focus: activating a tab hands the keyboard to its page. */
function neighbour({ key, currentTarget: tab }: KeyboardEvent): Element | null | undefined {
  const { firstElementChild: first, lastElementChild: last } = tab.parentElement ?? {};
  const targets: Record<string, Element | null | undefined> = {
    ArrowLeft: tab.previousElementSibling ?? last,
    ArrowRight: tab.nextElementSibling ?? first,
    Home: first,
    End: last,
  };
  return targets[key];
}

function Tab({ tab, selected }: { tab: TabState; selected: boolean }) {
  const element = useRef<HTMLButtonElement>(null);
  useEffect(() => {
    if (selected) element.current?.scrollIntoView({ inline: 'nearest' });
  }, [selected]);
  const title = tab.title || tab.url || 'New tab';
  const profile = profileKey(tab.profile) === profileKey(personalProfile) ? undefined : profileName(tab.profile);
  const close = () => request('tabs.close', { tab: tab.id });
  const onKeyDown = (event: KeyboardEvent) => {
    const next = neighbour(event);
    if (next instanceof HTMLElement) next.focus();
    if (event.key === 'Delete') void close();
  };
  return (
    <button
      ref={element}
      type="button"
      role="tab"
      className="tab"
      title={profile ? `${title} (${profile})` : title}
      aria-selected={selected}
      aria-keyshortcuts="Delete"
      tabIndex={selected ? 0 : -1}
      onClick={() => request('tabs.activate', { tab: tab.id })}
      onAuxClick={(event) => event.button === 1 && close()}
      onKeyDown={onKeyDown}
    >
      <TabIcon tab={tab} />
      <span className="tab-title">{title}</span>
      {tab.guarded && <ShieldCheck className="tab-guard" role="img" aria-label="Guarded by Belay" />}
      {profile && <span className="tag">{profile}</span>}
      {/* For the pointer only: a tab may hold no other control, and Delete closes it. */}
      <span
        className="tab-close"
        title="Close tab"
        aria-hidden="true"
        onClick={(event) => {
          event.stopPropagation();
          void close();
        }}
      >
        <X />
      </span>
    </button>
  );
}

export function TabStrip() {
  const { tabs, active } = useTabs();
  return (
    <header className="tab-strip" data-mac={isMac || undefined}>
      <div className="tabs" role="tablist" aria-label="Tabs">
        {tabs.map((tab) => (
          <Tab key={tab.id} tab={tab} selected={tab.id === active} />
        ))}
      </div>
      <IconButton icon={Plus} label="New tab" onClick={openBlankTab} />
    </header>
  );
}
