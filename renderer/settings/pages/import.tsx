import { ImportForm } from '../../import/import-form.tsx';
import { Button } from '../../ui/buttons.tsx';
import { Group } from '../../ui/sheet.tsx';
import { openSettings } from '../navigation.ts';

export function ImportPage() {
  return (
    <>
      <Group
        title="Import from another browser"
        hint="Brings your bookmarks and history, and your sign-ins for the sites that you tick. The other browser can stay open, and nothing in it changes."
      >
        <ImportForm />
      </Group>
      <Group title="Passwords">
        <div className="setting">
          <p className="grow">Export them from your browser, Bitwarden or 1Password as a CSV file, and import that.</p>
          <Button onClick={() => openSettings('Passwords')}>Go to Passwords</Button>
        </div>
      </Group>
    </>
  );
}
