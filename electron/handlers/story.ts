import { randomUUID } from 'node:crypto';
import fs from 'node:fs/promises';
import { dialog } from 'electron';
import { plain } from '../../agent/base/text.ts';
import type { Engine } from '../../agent/browser/port.ts';
import type { storyCalls } from '../../agent/contract/calls/story.ts';
import { asCsv } from '../../agent/contract/cells.ts';
import { Secrets } from '../../agent/secrets/secrets.ts';
import type { Store } from '../../agent/store/store.ts';
import type { Tabs } from '../tabs/tabs.ts';
import type { HandlersFor } from '../window/ipc.ts';
import { windows } from '../window/windows.ts';

export function storyHandlers(
  store: Pick<Store, 'pictures' | 'profiles' | 'conversations' | 'vault'>,
  tabs: Tabs,
  engine: Engine,
): HandlersFor<typeof storyCalls> {
  return {
    'story.picture': ({ step }) => store.pictures.of(step) ?? null,
    'story.open': async ({ address, profile: key = '' }) => {
      const profile = store.profiles.withKey(key) ?? { kind: 'fresh', id: randomUUID() };
      tabs.open(profile, address);
      // The profile is emptied once its last tab has closed.
      if (profile.kind === 'fresh') await (await engine.profile(profile)).discard();
    },
    'story.saveTable': async ({ rows }) => {
      const filters = [{ name: 'CSV', extensions: ['csv'] }];
      const options = { title: 'Save the table', defaultPath: 'table.csv', filters };
      const { filePath } = await dialog.showSaveDialog(windows.front, options);
      if (filePath) await fs.writeFile(filePath, asCsv(rows));
      return !!filePath;
    },
    'story.rename': ({ conversation, title }) => {
      const saved = store.conversations.load(conversation);
      if (!saved) throw new Error('That conversation has been deleted.');
      if (!plain(title)) throw new Error('A conversation needs a name.');
      store.conversations.rename(conversation, new Secrets(saved.secrets, store.vault, saved.masks).mask(plain(title)));
    },
  };
}
