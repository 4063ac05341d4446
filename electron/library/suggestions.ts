import { withoutCredentials } from '../../agent/contract/addresses.ts';
import type { Suggestion, Suggestions } from '../../agent/contract/calls/library.ts';
import type { CallInput } from '../../agent/contract/ipc.ts';
import { personalProfile, profileKey } from '../../agent/contract/profiles.ts';
import { searchEngineName } from '../../agent/contract/search-engines.ts';
import { parseAddress, searchUrl } from '../../agent/gate/typed-address.ts';
import { searchableText, searchTerms } from '../../agent/library/search.ts';
import type { Store } from '../../agent/store/store.ts';
import { isWeb } from '../base/addresses.ts';
import type { Tabs } from '../tabs/tabs.ts';

const mostRows = 8;

/** The first origin whose host starts with the text, but one that is spelled out wins over a longer one. */
function completionOf(text: string, origins: string[]): Suggestions['completion'] {
  const hosts = origins.flatMap((origin) => {
    const { host, href } = new URL(origin);
    return [host.replace(/^www\./, ''), host].map((host) => ({ host, url: href }));
  });
  return hosts.find(({ host }) => host === text) ?? hosts.find(({ host }) => host.startsWith(text));
}

/** What the address bar offers. All of it comes from this machine. */
export function suggest(
  { text, completes }: CallInput<'address.suggest'>,
  tabs: Tabs,
  { bookmarks, history }: Pick<Store, 'bookmarks' | 'history'>,
  search: string,
): Suggestions {
  const words = text.trim();
  if (!words) return { text, rows: [] };
  const profile = profileKey(tabs.active?.profile ?? personalProfile);
  const terms = searchTerms(words);
  const hasTerms = (words: string): boolean => terms.every((term) => words.includes(term));
  const open = tabs.all
    .values()
    .filter((tab) => tab !== tabs.active && profileKey(tab.profile) === profile)
    .map((tab) => tab.state())
    .filter(({ url, title }) => isWeb(url) && hasTerms(searchableText(url, title)))
    .map(({ id, url, title, favicon }) => ({ tab: id, url: withoutCredentials(url), title, icon: favicon ?? null }));
  const bookmarked = bookmarks.find(words, 50).filter(({ url }) => isWeb(url) && URL.canParse(url));

  const start = text.toLowerCase();
  const origins = [...history.chosenOrigins(profile, start), ...bookmarked.map(({ url }) => new URL(url).origin)];
  const completion = completes ? completionOf(start, origins) : undefined;
  const address = completion?.url ?? parseAddress(words);
  const rows: Suggestion[] = [
    ...(address ? [{ kind: 'address', url: address, title: '', icon: null } as const] : []),
    {
      kind: 'search',
      url: searchUrl(words, search),
      title: `Search ${searchEngineName(search)} for “${words}”`,
      icon: null,
    },
    ...open.take(2).map((tab) => ({ ...tab, kind: 'tab' }) as const),
    ...bookmarked.slice(0, 3).map(({ url, title, icon }) => ({ kind: 'bookmark', url, title, icon }) as const),
    ...history.find(profile, words, mostRows).map((page) => ({ ...page, kind: 'history' }) as const),
  ];
  const isNew = (row: Suggestion, index: number): boolean =>
    row.kind === 'tab' || rows.findIndex(({ url }) => url === row.url) === index;
  return { text, completion, rows: rows.filter(isNew).slice(0, mostRows) };
}
