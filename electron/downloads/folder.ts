import path from 'node:path';
import { app, dialog } from 'electron';
import { safeName } from '../../agent/run/downloads.ts';
import { downloadSettings } from '../../agent/store/download-settings.ts';
import type { Settings } from '../../agent/store/settings.ts';
import { windows } from '../window/windows.ts';

/** Where downloads go: a folder, or wherever the person says each time. */
export class DownloadFolder {
  readonly #settings: Settings;

  constructor(settings: Settings) {
    this.#settings = settings;
  }

  get path(): string {
    const chosen = this.#settings.read(downloadSettings).folder;
    if (chosen) return chosen;
    // On Linux with no folder set up, Electron answers with the home folder itself.
    const usual = app.getPath('downloads');
    return usual === app.getPath('home') ? path.join(usual, 'Downloads') : usual;
  }

  get alwaysAsks(): boolean {
    return this.#settings.read(downloadSettings).ask;
  }

  change(change: { folder?: string; ask?: boolean }): void {
    this.#settings.write(downloadSettings, { ...this.#settings.read(downloadSettings), ...change });
  }

  async choose(): Promise<void> {
    const { filePaths } = await dialog.showOpenDialog(windows.front, {
      title: 'Choose a folder for downloads',
      defaultPath: this.path,
      properties: ['openDirectory', 'createDirectory'],
    });
    if (filePaths[0]) this.change({ folder: filePaths[0] });
  }

  async askWhereToSave(title: string, name: string): Promise<string | undefined> {
    const { canceled, filePath } = await dialog.showSaveDialog(windows.front, {
      title,
      defaultPath: path.join(this.path, safeName(name)),
      properties: ['createDirectory', 'showOverwriteConfirmation'],
    });
    return canceled ? undefined : filePath;
  }
}
