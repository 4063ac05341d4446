import { app, Menu, nativeImage, Tray } from 'electron';
import { z } from 'zod';
import type { Setting, Settings } from '../../agent/store/settings.ts';
import { icon } from './about.ts';
import { bringForward } from './window.ts';

const staysInTray: Setting<boolean> = { name: 'tray', shape: z.boolean(), usual: false };

/** Belay's icon in the system's tray. While it is there, closing the window only hides it, and schedules go on. */
export class AppTray {
  readonly #settings: Settings;
  #tray: Tray | undefined;

  constructor(settings: Settings) {
    this.#settings = settings;
    if (settings.read(staysInTray)) this.#tray = this.#create();
    app.once('will-quit', () => this.#tray?.destroy());
  }

  get isOn(): boolean {
    return this.#tray !== undefined;
  }

  set(on: boolean): void {
    this.#settings.write(staysInTray, on);
    if (on === this.isOn) return;
    this.#tray?.destroy();
    this.#tray = on ? this.#create() : undefined;
  }

  #create(): Tray {
    const open = (): void => bringForward();
    // Linux scales the icon to its panel. Elsewhere it is drawn at the size that it has.
    const size = process.platform === 'linux' ? 64 : 16;
    const tray = new Tray(nativeImage.createFromPath(icon).resize({ width: size, height: size }));
    tray.setToolTip('Belay');
    tray.setContextMenu(
      Menu.buildFromTemplate([
        { label: 'Open Belay', click: open },
        { label: 'Quit Belay', click: () => app.quit() },
      ]),
    );
    // On macOS a click opens the menu.
    if (process.platform !== 'darwin') tray.on('click', open);
    return tray;
  }
}
