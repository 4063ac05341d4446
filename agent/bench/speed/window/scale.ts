import path from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { z } from 'zod';
import type { WindowBridge } from '../../../contract/ipc.ts';
import { personalProfile, profileKey } from '../../../contract/profiles.ts';
import { Store } from '../../../store/store.ts';
import { belayProgram, type MainProcess, startUsableApp } from '../app.ts';
import { openDisplay } from '../display.ts';
import { immediateMs, limitFigure, median, ratioFigure, type SpeedFigure, type SpeedOptions } from '../figure.ts';
import { memoryOf } from '../memory.ts';
import { servePages } from './site.ts';

const goods = ['kettle', 'boots', 'lamp', 'rope', 'helmet', 'sofa', 'camera', 'tent', 'mug', 'drill', 'scarf'];
const visitsToASite = 50;

const pageAt = (index: number) => {
  const good = goods[index % goods.length];
  return {
    url: `https://shop${Math.floor(index / visitsToASite)}.example/${good}/item-${index}?from=search`,
    title: `The ${good} number ${index}, in stock and delivered tomorrow`,
  };
};

/** Fills `home` with so many visits and open tabs. The first tab is in front, and shows `front`. */
function seedHome(home: string, size: { tabs: number; visits: number }, front: string): void {
  const store = new Store(home);
  const profile = profileKey(personalProfile);
  store.database.transaction(() => {
    for (let index = 0; index < size.visits; index++) {
      const page = pageAt(index);
      const at = Date.now() - (size.visits - index) * 300_000;
      store.history.add(profile, page.url, index % visitsToASite === 0 ? 'chosen' : 'followed', at);
      store.history.describe(profile, { ...page, icon: null });
    }
  });
  const tabs = Array.from({ length: size.tabs }, (_, index) => ({
    entries: [pageAt(index * 7), index === 0 ? { url: front, title: 'Front' } : pageAt(index * 7 + 1)],
    index: 1,
    profile,
    pinned: false,
    muted: false,
    isFront: index === 0,
  }));
  store.settings.write({ name: 'open-tabs', shape: z.unknown(), usual: [], isSealed: true }, tabs);
  store.close();
}

const usual = { tabs: 10, visits: 10_000 };
const factor = 10;

/** Times each feature that reads the history. The query's last word matches nothing, which forces a full scan. */
async function useHistory({ own, inPage }: MainProcess) {
  let [stall, last] = [0, performance.now()];
  const watch = setInterval(() => {
    stall = Math.max(stall, performance.now() - last);
    last = performance.now();
  }, 2);
  const keys: number[] = [];
  await inPage(() => document.querySelector<HTMLElement>('#address')?.focus());
  for (const keyCode of 'kettle zq') {
    await inPage(() => {
      const typed = new Promise((heard) => addEventListener('input', heard, { once: true }));
      Object.assign(window, { typed });
    });
    const pressed = performance.now();
    own.sendInputEvent({ type: 'char', keyCode });
    await inPage(async () => {
      await Reflect.get(window, 'typed');
      await new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)));
    });
    keys.push(performance.now() - pressed);
    await new Promise((next) => setTimeout(next, 80));
  }
  const calls = await inPage(async () => {
    const { call } = Reflect.get(window, 'belay') as WindowBridge;
    const timed = async (ask: () => Promise<{ ok: boolean }>): Promise<number> => {
      const began = performance.now();
      if (!(await ask()).ok) throw new Error('A call failed.');
      return performance.now() - began;
    };
    return {
      suggestions: await timed(() => call('address.suggest', { text: 'kettle zq', completes: true })),
      search: await timed(() => call('history.list', { profile: 'Personal', query: 'kettle zq' })),
      top: await timed(() => call('history.top', { profile: 'Personal' })),
      tabs: document.querySelectorAll('[role=tab]').length,
    };
  });
  clearInterval(watch);
  return { ...calls, stall, key: Math.max(...keys) };
}

/** Restored tabs and history, at the usual size and at ten times that. */
export async function measureScale({ scratch, rounds }: SpeedOptions): Promise<SpeedFigure[]> {
  using display = await openDisplay();
  using site = await servePages(() => '<title>Front</title>');
  const sides = [1, factor].map((times) => {
    const size = { tabs: usual.tabs * times, visits: usual.visits * times };
    const home = path.join(scratch, `size-${times}`);
    seedHome(home, size, site.urlOf('front'));
    return { size, home, samples: [] as Record<string, number>[] };
  });
  for (let round = 0; round < rounds(3); round++)
    for (const { size, home, samples } of sides) {
      await using app = await startUsableApp(display, belayProgram(home));
      // The front tab is still loading, at either size.
      await delay(1000);
      const used = await app.run(useHistory);
      if (used.tabs !== size.tabs) throw new Error(`${used.tabs} of ${size.tabs} tabs were restored.`);
      samples.push({ ...used, start: app.ms, memory: memoryOf(app.pid).pss });
    }

  const figure = (what: string, name: string, unit: string, limit?: number): SpeedFigure => {
    const [small = 0, large = 0] = sides.map(({ samples }) => median(samples.map((sample) => sample[name] ?? NaN)));
    const title = `${what}, with 100 tabs and 100,000 visits against a tenth as many`;
    const growth = ratioFigure(title, [large, small], unit, factor);
    return limit ? { ...limitFigure(title, large, unit, limit), measured: growth.measured } : growth;
  };
  return [
    figure('Start', 'start', 'ms'),
    figure('Memory (PSS)', 'memory', 'MB'),
    figure('Address suggestions', 'suggestions', 'ms'),
    figure('History search', 'search', 'ms'),
    figure('Most visited sites', 'top', 'ms'),
    figure('Longest stall of the main process', 'stall', 'ms', immediateMs),
    figure('Slowest key to paint in the address bar', 'key', 'ms', immediateMs),
  ];
}
