import fs from 'node:fs';
import path from 'node:path';
import { shell } from 'electron';
import { quote } from '../../agent/base/text.ts';
import type { DownloadAction } from '../../agent/contract/calls/page.ts';
import { askToConfirm } from '../window/dialogs.ts';
import type { Downloads } from './downloads.ts';
import { type DownloadEntry, savedAs } from './list.ts';

/** Endings that can run code are too many to list, so these are the ones that open with no warning. */
const documents =
  /\.(pdf|txt|md|csv|tsv|json|log|ics|vcf|epub|docx|xlsx|pptx|od[tsp]|png|jpe?g|gif|webp|avif|heic|bmp|tiff?|mp[34]|m4[av]|wav|flac|og[gv]|opus|webm|mov|mkv|avi|zip|tar|gz|tgz|bz2|xz|7z)$/i;

/** What each button in the list of downloads does. */
export function downloadActions(downloads: Downloads): Record<DownloadAction, (entry: DownloadEntry) => unknown> {
  const { list, running, folder } = downloads;

  function fileOf({ file }: DownloadEntry): string {
    if (file && fs.existsSync(file)) return file;
    list.changed();
    throw new Error('The file has been moved or deleted.');
  }

  function setPaused(entry: DownloadEntry, isPaused: boolean): void {
    const item = running.get(entry.id);
    if (!item) return;
    if (isPaused) item.pause();
    else item.resume();
    list.update(entry, { status: isPaused ? 'paused' : 'running' });
  }

  return {
    pause: (entry) => setPaused(entry, true),
    resume: (entry) => setPaused(entry, false),
    cancel: ({ id }) => running.get(id)?.cancel(),
    retry: (entry) => downloads.retry(entry),
    open: (entry) => openFile(fileOf(entry), entry.host),
    show: (entry) => shell.showItemInFolder(fileOf(entry)),
    remove: (entry) => list.remove((other) => other === entry),
    'save-as': async (entry) => {
      const from = fileOf(entry);
      const to = await folder.askWhereToSave(`Save a file from ${entry.host}`, entry.name);
      if (!to) return;
      await fs.promises.copyFile(from, to);
      list.update(entry, savedAs(to));
    },
  };
}

async function openFile(file: string, host: string): Promise<void> {
  if (!documents.test(file)) {
    const agreed = await askToConfirm({
      title: 'Open a downloaded file',
      message: `${quote(path.basename(file))} may be a program`,
      detail: `A program can do anything that you can do on this computer. Open it only if you trust ${host}.`,
      buttons: ['&Cancel', '&Open'],
    });
    if (!agreed) return;
  }
  const failure = await shell.openPath(file);
  if (failure) throw new Error(`Belay could not open ${quote(path.basename(file))}: ${failure}`);
}
