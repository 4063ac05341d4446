import { plain } from '../../agent/base/text.ts';
import { historyChanged, modifierKey } from '../ipc/bridge.ts';
import { useCall } from '../ipc/use-call.ts';
import { focusAddress, focusMessage } from '../state/layout.ts';
import { useActiveProfileName, useTabs } from '../state/tabs.ts';
import { RowButton } from '../ui/buttons.tsx';
import { Logo } from '../ui/labels.tsx';
import { LinkButton, LinkIcon, linkName } from './link.tsx';

function MostVisited() {
  const profile = useActiveProfileName();
  const { value: sites } = useCall('history.top', { profile }, { refreshOn: historyChanged });
  if (!sites?.length) return null;
  return (
    <ul className="most-visited" aria-label="Most visited">
      {sites.map((site) => (
        <li key={site.url}>
          <LinkButton url={site.url} profile={profile}>
            <LinkIcon icon={site.icon} />
            {plain(site.title) && <b className="truncate">{plain(site.title)}</b>}
            <span className="truncate">
              <bdi dir="ltr">{linkName({ ...site, title: '' })}</bdi>
            </span>
          </LinkButton>
        </li>
      ))}
    </ul>
  );
}

const PrivateNote = () => (
  <p className="muted private-note">
    Belay keeps no history of this window, and erases its cookies and site data when you close it. Downloaded files,
    bookmarks and the tasks that you give here stay. Sites and your network still see your visits.
  </p>
);

export function NewTabPage() {
  const isPrivate = useTabs(({ isPrivate }) => isPrivate);
  return (
    <div className="blank-page new-tab">
      <Logo />
      <h1>{isPrivate ? 'This window is private' : 'Where to?'}</h1>
      <div className="shortcuts">
        <RowButton onClick={focusAddress}>
          <span>Search or open a site</span> <kbd>{modifierKey}L</kbd>
        </RowButton>
        <RowButton onClick={focusMessage}>
          <span>Give Belay a task</span> <kbd>{modifierKey}E</kbd>
        </RowButton>
      </div>
      {isPrivate ? <PrivateNote /> : <MostVisited />}
    </div>
  );
}
