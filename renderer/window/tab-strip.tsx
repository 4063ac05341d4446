import { ChevronDown, Plus, VenetianMask } from 'lucide-react';
import { Fragment, useEffect, useRef } from 'react';
import type { TabState } from '../../agent/contract/calls/tabs.ts';
import { isMac, request } from '../ipc/bridge.ts';
import { showConversation } from '../state/chat.ts';
import { openBlankTab, useTabs } from '../state/tabs.ts';
import { IconButton } from '../ui/buttons.tsx';
import { WithHandles } from '../ui/handles.tsx';
import { menuPositionBelow } from './menu-position.ts';
import { Tab } from './tab.tsx';

/** With more tabs than this, the smallest window cuts their titles short. */
const maxTabsWithoutMenu = 6;

/** A tab list may hold only tabs, so screen readers get the name from each tab's description. */
function GroupName({ conversation, name }: NonNullable<TabState['group']>) {
  return (
    <span className="tab-group truncate" title={name} aria-hidden="true" onClick={() => showConversation(conversation)}>
      <WithHandles>{name}</WithHandles>
    </span>
  );
}

export function TabStrip() {
  const { tabs, active, isPrivate } = useTabs();
  const list = useRef<HTMLDivElement>(null);
  const activeIndex = tabs.findIndex(({ id }) => id === active);
  const profile = tabs[activeIndex]?.profile;
  useEffect(() => {
    const strip = list.current;
    if (!strip) return;
    // Keeps the active tab in view. The observer also fires once when it starts.
    const observer = new ResizeObserver(() =>
      strip.querySelectorAll('.tab')[activeIndex]?.scrollIntoView({ inline: 'nearest' }),
    );
    observer.observe(strip);
    return () => observer.disconnect();
  }, [activeIndex]);
  return (
    <header className="tab-strip" data-mac={isMac || undefined}>
      <div
        ref={list}
        className="tabs"
        role="tablist"
        aria-label="Tabs"
        onWheel={({ currentTarget, deltaY }) => currentTarget.scrollBy(deltaY, 0)}
      >
        {tabs.map((tab, index) => (
          <Fragment key={tab.id}>
            {tab.group && tab.group.conversation !== tabs[index - 1]?.group?.conversation && (
              <GroupName {...tab.group} />
            )}
            <Tab tab={tab} index={index} selected={index === activeIndex} />
          </Fragment>
        ))}
      </div>
      <IconButton
        icon={Plus}
        label="New tab"
        onClick={() => openBlankTab(profile?.kind === 'named' ? profile.name : undefined)}
      />
      {tabs.length > maxTabsWithoutMenu && (
        <IconButton
          icon={ChevronDown}
          label={`All ${tabs.length} tabs`}
          aria-haspopup="menu"
          onClick={({ currentTarget }) => request('menu.allTabs', menuPositionBelow(currentTarget))}
        />
      )}
      {isPrivate && (
        <span className="private-mark">
          <VenetianMask /> Private
        </span>
      )}
    </header>
  );
}
