import { test as base, expect } from 'vitest';
import { Store } from '../../agent/store/store.ts';
import { appFixture, eventually } from './app.ts';
import { displayFixture } from './display.ts';
import { siteFixture } from './site.ts';

/** One app for the file. Each test's `strip` starts with one blank tab. */
export const test = base.extend({
  display: [displayFixture, { scope: 'file' }],
  app: [appFixture, { scope: 'file' }],
  site: siteFixture,
  async strip({ app, site }, use) {
    const strip = stripOf(app, site);
    const old = await strip.tabs();
    if (old.length > 1 || old[0].url) {
      await app.showOnly();
      await expect.poll(strip.titles).toEqual(['New tab']);
    }
    await use(strip);
  },
});

function stripOf(app, site) {
  const menuIsOpen = () => app.electron.evaluate(() => globalThis.openMenu !== undefined);
  const strip = {
    xdotool: app.person.xdotool,
    tabs: async () => (await app.call('tabs.state')).tabs,
    titles: async () => (await strip.tabs()).map(({ title }) => title),
    tab: (name) => app.window.getByRole('tab', { name }),
    window: (method, ...args) =>
      app.electron.evaluate(
        ({ BaseWindow }, [method, args]) => BaseWindow.getAllWindows()[0][method](...args),
        [method, args],
      ),
    /** Opens a page with this title in front, and returns its Playwright page. */
    async open(title, html = '', profile?) {
      const address = site.page(`<title>${title}</title>${html}`, { path: `/${title}` });
      await app.call('tabs.open', { address, profile });
      await expect.poll(app.activeTab).toMatchObject({ title, loading: false });
      return app.page(address);
    },
    /** Waits for the native menu that `opening` brings up, presses `keys` in it, and returns its labels. */
    async menu(opening, ...keys) {
      await app.electron.evaluate(({ Menu }) => {
        const { popup } = Menu.prototype;
        Menu.prototype.popup = function (options) {
          Menu.prototype.popup = popup;
          popup.call(this, { ...options, callback: () => delete globalThis.openMenu });
          globalThis.openMenu = this;
        };
      });
      await opening();
      await eventually(menuIsOpen, 'a menu');
      const labels = await app.electron.evaluate(() => globalThis.openMenu.items.map(({ label }) => label));
      await app.person.press(...keys);
      await expect.poll(menuIsOpen).toBe(false);
      return labels;
    },
  };
  return strip;
}

export function inStore(app, work) {
  const store = new Store(app.home);
  try {
    return store.database.transaction(() => work(store));
  } finally {
    store.close();
  }
}

/** A setting as it stands on disk, unsealed if need be. */
export const stored = (app, name) =>
  inStore(app, ({ database, cipher }) => {
    const value = database.all('SELECT value FROM settings WHERE name = ?', name)[0]?.value;
    return value && (cipher.decryptComparable(value) ?? value);
  });
