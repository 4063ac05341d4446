import { z } from 'zod';
import { type CommandName, commandNames } from '../commands.ts';
import type { ProfileRef } from '../profiles.ts';
import { type Sheet, sheets } from '../sheets.ts';
import { Address, call, None, OfTab, ProfileName } from './call.ts';

export interface TabState {
  id: string;
  title: string;
  /** Empty for a blank tab. */
  url: string;
  /** The registrable domain, for the address bar to emphasise. */
  site: string;
  /** A data: address, since the window loads nothing remote. */
  favicon?: string;
  loading: boolean;
  canGoBack: boolean;
  canGoForward: boolean;
  profile: ProfileRef;
  pinned: boolean;
  /** Nothing while the tab is silent and not muted. */
  sound?: 'playing' | 'muted';
  /** The page tried to open a window by itself. */
  blockedPopup: boolean;
  /** A run's guard is on this tab. */
  guarded: boolean;
  /** Set on the tab that a live run is in now: the agent is driving it, or waits for the person. */
  activity?: 'driving' | 'waiting';
  /** The conversation whose tab this is. */
  group?: { conversation: string; name: string };
  /** The tab shows one of Belay's own pages, and has no address. */
  sheet?: Sheet;
  /** The page's view is hidden, and the window shows this in its place. */
  error?: { title: string; advice: string };
}

export interface TabsState {
  tabs: TabState[];
  active: string;
  isPrivate?: boolean;
  /** The person has used another of Belay's windows since this one. */
  isBehind?: boolean;
}

const Pixels = z.number().min(0).max(100_000);
/** Where a native menu opens, in the window's CSS pixels. */
const Spot = z.object({ x: Pixels, y: Pixels });

/** What a sheet opens with. */
const SheetStart = z.object({
  settingsPage: z.string().optional(),
  newWatch: z.object({ url: z.string().optional(), name: z.string().optional() }).optional(),
});
export type SheetStart = z.infer<typeof SheetStart>;

export const tabCalls = {
  'tabs.state': call(None).gives<TabsState>(),
  /** `address` is whatever the person typed: an address, or words to search for. Without `isChosen` it is a link. */
  'tabs.open': call(
    z.object({ address: Address.optional(), profile: ProfileName.optional(), isChosen: z.boolean().optional() }),
  ),
  'tabs.go': call(OfTab.extend({ address: Address })),
  'tabs.activate': call(OfTab),
  'tabs.close': call(OfTab),
  /** Pinned tabs stay before the others, whatever the index. */
  'tabs.move': call(OfTab.extend({ index: z.int().min(0) })),
  /** The tab was dragged out of its strip and let go, at this point of the screen. */
  'tabs.drop': call(OfTab.extend({ x: z.number(), y: z.number() })),
  'tabs.mute': call(OfTab.extend({ on: z.boolean() })),
  'tabs.focusPage': call(None),
  'tabs.pageHasKeyboard': call(None).gives<boolean>(),
  'tabs.back': call(OfTab),
  'tabs.forward': call(OfTab),
  'tabs.reload': call(OfTab),
  'tabs.stop': call(OfTab),
  /** Where pages go, in the window's CSS pixels. */
  'tabs.place': call(z.object({ x: Pixels, y: Pixels, width: Pixels, height: Pixels })),
  /** Brings forward the tab that shows this sheet, or opens one. */
  'tabs.openSheet': call(z.object({ sheet: z.enum(Object.keys(sheets) as Sheet[]), start: SheetStart.optional() })),
  /** Lifts the window's own contents over the page, which shows through, so that a list can hang over it. */
  'tabs.overlay': call(z.object({ on: z.boolean() })),
  'menu.app': call(Spot),
  'menu.tab': call(OfTab.extend(Spot.shape)),
  'menu.allTabs': call(Spot),
  'menu.popups': call(OfTab.extend(Spot.shape)),
  'command.run': call(z.object({ command: z.enum(commandNames) })),
};

export type TabPush =
  | { type: 'tabs'; state: TabsState }
  /** All that changed was within these tabs. */
  | { type: 'tabs.within'; tabs: TabState[] }
  /** The tab has come from another window, and belongs where the pointer is. */
  | { type: 'tab-dropped'; tab: string; x: number }
  /** A private window has opened a sheet in this one. */
  | { type: 'sheet-start'; start: SheetStart }
  | { type: 'command'; command: CommandName };
