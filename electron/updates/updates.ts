import { app } from 'electron';
import type { AppUpdater, CancellationToken } from 'electron-updater';
import { clip } from '../../agent/base/text.ts';
import type { UpdateProgress, UpdateState } from '../../agent/contract/calls/updates.ts';
import { isLive } from '../../agent/contract/events.ts';
import { buildAge } from '../../agent/programs/build-age.ts';
import type { Store } from '../../agent/store/store.ts';
import { updateSettings } from '../../agent/store/update-settings.ts';
import { nowAndThen } from '../base/now-and-then.ts';
import { createUpdater, updateSource } from './feed.ts';

const dayMs = 86_400_000;
/** The person can still call a quit off. One that comes later than this after their click is no restart. */
const restartMs = 60_000;

/** Looks for updates once the person has agreed, and installs one only as Belay quits, with no run under way. */
export class Updates {
  readonly #store: Store;
  readonly #onChange: () => void;
  #updater: AppUpdater | undefined;
  #progress: UpdateProgress = { step: 'idle' };
  /** The check under way. Turning updates off abandons it. */
  #attempt: { download?: CancellationToken } | undefined;
  #checkedAt = 0;
  #restartAskedAt = 0;

  constructor(store: Store, onChange: () => void) {
    this.#store = store;
    this.#onChange = onChange;
    nowAndThen(() => {
      // The build may have grown old meanwhile.
      onChange();
      if (Date.now() - this.#checkedAt > dayMs) void this.check();
    });
    app.on('will-quit', (event) => this.#install(event));
  }

  get state(): UpdateState {
    const versions = { version: app.getVersion(), chromium: process.versions.chrome };
    return { ...versions, ...buildAge(), source: updateSource(), on: this.#isOn, progress: this.#progress };
  }

  set(on: boolean): void {
    this.#store.settings.write(updateSettings, { on });
    if (on) void this.check();
    else {
      this.#attempt?.download?.cancel();
      this.#attempt = undefined;
      this.#progress = { step: 'idle' };
    }
    this.#onChange();
  }

  /** Downloads a newer version, if there is one. Without consent it does nothing. */
  async check(): Promise<void> {
    if (!this.#isOn || updateSource() !== 'feed' || this.#attempt || this.#progress.step === 'ready') return;
    const attempt: { download?: CancellationToken } = {};
    const report = (progress: UpdateProgress): void => {
      if (this.#attempt !== attempt) return;
      this.#progress = progress;
      this.#onChange();
    };
    this.#attempt = attempt;
    report({ step: 'checking' });
    try {
      this.#updater ??= createUpdater();
      const found = await this.#updater.checkForUpdates();
      if (found?.isUpdateAvailable && this.#attempt === attempt) {
        const { version } = found.updateInfo;
        attempt.download = found.cancellationToken;
        report({ step: 'downloading', version });
        await this.#updater.downloadUpdate(attempt.download);
        report({ step: 'ready', version });
      } else report({ step: 'current' });
      this.#checkedAt = Date.now();
    } catch (error) {
      report({ step: 'failed', problem: clip((error as Error).message.split('\n')[0] ?? '', 200) });
    }
    if (this.#attempt === attempt) this.#attempt = undefined;
  }

  restart(): void {
    if (this.#progress.step !== 'ready') throw new Error('No update is ready.');
    if (this.#hasLiveRun) throw new Error('A task is running. Restart once it has ended, or stop it first.');
    this.#restartAskedAt = Date.now();
    app.quit();
  }

  /** Settings that cannot be read are no consent. `belay doctor` names them. */
  get #isOn(): boolean {
    try {
      return this.#store.settings.read(updateSettings).on;
    } catch {
      return false;
    }
  }

  /** In any process: a headless run or an MCP session uses the same files, and outlives the window. */
  get #hasLiveRun(): boolean {
    return this.#store.runs.open().some(({ status }) => isLive(status));
  }

  #install(quitting: Electron.Event): void {
    if (!this.#updater || this.#progress.step !== 'ready' || this.#hasLiveRun) return;
    this.#progress = { step: 'idle' };
    const restarts = Date.now() - this.#restartAskedAt < restartMs;
    if (process.platform === 'darwin') {
      // There the install takes a while to prepare, and then quits by itself.
      quitting.preventDefault();
      this.#updater.once('error', () => app.quit());
    }
    this.#updater.autoRunAppAfterInstall = restarts;
    this.#updater.quitAndInstall(true, restarts);
  }
}
