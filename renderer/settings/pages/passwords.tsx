import { useState } from 'react';
import { personalProfile } from '../../../agent/contract/profiles.ts';
import { SavedAddresses } from '../../passwords/saved-addresses.tsx';
import { SavedPasswords } from '../../passwords/saved-passwords.tsx';
import { useProfiles } from '../../state/profiles.ts';
import { Button } from '../../ui/buttons.tsx';
import { Select } from '../../ui/forms.tsx';
import { Group } from '../../ui/sheet.tsx';
import { openSettings } from '../navigation.ts';

export function PasswordsPage() {
  const names = useProfiles(({ profiles }) => profiles).map(({ ref }) => ref.name);
  const [picked, setPicked] = useState('');
  const profile = names.includes(picked) ? picked : personalProfile.name;
  return (
    <>
      {names.length > 1 && (
        <Select label="Profile" value={profile} onChange={setPicked} options={names.map((name) => [name, name])} />
      )}
      <SavedPasswords key={profile} profile={profile} />
      <Group title="Addresses" hint="For all profiles. Belay fills one only when you click. The agent cannot use them.">
        <SavedAddresses />
        <div className="setting">
          <p className="grow">Your details under About you, which the agent does know, are offered too.</p>
          <Button onClick={() => openSettings('About you')}>Edit my details</Button>
        </div>
      </Group>
    </>
  );
}
