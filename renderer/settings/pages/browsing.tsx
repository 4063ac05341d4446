import { X } from 'lucide-react';
import { useState } from 'react';
import { type SiteChoice, sitePermissions } from '../../../agent/contract/calls/page.ts';
import { Theme } from '../../../agent/contract/calls/settings.ts';
import { variables } from '../../../agent/contract/variables.ts';
import { request } from '../../ipc/bridge.ts';
import { useCall } from '../../ipc/use-call.ts';
import { TrayChoice } from '../../schedules/tray-choice.tsx';
import { type SettingsProps, useChangeSetting } from '../../state/settings.ts';
import { openSheet } from '../../state/tabs.ts';
import { Button, IconButton, SubmitButton } from '../../ui/buttons.tsx';
import { Checkbox, Form, Input, Select } from '../../ui/forms.tsx';
import { ErrorText } from '../../ui/labels.tsx';
import { Group } from '../../ui/sheet.tsx';
import { SetByVariableTag, SettingRow } from '../rows.tsx';

const themeLabels: Record<Theme, string> = { system: 'System', light: 'Light', dark: 'Dark' };

const themeHint = `Pages that have a dark look follow it too.${window.belay.platform === 'linux' ? ' Dialogs follow it after a restart.' : ''}`;

function Appearance({ settings }: SettingsProps) {
  const { change, error } = useChangeSetting();
  return (
    <Group title="Appearance">
      <SettingRow title="Theme" hint={themeHint}>
        {(id) => (
          <Select
            id={id}
            className="field setting-select"
            value={settings.theme}
            onChange={(next) => change({ kind: 'theme', theme: Theme.parse(next) })}
            options={Object.entries(themeLabels)}
          />
        )}
      </SettingRow>
      <ErrorText text={error} />
    </Group>
  );
}

/** Applied only on Save: arrow keys change a closed `<select>`, and each change would open a confirmation dialog. */
function SearchEngine({ settings: { search, searchEngines, given } }: SettingsProps) {
  const { change, error } = useChangeSetting();
  const [draft, setDraft] = useState<{ address: string; custom: boolean }>();
  const address = draft?.address ?? search;
  const isCustom = draft?.custom ?? !searchEngines.some((engine) => engine.address === search);
  const isGiven = given.includes('search');
  const save = async () => {
    if (await change({ kind: 'search', address })) setDraft(undefined);
  };
  return (
    <Group title="Search">
      <Form onSubmit={save}>
        <SettingRow
          title="Search engine"
          hint="For the address bar and the agent. Nothing is sent until you press Enter."
          tag={isGiven && <SetByVariableTag variable={variables.search} />}
        >
          {(id) => (
            <Select
              id={id}
              className="field setting-select"
              disabled={isGiven}
              value={isCustom ? '' : address}
              onChange={(value) => setDraft({ address: value, custom: !value })}
              options={searchEngines.map(({ name, address }) => [address, name])}
            >
              <option value="">Custom</option>
            </Select>
          )}
        </SettingRow>
        {isCustom && (
          <Input
            label="Search address, with %s for the words"
            placeholder="https://example.com/search?q=%s"
            spellCheck={false}
            disabled={isGiven}
            value={address}
            onChange={(address) => setDraft({ address, custom: true })}
          />
        )}
        <ErrorText text={error} />
        {address !== search && (
          <div className="actions">
            <SubmitButton>Save</SubmitButton>
          </div>
        )}
      </Form>
    </Group>
  );
}

function ProfilesLink() {
  return (
    <Group title="Profiles">
      <div className="setting">
        <p className="grow muted">Each profile has its own sign-ins, cookies and history.</p>
        <Button onClick={() => openSheet('profiles')}>Manage profiles</Button>
      </div>
    </Group>
  );
}

function describeChoice({ name, value }: SiteChoice): string {
  return name === 'zoom' ? `Zoomed to ${value}%` : `${value ? 'May' : 'May not'} ${sitePermissions[name]}`;
}

function SitePermissions() {
  const { value: choices, error, refresh } = useCall('sites.list', {});
  return (
    <Group
      title="Site permissions and zoom"
      hint="Saved separately for each profile. Sites get no camera, microphone or location while the agent has their tab."
    >
      <ErrorText text={error} />
      {choices?.length ? (
        <ul className="stack">
          {choices.map((choice) => (
            <li key={`${choice.profile} ${choice.site} ${choice.name}`} className="hstack">
              <div className="grow">
                <p>{choice.site}</p>
                <p className="hint">
                  {describeChoice(choice)} · {choice.profileName}
                </p>
              </div>
              <IconButton
                icon={X}
                label={`Forget for ${choice.site}: ${describeChoice(choice)}`}
                onClick={() => request('sites.forget', choice).then(refresh)}
              />
            </li>
          ))}
        </ul>
      ) : (
        <p className="muted">When you allow, block or zoom a site, it is listed here.</p>
      )}
    </Group>
  );
}

function DownloadFolder() {
  const { value: place, error, refresh } = useCall('downloads.place', {});
  return (
    <Group title="Downloads">
      <ErrorText text={error} />
      <div className="hstack">
        <p className="grow">{place?.folder}</p>
        <Button onClick={() => request('downloads.chooseFolder', {}).then(refresh)}>Change the folder…</Button>
      </div>
      <Checkbox
        label="Ask where to save each file"
        checked={place?.ask ?? false}
        onChange={(ask) => request('downloads.setAsk', { ask }).then(refresh)}
      />
    </Group>
  );
}

export function BrowsingPage({ settings }: SettingsProps) {
  return (
    <>
      <Appearance settings={settings} />
      <SearchEngine settings={settings} />
      <ProfilesLink />
      <SitePermissions />
      <DownloadFolder />
      <TrayChoice />
    </>
  );
}
