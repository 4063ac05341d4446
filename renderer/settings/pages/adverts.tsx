import { X } from 'lucide-react';
import { request } from '../../ipc/bridge.ts';
import { useCall } from '../../ipc/use-call.ts';
import { onBlockingChange } from '../../state/blocking.ts';
import { Button, IconButton } from '../../ui/buttons.tsx';
import { ErrorText } from '../../ui/labels.tsx';
import { Group } from '../../ui/sheet.tsx';
import { SwitchRow } from '../rows.tsx';

function ExemptSites({ sites }: { sites: string[] }) {
  return (
    <Group title="Sites where nothing is blocked">
      {sites.length > 0 ? (
        <ul className="stack">
          {sites.map((site) => (
            <li key={site} className="hstack">
              <p className="grow">{site}</p>
              <IconButton
                icon={X}
                label={`Block again on ${site}`}
                onClick={() => request('blocking.setSite', { site, on: true })}
              />
            </li>
          ))}
        </ul>
      ) : (
        <p className="muted">If a site does not work, turn blocking off for it with the shield in the toolbar.</p>
      )}
    </Group>
  );
}

function FilterLists({ refreshes }: { refreshes: boolean }) {
  const { value: lists } = useCall('blocking.lists', {}, onBlockingChange);
  if (!lists) return null;
  const { date, hosts, isRefreshing, problem } = lists;
  const age = date
    ? `The lists in use are from ${new Date(date).toLocaleDateString(undefined, { dateStyle: 'long' })}.`
    : 'The lists cannot be read, so nothing is blocked.';
  return (
    <Group
      title="Filter lists"
      hint="Belay comes with EasyList and EasyPrivacy, by the EasyList authors (CC BY-SA 3.0)."
    >
      <SwitchRow
        title="Refresh the lists every week"
        hint={`Belay downloads them from ${hosts.join(' and ')}, which sees your IP address and nothing of your browsing.`}
        on={refreshes}
        onChange={(on) => request('blocking.change', { refreshes: on })}
      />
      <div className="setting">
        <p className="grow" role="status">
          {isRefreshing ? 'Downloading…' : age}
        </p>
        <Button onClick={() => request('blocking.refresh', {})}>Refresh now</Button>
      </div>
      <ErrorText text={problem} />
    </Group>
  );
}

export function AdvertsPage() {
  const { value: choices, error } = useCall('blocking.state', {}, onBlockingChange);
  if (!choices) return <ErrorText text={error} />;
  return (
    <>
      <Group title="Adverts and trackers">
        <SwitchRow
          title="Block adverts and trackers"
          hint="In your tabs and the agent’s, in every profile. Pages load faster, and the agent reads less that strangers wrote."
          on={choices.on}
          onChange={(on) => request('blocking.change', { on })}
        />
      </Group>
      <ExemptSites sites={choices.exempt} />
      <FilterLists refreshes={choices.refreshes} />
    </>
  );
}
