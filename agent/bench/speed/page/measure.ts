import path from 'node:path';
import { reply, serveLocally } from '../../../tour/local-server.ts';
import { textTable } from '../../text-table.ts';
import {
  linearGrowth,
  median,
  ratioFigure,
  type SpeedFigure,
  type SpeedOptions,
  timed,
  withSpread,
} from '../figure.ts';
import { startClient, type ToolClient } from './client.ts';
import { lastWords, layouts, needle, pageOf } from './layouts.ts';

const sizes = [1000, 10_000, 100_000];
/** How many times as long a click may take on the largest page as on the smallest. */
const clickGrowth = 3;

/** In milliseconds. */
type Times = Record<
  'click' | 'bare click' | 'snapshot' | 'query' | 'read' | 'read with a query' | 'screenshot' | 'bare loop',
  number
>;

/** Times the tools on generated pages of three sizes, each in a headless Chromium of its own. */
export async function measureLargePages({ scratch, rounds }: SpeedOptions): Promise<SpeedFigure[]> {
  let html = '';
  using server = await serveLocally(async () => reply('text/html', html));
  const origin = `http://127.0.0.1:${server.port}`;
  await using running = new AsyncDisposableStack();
  const clients = sizes.map((size) => ({
    size,
    client: running.use(startClient(path.join(scratch, `${size}`), origin)),
  }));
  const figures: SpeedFigure[] = [];
  for (const [layout, design] of Object.entries(layouts)) {
    const pages = clients.map((page) => ({ ...page, samples: [] as Times[] }));
    for (const { client, size } of pages) {
      html = pageOf(design, size);
      await client.call('navigate', { url: `${origin}/${layout}` });
    }
    // They take turns, so that a slow minute hits all.
    for (let round = 0; round < rounds(5); round++)
      for (const { client, samples } of pages) samples.push(await timesOf(client, round));

    const all = (call: keyof Times): number[][] => pages.map(({ samples }) => samples.map((times) => times[call]));
    const calls = Object.keys(pages[0]?.samples[0] ?? {}) as (keyof Times)[];
    const cellsOf = (call: keyof Times) => all(call).map((times, at) => [`${sizes[at]} elements`, withSpread(times)]);
    console.log(textTable(calls.map((call) => ({ [`${layout}, ms`]: call, ...Object.fromEntries(cellsOf(call)) }))));
    const growth = (call: keyof Times, from: number, most: number): SpeedFigure => {
      const medians = all(call).map(median);
      const what = `${layout}, ${sizes[2]} elements against ${sizes[from]}, ${call}`;
      return ratioFigure(what, [medians[2] ?? 0, medians[from] ?? 0], 'ms', most);
    };
    const heaps = await Promise.all(
      pages
        .slice(1)
        .toReversed()
        .map(({ client }) => client.heap()),
    );
    figures.push(
      growth('click', 0, clickGrowth),
      ...(['snapshot', 'query', 'read', 'read with a query', 'screenshot'] as const).map((call) =>
        growth(call, 1, linearGrowth),
      ),
      ratioFigure(`${layout}, ${sizes[2]} elements against ${sizes[1]}, heap`, heaps, 'MB', 10),
    );
  }
  return figures;
}

/** Throws unless each result shows that the tool did its work. A click changes the page before each look. */
async function timesOf(client: ToolClient, round: number): Promise<Times> {
  async function time(tool: string, input: object, expected: RegExp) {
    const [text, ms] = await timed(() => client.call(tool, input));
    const found = expected.exec(text)?.[0];
    if (!found) throw new Error(`Expected ${expected} of ${tool}, in: ${text.slice(0, 500)}`);
    return { found, ms };
  }
  const bareClicks: number[] = [];
  async function afterChange(...call: Parameters<typeof time>) {
    bareClicks.push((await timed(client.bareClick))[1]);
    return time(...call);
  }
  const query = await afterChange('snapshot', { query: needle }, /^e\d+ button/m);
  const read = await afterChange('read', {}, /Item 0/);
  const searched = await afterChange('read', { query: lastWords }, new RegExp(lastWords));
  const screenshot = await afterChange('screenshot', {}, /screenshot/);
  const snapshot = await afterChange('snapshot', {}, /^e\d+(?= button[\s\S]*more controls)/m);
  const presses = (round + 1) * (bareClicks.length + 1);
  const click = await time('click', { ref: snapshot.found }, new RegExp(`Pressed ${presses}\\b`));
  return {
    click: click.ms,
    'bare click': median(bareClicks),
    snapshot: snapshot.ms,
    query: query.ms,
    read: read.ms,
    'read with a query': searched.ms,
    screenshot: screenshot.ms,
    'bare loop': (await timed(client.bareLoop))[1],
  };
}
