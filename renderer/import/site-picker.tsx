import { useCallback, useEffect, useState } from 'react';
import { counted, type ImportSource, type SourceSite } from '../../agent/contract/import.ts';
import { call } from '../ipc/bridge.ts';
import { Button } from '../ui/buttons.tsx';
import { Checkbox, Input } from '../ui/forms.tsx';
import { ErrorText, Spinner } from '../ui/labels.tsx';

const maxSitesWithoutFilter = 8;

interface Props {
  source: ImportSource;
  ticked: string[];
  onChange(ticked: string[]): void;
}

/** The sites that `source` has cookies for. None is ticked beforehand. */
export function SitePicker({ source: { browser, folder }, ticked, onChange }: Props) {
  const [found, setFound] = useState<{ value?: SourceSite[]; error?: string; isLooking?: boolean }>({});
  const { value: sites, error, isLooking } = found;
  const look = useCallback(async () => {
    setFound(({ value }) => ({ value, isLooking: true }));
    setFound(await call('import.sites', { browser, folder }));
  }, [browser, folder]);
  useEffect(() => void look(), [look]);
  const [filter, setFilter] = useState('');
  const shown = sites?.filter(({ site }) => site.includes(filter.trim().toLowerCase()));
  const reasons = new Set(sites?.flatMap(({ withheld }) => withheld ?? []));
  return (
    <fieldset className="stack import-sites">
      <legend>Stay signed in to</legend>
      <p className="hint">A task can use a sign-in only when you give it that profile or one of its tabs.</p>
      <ErrorText text={error} />
      {[...reasons].map((reason) => (
        <p key={reason}>{reason} Sign in to the greyed sites again in Belay.</p>
      ))}
      {sites && sites.length > maxSitesWithoutFilter && (
        <Input type="search" aria-label="Find a site" placeholder="Find a site" value={filter} onChange={setFilter} />
      )}
      {shown?.length === 0 && <p className="muted">{filter ? 'No site matches.' : 'No site has cookies there.'}</p>}
      <ul>
        {shown?.map(({ site, withheld }) => (
          <li key={site}>
            <Checkbox
              label={site}
              disabled={Boolean(withheld)}
              checked={ticked.includes(site)}
              onChange={(isOn) => onChange(isOn ? [...ticked, site] : ticked.filter((other) => other !== site))}
            />
          </li>
        ))}
      </ul>
      <div className="hstack">
        <p className="hint grow">
          {counted(ticked.length, 'site')} ticked. A new sign-in can take half a minute to appear here.
        </p>
        <Button aria-disabled={isLooking} onClick={() => isLooking || look()}>
          {isLooking && <Spinner />} Look again
        </Button>
      </div>
    </fieldset>
  );
}
