import path from 'node:path';
import type { WindowBridge } from '../../../contract/ipc.ts';
import { savedPages } from '../../pages/saved-pages.ts';
import { belayProgram, emptyWindow, type MainProcess, startUsableApp } from '../app.ts';
import { openDisplay } from '../display.ts';
import { mean, median, printDetail, ratioFigure, type SpeedFigure, type SpeedOptions } from '../figure.ts';
import { servePages } from './site.ts';

const most = 1.05;

/** Opens a tab as the person would, and gives its place in the window. */
async function openTab({ electron, inPage }: MainProcess, address: string): Promise<Electron.Rectangle | undefined> {
  await inPage((address) => (Reflect.get(window, 'belay') as WindowBridge).call('tabs.open', { address }), address);
  const front = electron.BaseWindow.getAllWindows()[0]?.contentView.children.at(-1) as Electron.WebContentsView;
  await new Promise<void>((loaded) => front.webContents.once('did-stop-loading', () => loaded()));
  return front.getBounds();
}

/** Adds a plain view whose profile is on disk, as Belay's are. */
async function addBareView({ electron }: MainProcess, url: string, bounds?: Electron.Rectangle): Promise<void> {
  const view = new electron.WebContentsView({ webPreferences: { partition: 'persist:bare' } });
  electron.BaseWindow.getAllWindows()[0]?.contentView.addChildView(view);
  if (bounds) view.setBounds(bounds);
  await view.webContents.loadURL(url);
}

/** Times one page load. Then waits until the program is idle, so that it does not slow the other's turn. */
async function load({ electron }: MainProcess, url: string): Promise<number> {
  const views = electron.BaseWindow.getAllWindows()[0]?.contentView.children as Electron.WebContentsView[];
  // The address of a link under the pointer may lie over the page.
  const front = views.findLast(({ webContents }) =>
    webContents.getURL().startsWith('http'),
  ) as Electron.WebContentsView;
  const began = performance.now();
  await front.webContents.loadURL(url);
  const ms = performance.now() - began;
  await front.webContents.executeJavaScript('new Promise((idle) => requestIdleCallback(idle, { timeout: 500 }))');
  await new Promise((rested) => setTimeout(rested, 50));
  return ms;
}

/** A tab of Belay's and a bare view of the same size load each saved page in turn, each on a display of its own. */
export async function measureLoads({ shopPages, scratch, rounds }: SpeedOptions): Promise<SpeedFigure[]> {
  using display = await openDisplay();
  const saved = await Array.fromAsync(savedPages(shopPages));
  const pages = new Map(saved.map(({ file, html }) => [file.replace(/\W/g, '-'), html]));
  using site = await servePages((name) => pages.get(name) ?? '<title>Start</title>');
  using otherDisplay = await openDisplay();
  await using ours = await startUsableApp(display, belayProgram(path.join(scratch, 'loads')));
  await using bare = await startUsableApp(otherDisplay, emptyWindow(path.join(scratch, 'bare')));
  await bare.run(addBareView, site.urlOf('start'), await ours.run(openTab, site.urlOf('start')));

  const sides = [ours, bare].map((program) => ({ program, times: [...pages.keys()].map((): number[] => []) }));
  for (let round = 0; round < rounds(21); round++)
    for (const [index, name] of [...pages.keys()].entries())
      for (const { program, times } of (round + index) % 2 ? sides.toReversed() : sides)
        times[index]?.push(await program.run(load, site.urlOf(name)));

  const medians = sides.map(({ times }) => times.map(median));
  for (const [index, { file }] of saved.entries())
    printDetail(`${file}: ${medians.map((side) => side[index]?.toFixed(0)).join(' against ')} ms`);
  return [ratioFigure('Page load outside a run, against a bare view', medians.map(mean), 'ms', most)];
}
