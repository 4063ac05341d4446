import { type ChildProcess, execFile } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { promisify } from 'node:util';
import { _electron } from 'playwright-core';
import { expect } from 'vitest';
import { seriousFaults } from './axe.ts';
import { electronRuntime } from './display.ts';

export const root = path.resolve(import.meta.dirname, '../..');

/** Waits until `find` gives something, and returns it. */
export async function eventually(find, message?) {
  let found: unknown;
  await expect.poll(async () => (found = await find()), { message }).toBeTruthy();
  return found;
}

/** The person: real keys and clicks on the display, which no DevTools command can stand in for. */
export function personAt(display) {
  const run = async (program, ...args) =>
    (await promisify(execFile)(program, args.map(String), { env: display.env })).stdout.trim();
  const xdotool = (...args) => run('xdotool', ...args);
  const person = {
    xdotool,
    /** The ids of the native windows with exactly this title. */
    async windows(title) {
      const found = await xdotool('search', '--onlyvisible', '--name', `^${title.replace(/[^\w ]/g, '[$&]')}$`).catch(
        () => '',
      );
      return found.split('\n').filter(Boolean);
    },
    /** Waits until a native window with this title has the keyboard, and returns its id. */
    dialog: (title) =>
      eventually(async () => {
        const id = await xdotool('getwindowfocus').catch(() => '');
        const name = await xdotool('getwindowname', id).catch(() => '');
        // The main window's title follows its tab.
        return (name === title || (title === 'Belay' && name.endsWith(' - Belay'))) && id;
      }, `a window titled "${title}"`),
    /** Reads the dialog for longer than a hasty yes is ignored, presses `key`, and waits for it to close. */
    async answer(title, key) {
      const id = await person.dialog(title);
      await xdotool('sleep', 0.6, 'key', key);
      await eventually(async () => !(await person.windows(title)).includes(id), `"${title}" to close`);
    },
    press: (...keys) => xdotool('key', ...keys),
    type: (text) => xdotool('type', '--', text),
    /** In the display's pixels. */
    click: (x, y, button = 1) => xdotool('mousemove', Math.round(x), Math.round(y), 'click', button),
    /** The whole display, native dialogs included. Needs ImageMagick. */
    screenshot: (file) => run('import', '-window', 'root', file),
  };
  return person;
}

