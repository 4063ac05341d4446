// Batches through the built command: after a crash, on a terminal, over MCP, in a routine, and at full size.
import { expect } from 'vitest';
import { test } from '../cli/fixtures.ts';
import { connect } from '../mcp/client.ts';
import { bin, node } from '../support/command.ts';
import { buttonSaying, clickEach, followedBy, formSaying, openList, refsIn, tickBox } from '../support/lists.ts';
import { script, snapshot } from '../support/script.ts';

const flags = ['--headless', '--json'];
const timeout = 10 * 60_000;
const toolbar = '<div><button onclick="act(ticked())">Delete</button></div>';
const park = async (belay, list) => (await belay.run(['run', 'Clear these', '--url', list.url, ...flags])).end.run;

test.for([
  ['its own button', { control: buttonSaying('Delete') }, 'Delete', {}],
  ['a toolbar', { control: tickBox, around: toolbar }, 'Select', followedBy('Delete')],
])(
  'killed at an item with %s, it goes on after that item',
  { timeout },
  async ([, page, label, more], { site, model, belay }) => {
    const list = openList(site, page);
    const all = [...list.bills];
    model.play(script(snapshot(), clickEach(label, more)));
    const run = await park(belay, list);
    const running = belay.start(['resume', run, '--approve', ...flags]);
    list.onAct = ([id]) => {
      if (id !== 2) return;
      // The item stays listed, so only Belay's own record can keep it from being clicked again.
      list.bills.unshift(all[1]);
      running.child.kill('SIGKILL');
    };
    await running.ended;
    const resumed = await belay.run(['resume', run, ...flags]);
    expect(resumed.end).toMatchObject({ status: 'done' });
    expect(list.acted).toEqual([1, 2, 3, 4]);
    expect(model.results.at(-1).text).toMatch(/3 done, 1 in doubt.*In doubt.*Birch/s);
  },
);

test('on a terminal, items are unticked by their numbers', { timeout }, async ({ site, model, belay }) => {
  const list = openList(site);
  model.play(script(snapshot(), clickEach('Delete')));
  const line = 'exec "$NODE" "$BIN" run Clear --headless --url "$URL"';
  const env = { SHELL: '/bin/sh', NODE: node, BIN: bin, URL: list.url };
  const terminal = belay.start(['-qec', line, '/dev/null'], { program: ['script'], env });
  for (const [shown, keys] of [
    ['Your choice', 'u 9'],
    ['Give numbers from 1 to 4', 'u 1, 3-4'],
    ['Ticked: 1 of 4 items, $20.50 in all', 'u 4'],
    ['Unticked: 1, 3.', 'y'],
  ]) {
    await expect.poll(() => terminal.stdout, { timeout: 60_000 }).toContain(shown);
    terminal.child.stdin.write(`${keys}\r`);
  }
  expect((await terminal.ended).status).toBe(0);
  expect(list.acted).toEqual([2, 4]);
});

test.for([
  [{ approve: true }, [1, 2, 3]],
  [{ approve: true, item_2: false }, [1, 3]],
  [{ approve: false, item_2: true }, []],
])('an MCP client that answers %j', { timeout }, async ([content, acted], { site, belay }) => {
  const list = openList(site, { count: 3 });
  const person = () => ({ action: 'accept', content });
  const mcp = await connect(belay, ['--headless', '--allow', 'http://shop.localhost:*'], { person });
  const { text } = await mcp.call('navigate', { url: list.url });
  await mcp.call('click_each', { refs: refsIn(text, 'Delete') });
  expect(mcp.asked).toMatchObject([
    { message: expect.stringMatching(/Ash.*Birch.*Cedar/s), requestedSchema: { required: ['approve'] } },
  ]);
  expect(list.acted).toEqual(acted);
});

test('a routine of a batch asks afresh, and about the same items', { timeout }, async ({ site, model, belay }) => {
  const list = openList(site, { count: 3 });
  const all = [...list.bills];
  model.play(
    script(
      snapshot(),
      clickEach('Delete', {}, (refs) => refs.slice(1)),
    ),
  );
  const run = await park(belay, list);
  await belay.run(['resume', run, '--approve', ...flags]);
  expect((await belay.run(['routine', 'save', run, 'clear'])).status).toBe(0);
  Object.assign(list, { bills: all.toReversed(), acted: [] });
  let replay = await belay.run(['routine', 'run', 'clear', ...flags]);
  expect({ status: replay.end.status, acted: list.acted }).toEqual({ status: 'parked', acted: [] });
  for (const _ of [2, 3]) replay = await belay.run(['resume', replay.end.run, '--approve', ...flags]);
  expect({ status: replay.end.status, acted: list.acted }).toEqual({ status: 'done', acted: [2, 3] });
});

test.for([10, 100])('%i items, with a reload after each', { timeout }, async (count, { site, model, belay }) => {
  const list = openList(site, { count, control: formSaying('Delete') });
  model.play(script(snapshot(), clickEach('Delete')));
  const run = await park(belay, list);
  const began = performance.now();
  const { end } = await belay.run(['resume', run, '--approve', ...flags]);
  console.log(`${count} items took ${Math.round((performance.now() - began) / 1000)} s.`);
  expect(list.acted).toEqual(Array.from({ length: count }, (_, at) => at + 1));
  expect(end.receipt.changes).toHaveLength(count);
});
