import { useState } from 'react';
import { personalProfile } from '../../../agent/contract/profiles.ts';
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
      <Group title="Address">
        <div className="setting">
          <p className="grow">In a form that asks for your name or address, the toolbar offers “Fill my details”.</p>
          <Button onClick={() => openSettings('About you')}>Edit my details</Button>
        </div>
      </Group>
    </>
  );
}
