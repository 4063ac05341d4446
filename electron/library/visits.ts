import { withoutCredentials } from '../../agent/contract/addresses.ts';
import type { LibraryPush } from '../../agent/contract/calls/library.ts';
import { profileKey } from '../../agent/contract/profiles.ts';
import { siteOf } from '../../agent/gate/sites.ts';
import { pageTitle } from '../../agent/library/search.ts';
import type { Store } from '../../agent/store/store.ts';
import type { VisitOrigin } from '../../agent/store/visits.ts';
import { aboutBlank, isWeb } from '../base/addresses.ts';
import { Throttle } from '../base/throttle.ts';
import type { Destination, Tab } from '../tabs/tab.ts';

const longestAddress = 8192;
const pageOf = (url: string): string => withoutCredentials(url).replace(/#(?![/!]).*/, '');

/** Writes the person's own visits in a tab to the history of its profile. */
export function recordVisits(
  tab: Tab,
  { history, bookmarks }: Pick<Store, 'history' | 'bookmarks'>,
  changed: (what: LibraryPush['changed']) => void,
): void {
  if (tab.profile.kind !== 'named') return;
  const { contents } = tab;
  const profile = profileKey(tab.profile);
  const throttle = new Throttle();
  /** Where the person has sent the tab, until that load starts. */
  let wanted: Destination | undefined;
  let load: { to?: Destination; guarded: boolean } = { guarded: false };
  /** A pop-up's first page counts as a followed link, since a click in its opener led to it. */
  let isOpening = tab.opener !== undefined;
  let current: { url: string; title?: string; icon?: string } | undefined;

  function write(work: () => void): void {
    try {
      work();
      changed('history');
    } catch {
      // Browsing goes on when the store cannot be written; the next task reports why.
    }
  }

  function visit(url: string, arrival: VisitOrigin): void {
    if (!isWeb(url) || url.length > longestAddress) return;
    if (arrival !== 'chosen' && current && pageOf(current.url) === pageOf(url)) return;
    current = { url: withoutCredentials(url) };
    throttle.reset();
    write(() => history.add(profile, url, arrival));
  }

  /** The page's title and icon, if they are not yet those in the history. */
  function changedDetails(): typeof current {
    if (!current || tab.closed || tab.guard || pageOf(contents.getURL()) !== pageOf(current.url)) return undefined;
    const state = tab.state();
    const [title, icon] = [pageTitle(state), state.favicon];
    if (state.error || (title === (current.title ?? '') && icon === current.icon)) return undefined;
    return { url: current.url, title, icon };
  }

  function saveDetails(): void {
    const page = changedDetails();
    if (!page) return;
    const { url, title = '' } = page;
    const icon = page.icon === current?.icon ? undefined : page.icon;
    current = page;
    write(() => {
      history.describe(profile, { url, title, icon: icon ?? null });
      if (icon && bookmarks.setIcon(url, icon)) changed('bookmarks');
    });
  }

  tab.on('user-navigation', (to) => {
    wanted = to;
  });
  contents.on('did-start-navigation', ({ url, isMainFrame, isSameDocument, initiator }) => {
    // A new tab loads its empty page on the way to the address.
    if (!isMainFrame || isSameDocument || (url === aboutBlank && isWeb(wanted?.url ?? ''))) return;
    load = { to: initiator ? undefined : wanted, guarded: tab.guard !== undefined };
    wanted = undefined;
  });
  contents.on('did-navigate', (_event, url, status) => {
    const isFollowed = tab.gestures.consume('visit') || isOpening || load.to;
    isOpening &&= !isWeb(url);
    if (tab.guard || load.guarded || status >= 400) current = undefined;
    else if (load.to?.isChosen && siteOf(load.to.url) === siteOf(url)) visit(url, 'chosen');
    else visit(url, isFollowed ? 'followed' : 'led');
  });
  contents.on('did-navigate-in-page', (_event, url, isMainFrame) => {
    if (isMainFrame && !tab.guard && tab.gestures.consume('visit')) visit(url, 'followed');
  });
  tab.on('changed', () => changedDetails() && throttle.run(saveDetails));
}
