import path from 'node:path';
import { textTable } from '../../text-table.ts';
import {
  limitFigure,
  median,
  printDetail,
  ratioFigure,
  type SpeedFigure,
  type SpeedOptions,
  withSpread,
} from '../figure.ts';
import { startBare } from './bare.ts';
import { type McpContender, peers, startBelay } from './contenders.ts';
import { installPeers, offlineChromium } from './setup.ts';
import { SavedPageSite } from './site.ts';
import { contenderTimer, type PeerSamples } from './timer.ts';

/** By contender. */
type PeerResults = Map<string, PeerSamples>;

const [ownName, bareName] = ['Belay', 'Bare'];
const longestSnapshot = 12_000;

/** `lead` is how many times better than the best peer Belay is to be. */
const rows: { row: keyof PeerSamples; title: string; unit: string; lead?: number }[] = [
  { row: 'changed', title: 'Snapshot of a page that has changed', unit: 'ms', lead: 4 },
  { row: 'first', title: 'First snapshot of a new page', unit: 'ms' },
  { row: 'open', title: 'Open and look', unit: 'ms', lead: 1.5 },
  { row: 'click', title: 'Click and look, on a small page', unit: 'ms', lead: 2.5 },
  { row: 'size', title: 'Snapshot size', unit: 'characters', lead: 2 },
  { row: 'large', title: 'Snapshot of 100,000 elements that have changed', unit: 'ms', lead: 4 },
];

function comparisonTable(results: PeerResults): string {
  return textTable(
    rows.map(({ row, title, unit }) => ({
      'Median (middle half)': `${title}, ${unit}`,
      ...Object.fromEntries([...results].map(([name, samples]) => [name, withSpread(samples[row])])),
    })),
  );
}

function comparisonFigures(results: PeerResults, run: number): SpeedFigure[] {
  const mediansOf = (names: string[], row: keyof PeerSamples): number[] =>
    names.flatMap((name) => (results.get(name)?.[row].length ? median(results.get(name)?.[row] ?? []) : []));
  const ratios = rows.flatMap(({ row, title, unit, lead }) => {
    const [own = Number.NaN] = mediansOf([ownName], row);
    const best = Math.min(...mediansOf(Object.keys(peers), row));
    return lead ? ratioFigure(`Run ${run}: ${title}, against the best peer`, [own, best], unit, 1 / lead) : [];
  });
  const largest = Math.max(...(results.get(ownName)?.size ?? []));
  return [...ratios, limitFigure(`Run ${run}: Largest snapshot`, largest, 'characters', longestSnapshot)];
}

/** Belay and its peers over MCP, and the bare protocol, on one Chromium and the same pages. */
export async function measurePeers({ shopPages, scratch, rounds }: SpeedOptions): Promise<SpeedFigure[]> {
  using site = await SavedPageSite.serve(shopPages);
  installPeers();
  const chromium = offlineChromium(scratch);
  const figures: SpeedFigure[] = [];
  for (let run = 1; run <= rounds(2); run++) {
    printDetail(`Run ${run}: ${site.shops.size} pages`);
    const timers = await timeAll(site, chromium, path.join(scratch, String(run)));
    const results: PeerResults = new Map(timers.map(({ name, samples }) => [name, samples]));
    console.log(comparisonTable(results));
    figures.push(...comparisonFigures(results, run));
  }
  return figures;
}

/** Starts each contender afresh. They take turns on each page, in a changing order, so a slow moment hits all alike. */
async function timeAll(site: SavedPageSite, chromium: string, folder: string) {
  await using running = new AsyncDisposableStack();
  const timers: ReturnType<typeof contenderTimer>[] = [];
  for (const [name, start] of Object.entries({ [bareName]: startBare, [ownName]: startBelay, ...peers })) {
    const contender = await start({ home: path.join(folder, String(timers.length)), chromium, origin: site.origin });
    running.defer(() => contender.close().catch(() => {}));
    timers.push(contenderTimer(name, contender, site));
    if ('server' in contender)
      printDetail(`${name}: a tool list of ${await (contender as McpContender).server.toolListLength()} characters`);
  }
  let order = timers;
  for (const timer of order) await timer.checkBrowser();
  for (const page of site.shops.keys()) {
    for (const timer of order) await timer.timeSnapshots(page);
    order = [...order.slice(1), ...order.slice(0, 1)];
  }
  for (let turn = 0; turn < 2; turn++) for (const timer of order) await timer.timeClicks();
  for (const timer of timers) await timer.timeLargePage();
  return timers;
}