/** Starts the app that is built in `folder` on `display`, with a home of its own that `close` removes. */
export async function launchApp(display, { env = {}, args = [], folder = root } = {}) {
  const home = env.BELAY_HOME ?? fs.mkdtempSync(path.join(os.tmpdir(), 'belay-app-'));
  const { program, flags } = electronRuntime();
  const inherited = Object.entries(display.env).filter(([name]) => !/^(ANTHROPIC|BELAY)_/.test(name));
  const baseEnv = { ...Object.fromEntries(inherited), BELAY_HOME: home };
  const person = personAt(display);

  let child: ChildProcess;

  /** Quits as a person who leaves every page that has unsaved changes. */
  async function quit() {
    if (child.exitCode !== null) return;
    const agreeToLeave = ({ dialog }) => {
      const { showMessageBox } = dialog;
      dialog.showMessageBox = async (window, options) =>
        options.buttons.includes('&Leave') ? { response: 1 } : showMessageBox(window, options);
    };
    // The app may be ending by itself.
    await app.electron.evaluate(agreeToLeave).catch(() => {});
    await app.electron.close();
  }

  async function start(options) {
    app.electron = await _electron.launch({
      executablePath: program,
      args: [...flags, folder, ...options.args],
      env: { ...baseEnv, ...options.env },
      // Playwright would otherwise force the light scheme.
      colorScheme: null,
    });
    child = app.electron.process();
    // The inspector holds a finished result weakly, and the main process may collect it before it is sent. A pending one is safe.
    const evaluate = app.electron.evaluate.bind(app.electron);
    app.electron.evaluate = (work, given) =>
      evaluate(
        typeof work === 'string' ? work : new Function(`return async (...given) => (${work})(...given)`)(),
        given,
      );
    // With no listener Playwright answers a page's dialogs itself.
    app.electron.context().on('dialog', () => {});
    app.window = await app.page('belay://');
    await app.window.waitForFunction(() => window.belay);
    // The window loads before the rest of the app, and gets its menu as it is first drawn.
    await eventually(() => app.electron.evaluate(({ Menu }) => Menu.getApplicationMenu() !== null), 'the menu');
  }

  const app = {
    home,
    person,
    /** Playwright's ElectronApplication: `app.electron.evaluate` runs in the main process. */
    electron: undefined,
    /** The Playwright page of the window's own contents. */
    window: undefined,
    /** The Playwright page whose address starts with `url`, once there is one. */
    page: (url) => eventually(() => app.electron.windows().find((page) => page.url().startsWith(url)), url),
    /** Calls the main process as the window does, and returns the value or throws the error. */
    async call(name, input = {}) {
      const result = await app.window.evaluate(([name, input]) => window.belay.call(name, input), [name, input]);
      if (!result.ok) throw new Error(result.error);
      return result.value;
    },
    async activeTab() {
      const { tabs, active } = await app.call('tabs.state');
      return tabs.find(({ id }) => id === active);
    },
    /** Opens a tab, waits for its page, and gives that to Playwright. */
    async visit(address, profile?) {
      await app.call('tabs.open', { address, profile });
      await expect.poll(app.activeTab).toMatchObject({ url: address, loading: false });
      return app.page(address);
    },
    /** Leaves one tab, on `address` or blank. */
    async showOnly(address?) {
      const { tabs } = await app.call('tabs.state');
      await (address ? app.visit(address) : app.call('tabs.open'));
      for (const { id } of tabs) await app.call('tabs.close', { tab: id });
      await expect.poll(async () => (await app.call('tabs.state')).tabs).toHaveLength(1);
    },
    button: (name) => app.window.getByRole('button', { name, exact: true }),
    faults: (context?) => seriousFaults(app.window, context),
    /** The address of the contents that really have the keyboard. Playwright makes every page believe that it does. */
    focused: () => app.electron.evaluate(({ webContents }) => webContents.getFocusedWebContents()?.getURL()),
    /** A real click on a Playwright locator, in the window or in the tab in front. */
    async click(locator, button = 1) {
      const box = await locator.boundingBox();
      const corner = await app.electron.evaluate(({ BaseWindow }, url) => {
        const [window] = BaseWindow.getAllWindows();
        const view = window.contentView.children.findLast((child) => child.webContents.getURL() === url).getBounds();
        return { x: window.getContentBounds().x + view.x, y: window.getContentBounds().y + view.y };
      }, locator.page().url());
      await person.click(corner.x + box.x + box.width / 2, corner.y + box.y + box.height / 2, button);
    },
    /** Starts the app a second time on the same home, and waits for that process to end. */
    startAgain: (...args) => promisify(execFile)(program, [...flags, folder, ...args], { env: { ...baseEnv, ...env } }),
    /** Quits, or with `kill` dies as in a power cut, and starts again on the same home. */
    async restart({ kill = false, ...options } = {}) {
      if (kill) await Promise.all([app.electron.waitForEvent('close'), app.electron.process().kill('SIGKILL')]);
      else await quit();
      await start({ env, args: [], ...options });
    },
    async close() {
      // An app that is stuck in a native box would hold up the whole suite for ever.
      let wasKilled = false;
      const limit = setTimeout(() => (wasKilled = child.kill('SIGKILL')), 30_000);
      await quit().finally(() => clearTimeout(limit));
      expect(wasKilled, 'the app had to be killed').toBe(false);
      if (!env.BELAY_HOME) fs.rmSync(home, { recursive: true, force: true, maxRetries: 5 });
    },
  };
  await start({ env, args });
  return app;
}

/** One app for a whole test file. */
export async function appFixture({ display }, use) {
  const app = await launchApp(display);
  await use(app);
  await app.close();
}
