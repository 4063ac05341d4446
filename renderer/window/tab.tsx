import {
  Binoculars,
  Bookmark,
  CalendarClock,
  CircleDashed,
  Download,
  Globe,
  Hand,
  History,
  type LucideIcon,
  MousePointer2,
  Repeat,
  Settings,
  ShieldCheck,
  TriangleAlert,
  Users,
  Volume2,
  VolumeX,
  X,
} from 'lucide-react';
import { type CSSProperties, type KeyboardEvent, type MouseEvent, memo, useEffect, useState } from 'react';
import type { TabState } from '../../agent/contract/calls/tabs.ts';
import { isPrivateProfile, personalProfile, sameProfile } from '../../agent/contract/profiles.ts';
import type { Sheet } from '../../agent/contract/sheets.ts';
import { request } from '../ipc/bridge.ts';
import { useProfileColour } from '../state/profiles.ts';
import { profileName, Spinner } from '../ui/labels.tsx';
import { menuPositionBelow } from './menu-position.ts';
import { dragTab } from './tab-drag.ts';

const sheetIcons: Record<Sheet, LucideIcon> = {
  settings: Settings,
  history: History,
  bookmarks: Bookmark,
  downloads: Download,
  profiles: Users,
  routines: Repeat,
  watches: Binoculars,
  schedules: CalendarClock,
};

/** The spinner starts only after this long. Most loads are over by then, and animating it takes CPU from the page. */
const spinnerDelayMs = 800;

function LoadingIcon() {
  const [isSlow, setSlow] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setSlow(true), spinnerDelayMs);
    return () => clearTimeout(timer);
  }, []);
  return isSlow ? <Spinner /> : <CircleDashed className="tab-loading" />;
}

function TabIcon({ tab }: { tab: TabState }) {
  if (tab.loading) return <LoadingIcon />;
  if (tab.error) return <TriangleAlert />;
  const Icon = tab.sheet ? sheetIcons[tab.sheet] : Globe;
  return tab.favicon ? <img src={tab.favicon} alt="" draggable={false} /> : <Icon />;
}

const marks = {
  driving: { Icon: MousePointer2, label: 'The agent is working here' },
  waiting: { Icon: Hand, label: 'Needs you' },
  guarded: { Icon: ShieldCheck, label: 'Guarded by Belay until you use it again' },
};

function AgentMark({ tab: { activity, guarded } }: { tab: TabState }) {
  if (!activity && !guarded) return null;
  const { Icon, label } = marks[activity ?? 'guarded'];
  return (
    <span className="tab-guard" data-activity={activity} role="img" aria-label={label} title={label}>
      <Icon />
    </span>
  );
}

/** Arrows only move the focus, so that passing over a sleeping tab does not load it. */
function neighbour({ key, currentTarget: tab }: KeyboardEvent): Element | undefined {
  const all = [...(tab.parentElement?.querySelectorAll('.tab') ?? [])];
  const at = all.indexOf(tab);
  const targets: Record<string, Element | undefined> = {
    ArrowLeft: all.at(at - 1),
    ArrowRight: all[at + 1] ?? all[0],
    Home: all[0],
    End: all.at(-1),
  };
  return targets[key];
}

/** For an icon in a tab, since ARIA allows no button there. The keyboard has shortcuts and the tab’s menu. */
const iconClick = (act: () => unknown) => ({
  onClick(event: MouseEvent) {
    event.stopPropagation();
    act();
  },
});

export const Tab = memo(({ tab, index, selected }: { tab: TabState; index: number; selected: boolean }) => {
  const title = tab.title || tab.url || 'New tab';
  // A private window says so once, for all its tabs.
  const isUsual = sameProfile(tab.profile, personalProfile) || isPrivateProfile(tab.profile);
  const profile = isUsual ? undefined : profileName(tab.profile);
  const colour = useProfileColour(tab.profile);
  const isMuted = tab.sound === 'muted';
  const close = () => request('tabs.close', { tab: tab.id });
  const activate = async ({ detail, currentTarget }: MouseEvent<HTMLElement>) => {
    const byPointer = detail > 0;
    if (byPointer) currentTarget.blur();
    await request('tabs.activate', { tab: tab.id });
    // A guarded page gets no focus: a key press there would take the tab over from its run.
    if (byPointer && !tab.guarded) await request('tabs.focusPage', {});
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const step = event.shiftKey && { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    const next = neighbour(event);
    if (step) void request('tabs.move', { tab: tab.id, index: Math.max(0, index + step) });
    else if (next instanceof HTMLElement) next.focus();
    if (event.key === 'Delete') void close();
  };
  return (
    <button
      type="button"
      role="tab"
      className="tab"
      title={profile ? `${title} (${profile})` : title}
      aria-selected={selected}
      aria-description={
        [tab.pinned && 'Pinned', tab.group && `Task: ${tab.group.name}`].filter(Boolean).join('. ') || undefined
      }
      aria-keyshortcuts="Delete Shift+ArrowLeft Shift+ArrowRight"
      tabIndex={selected ? 0 : -1}
      data-tab={tab.id}
      data-grouped={tab.group && ''}
      data-pinned={tab.pinned || undefined}
      data-coloured={(profile && colour && true) || undefined}
      style={{ '--profile': colour } as CSSProperties}
      onClick={activate}
      // Otherwise a middle click starts autoscroll when the strip overflows.
      onMouseDown={(event) => event.button === 1 && event.preventDefault()}
      onAuxClick={(event) => event.button === 1 && close()}
      onContextMenu={({ currentTarget }) => request('menu.tab', { tab: tab.id, ...menuPositionBelow(currentTarget) })}
      onPointerDown={(event) => dragTab(tab.id, event)}
      onKeyDown={onKeyDown}
    >
      <TabIcon tab={tab} />
      <span className="truncate tab-title">{title}</span>
      <AgentMark tab={tab} />
      {tab.sound && (
        <span
          className="tab-sound"
          role="img"
          aria-label={isMuted ? 'Muted' : 'Playing sound'}
          title={isMuted ? 'Unmute' : 'Mute'}
          {...iconClick(() => request('tabs.mute', { tab: tab.id, on: !isMuted }))}
        >
          {isMuted ? <VolumeX /> : <Volume2 />}
        </span>
      )}
      {profile && <span className="tag">{profile}</span>}
      {!tab.pinned && (
        <span className="tab-close" title="Close tab" aria-hidden="true" {...iconClick(close)}>
          <X />
        </span>
      )}
    </button>
  );
});
