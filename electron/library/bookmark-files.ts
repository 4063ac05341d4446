import fs from 'node:fs/promises';
import path from 'node:path';
import { dialog } from 'electron';
import { linksIn } from '../../agent/library/bookmark-tree.ts';
import { writeBookmarks } from '../../agent/library/write-bookmarks.ts';
import type { Bookmarks } from '../../agent/store/bookmarks.ts';
import { isWeb } from '../base/addresses.ts';
import { windows } from '../window/windows.ts';

const largestFile = 200 * 2 ** 20;
const filters = [
  { name: 'Bookmarks', extensions: ['html', 'htm'] },
  { name: 'All files', extensions: ['*'] },
];
const counted = (count: number): string => `${count.toLocaleString('en')} bookmark${count === 1 ? '' : 's'}`;

export async function importBookmarks(bookmarks: Bookmarks): Promise<string> {
  const picked = await dialog.showOpenDialog(windows.front, {
    title: 'Import bookmarks',
    filters,
    properties: ['openFile'],
  });
  const [file] = picked.filePaths;
  if (!file) return '';
  const name = path.basename(file);
  const unreadable = ({ code }: NodeJS.ErrnoException): never => {
    throw new Error(`Belay cannot read ${name} (${code}). Nothing was imported.`);
  };
  if ((await fs.stat(file).catch(unreadable)).size > largestFile)
    throw new Error(`${name} is too large to be a bookmarks file. Nothing was imported.`);
  const { readBookmarks } = await import('../../agent/library/read-bookmarks.ts');
  const found = readBookmarks(await fs.readFile(file).catch(unreadable), name);
  const added = bookmarks.merge(found);
  const links = linksIn([...found.bar, ...found.other]);
  const unopenable = links.filter(({ url }) => !isWeb(url)).length;
  return [
    `Imported ${counted(added)} from ${name}.`,
    added < links.length ? ` You had ${counted(links.length - added)} already.` : '',
    added && unopenable ? ` Belay keeps ${counted(unopenable)} that it will not open, such as scripts and files.` : '',
  ].join('');
}

export async function exportBookmarks(bookmarks: Bookmarks): Promise<string> {
  const options = { title: 'Export bookmarks', defaultPath: 'bookmarks.html', filters };
  const { filePath } = await dialog.showSaveDialog(windows.front, options);
  if (!filePath) return '';
  const all = bookmarks.all();
  const name = path.basename(filePath);
  await fs.writeFile(filePath, writeBookmarks(all)).catch(({ code }: NodeJS.ErrnoException) => {
    throw new Error(`Belay cannot write ${name} (${code}). Choose another place.`);
  });
  return `Exported ${counted(linksIn([...all.bar, ...all.other]).length)} to ${name}.`;
}
