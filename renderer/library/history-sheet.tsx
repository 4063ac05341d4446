import { History, SearchX } from 'lucide-react';
import { useState } from 'react';
import type { Visit } from '../../agent/contract/calls/library.ts';
import { historyChanged, request } from '../ipc/bridge.ts';
import { useCall } from '../ipc/use-call.ts';
import { useActiveProfileName } from '../state/tabs.ts';
import { Button } from '../ui/buttons.tsx';
import { SearchInput, Select } from '../ui/forms.tsx';
import { ErrorText } from '../ui/labels.tsx';
import { EmptyState, SheetFrame } from '../ui/sheet.tsx';
import { ClearHistory } from './clear-history.tsx';
import { LinkButton, LinkIcon, LinkText, linkName } from './link.tsx';
import { RowMenu } from './row-menu.tsx';

const dates = new Intl.DateTimeFormat(undefined, { dateStyle: 'full' });
const times = new Intl.DateTimeFormat(undefined, { timeStyle: 'short' });

function dayOf({ at }: Visit): string {
  const [day, today] = [dates.format(at), new Date()];
  if (day === dates.format(today)) return 'Today';
  return day === dates.format(today.setDate(today.getDate() - 1)) ? 'Yesterday' : day;
}

function VisitRow({ visit, profile }: { visit: Visit; profile: string }) {
  const { id, url, site, icon, at } = visit;
  const actions = {
    'Remove from history': () => request('history.removeVisit', { id }),
    [`Remove all of ${site}`]: () => request('history.removeSite', { profile, site }),
  };
  return (
    <li className="library-row">
      <LinkButton className="row" url={url} profile={profile}>
        <time>{times.format(at)}</time>
        <LinkIcon icon={icon} />
        <LinkText link={visit} />
      </LinkButton>
      <RowMenu name={linkName(visit)} actions={actions} />
    </li>
  );
}

export function HistorySheet() {
  const { value: profiles = [] } = useCall('profiles.list', {});
  const activeProfile = useActiveProfileName();
  // `pages` has, for each page before this one, its last visit.
  const [view, setView] = useState({ profile: activeProfile, query: '', pages: [] as Visit[] });
  const { profile, query, pages } = view;
  const { value, error } = useCall(
    'history.list',
    { profile, query, before: pages.at(-1) },
    { refreshOn: historyChanged, debounceMs: query ? 100 : 0 },
  );
  const last = value?.visits.at(-1);
  const showPage = (to: Visit[]) => {
    setView({ ...view, pages: to });
    document.querySelector('.own-page')?.scrollTo(0, 0);
  };

  return (
    <SheetFrame sheet="history" tools={<ClearHistory profile={profile} />}>
      <div className="inline library-search">
        <SearchInput
          label="Search history"
          value={query}
          onChange={(query) => setView({ profile, query, pages: [] })}
        />
        {profiles.length > 1 && (
          <Select
            aria-label="Profile"
            value={profile}
            onChange={(profile) => setView({ profile, query, pages: [] })}
            options={profiles.map((name) => [name, name])}
          />
        )}
      </div>
      <ErrorText text={error} />
      {value && !last && query && <EmptyState icon={<SearchX />} title="No page matches" />}
      {value && !last && !query && (
        <EmptyState icon={<History />} title={pages.length > 0 ? 'Nothing older' : 'No history'}>
          The pages that you visit are listed here. Those that Belay opens for a task are not.
        </EmptyState>
      )}
      {[...Map.groupBy(value?.visits ?? [], dayOf)].map(([day, visits]) => (
        <div className="group" key={day}>
          <h2>{day}</h2>
          <ul aria-label={day}>
            {visits.map((visit) => (
              <VisitRow key={visit.id} visit={visit} profile={profile} />
            ))}
          </ul>
        </div>
      ))}
      <div className="actions">
        {pages.length > 0 && <Button onClick={() => showPage(pages.slice(0, -1))}>Newer</Button>}
        {value?.more && last && <Button onClick={() => showPage([...pages, last])}>Older</Button>}
      </div>
    </SheetFrame>
  );
}
