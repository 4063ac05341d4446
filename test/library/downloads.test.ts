import { expect } from 'vitest';
import { newPrivateProfile, profileKey } from '../../agent/contract/profiles.ts';
import { DownloadList, newEntry } from '../../electron/downloads/list.ts';
import { test } from './store.ts';

test('a download that outlasts its private window leaves the list as it ends', ({ store }) => {
  const list = new DownloadList(store.database, { push() {} });
  const entry = newEntry(newPrivateProfile(), 'https://shop.example/gift.pdf', 'gift.pdf');
  list.add(entry);
  list.closeProfile(profileKey(entry.profile));
  expect(list.all()).toMatchObject([{ status: 'running' }]);
  list.update(entry, { status: 'done' });
  expect(list.all()).toEqual([]);
});
