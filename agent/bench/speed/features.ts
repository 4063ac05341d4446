// Features as a client or a command meets them, at a usual size and at ten times that.
import { execFile } from 'node:child_process';
import path from 'node:path';
import { promisify } from 'node:util';
import { reply, serveLocally } from '../../tour/local-server.ts';
import { textTable } from '../text-table.ts';
import { belayProgram, startUsableApp } from './app.ts';
import { openDisplay } from './display.ts';
import {
  linearGrowth,
  median,
  printDetail,
  ratioFigure,
  type SpeedFigure,
  type SpeedOptions,
  timed,
  withSpread,
} from './figure.ts';
import { belayCommand, clientNode, connectMcpServer, type McpServer } from './mcp-client.ts';
import { lastWords, layouts, needle, pageOf } from './page/layouts.ts';
import { offlineChromium } from './peers/setup.ts';

const scales = [1, 10];

/** By what was timed: the milliseconds at each scale. */
class FeatureTimes {
  readonly rows = new Map<string, number[][]>();

  async time(what: string, scale: number, work: () => Promise<string>, expected: RegExp): Promise<string> {
    const [text, ms] = await timed(work);
    if (!expected.test(text)) throw new Error(`Expected ${expected} of ${what}, in: ${text.slice(0, 500)}`);
    const row = this.rows.get(what) ?? scales.map(() => []);
    this.rows.set(what, row);
    row[scales.indexOf(scale)]?.push(ms);
    return text;
  }
}

const refsIn = (text: string, label: string): string[] =>
  text.match(new RegExp(`^e\\d+(?= button "${label}")`, 'gm')) ?? [];

/** What the watched pages end with. */
const news: string[] = [];

/** Pages of 1,000 and 10,000 elements, and lists of 10 and 100 items that can each be deleted. */
function servePages() {
  return serveLocally(async ({ url = '', method }) => {
    const [, kind, scale] = url.split('/');
    if (method === 'POST') return reply('text/plain', 'Deleted');
    if (kind === 'grid') return reply('text/html', `${pageOf(layouts.grid, 1000 * Number(scale))}<p>${news.join(' ')}`);
    const remove = `fetch('/delete', { method: 'POST', body: this.id }).then(() => this.parentNode.remove())`;
    const item = (_: unknown, at: number) =>
      `<li>Note ${at + 100} <button id=note${at} onclick="${remove}">Delete</button>`;
    return reply('text/html', `<ul>${Array.from({ length: 10 * Number(scale) }, item).join('')}</ul>`);
  });
}

async function timeTools(times: FeatureTimes, where: string, { call }: McpServer, origin: string): Promise<void> {
  for (const scale of scales) {
    const time = (what: string, tool: string, input: object, expected: RegExp) =>
      times.time(`${where}: ${what}`, scale, () => call(tool, input), expected);
    const [ref] = refsIn(await time('open', 'navigate', { url: `${origin}/grid/${scale}` }, /Compare/), 'Compare');
    await time('click', 'click', { ref }, /Pressed 1/);
    await time('snapshot', 'snapshot', {}, /Pressed 1/);
    await time('query', 'snapshot', { query: needle }, new RegExp(needle));
    await time('read', 'read', { query: lastWords }, new RegExp(lastWords));
    await time('screenshot', 'screenshot', {}, /screenshot/);
  }
}

async function timeHeadless(times: FeatureTimes, { scratch, rounds }: SpeedOptions, origin: string): Promise<void> {
  const home = path.join(scratch, 'headless');
  const env = { BELAY_HOME: home, BELAY_CHROME: offlineChromium(scratch) };
  const command = async (...args: string[]) =>
    (
      await promisify(execFile)(clientNode, [belayCommand, ...args], {
        env: { PATH: process.env.PATH, HOME: home, ...env },
      })
    ).stdout;
  const check = (scale: number) => command('watch', 'check', `page${scale}`, '--headless', '--json');
  const starts: number[] = [];
  for (let round = 0; round < rounds(3); round++) {
    const start = performance.now();
    const server = await connectMcpServer(home, [belayCommand, 'mcp', '--headless', '--allow', origin], env);
    await using _ = { [Symbol.asyncDispose]: server.close };
    await server.call('navigate', { url: `${origin}/list/1` });
    starts.push(performance.now() - start);
    await timeTools(times, 'MCP, headless', server, origin);
    for (const scale of scales) {
      const refs = refsIn(await server.call('navigate', { url: `${origin}/list/${scale}` }), 'Delete');
      await times.time(
        'MCP, headless: batch of 10 or 100',
        scale,
        () => server.call('click_each', { refs }),
        new RegExp(`\\b${10 * scale}\\b`),
      );
    }
  }
  printDetail(`belay mcp --headless, from its start to its first page: ${withSpread(starts)} ms`);
  for (const scale of scales) {
    await command('watch', 'add', `page${scale}`, '--url', `${origin}/grid/${scale}`);
    await check(scale);
    for (let round = 0; round < rounds(3); round++) {
      news.push('Something new has come in.');
      await times.time('command: watch check', scale, () => check(scale), /"changed": ?true/);
    }
  }
}

async function timeInWindow(times: FeatureTimes, { scratch, rounds }: SpeedOptions, origin: string): Promise<void> {
  const home = path.join(scratch, 'window');
  using display = await openDisplay();
  await using app = await startUsableApp(display, belayProgram(home, { ANTHROPIC_API_KEY: 'unused', HOME: home }));
  const [server, ms] = await timed(async () => {
    const connected = await connectMcpServer(home, [belayCommand, 'mcp', '--allow', origin], { BELAY_HOME: home });
    await connected.call('navigate', { url: `${origin}/list/1` });
    return connected;
  });
  await using _ = { [Symbol.asyncDispose]: server.close };
  printDetail(`belay mcp with the window open, from its start to its first page: ${Math.round(ms)} ms`);
  for (let round = 0; round < rounds(3); round++) await timeTools(times, 'MCP, tab in front', server, origin);
  await app.run(
    ({ inPage }, address) => inPage((address) => Reflect.get(window, 'belay').call('tabs.open', { address }), address),
    `${origin}/list/1`,
  );
  for (let round = 0; round < rounds(3); round++) await timeTools(times, 'MCP, covered tab', server, origin);
}

export async function measureFeatures(options: SpeedOptions): Promise<SpeedFigure[]> {
  using server = await servePages();
  const times = new FeatureTimes();
  for (const measure of [timeHeadless, timeInWindow]) await measure(times, options, `http://127.0.0.1:${server.port}`);
  const rows = [...times.rows];
  console.log(
    textTable(
      rows.map(([what, [usual = [], large = []]]) => ({
        ms: what,
        usual: withSpread(usual),
        'ten times': withSpread(large),
      })),
    ),
  );
  return rows.map(([what, row]) =>
    ratioFigure(`${what}, at ten times the size`, row.map(median).reverse(), 'ms', linearGrowth),
  );
}
