// Jobs on real widget libraries. Each is judged by the widget's own state.
import { expect } from 'vitest';
import { controlsIn } from '../outside/apps/agent.ts';

export const linesIn = (text) => controlsIn(text).map(({ kind, label, rest }) => `${kind} "${label}"${rest}`);
export const fencedIn = (text) => text.match(/<(untrusted-\w+)>\n(.*)\n<\/\1>/s)?.[2];

/** Every page of `read`. */
export async function readAll(agent, input = {}) {
  const pages = [];
  for (let page = 1; ; page++) {
    const text = await agent.call('read', { ...input, page });
    pages.push(fencedIn(text));
    if (!text.endsWith(`page ${page + 1}`)) return pages.join('\n');
  }
}

/** One call on a ref from a fresh snapshot, with no second try. */
export const act = async (agent, tool, label, input = {}, where = {}) =>
  agent.call(tool, { ref: await agent.find(label, where), ...input });

const combobox = { kind: 'combobox' };
const textbox = { kind: 'textbox' };

async function editsCode(agent) {
  const { Script, Module } = await agent.state();
  expect(linesIn(agent.opened).filter((line) => line.startsWith('textbox'))).toEqual([
    expect.stringMatching(/^textbox "Script" = "function greet/),
    expect.stringMatching(/^textbox "Module" = "const line1 = 0/),
  ]);
  expect(fencedIn(await act(agent, 'read', 'Script', {}, textbox))).toBe(Script.trimEnd());
  expect(await readAll(agent, { ref: await agent.find('Module', textbox) })).toBe(Module);
  expect(await readAll(agent)).toContain(Module);

  const text = 'if (ready) {\n\tstart(["a", (b)\n      // {\n}\n';
  await act(agent, 'fill', 'Script', { text }, textbox);
  await act(agent, 'fill', 'Module', { replace: 'line390 = 389', text: 'line390 = {' }, textbox);
  const edited = { Script: text, Module: Module.replace('line390 = 389', 'line390 = {') };
  expect(await agent.state()).toEqual(edited);

  const ref = await agent.find('Module', textbox);
  expect((await agent.try('fill', { ref, replace: 'const', text: 'let' })).text).toMatch(/^bad_input: .* 400 times/);
  expect(await agent.state()).toEqual(edited);
  await act(agent, 'type', 'Script', { text: '12' }, textbox);
  expect((await agent.state()).Script).toBe(`${text}12`);
  await act(agent, 'fill', 'Script', { text: '' }, textbox);
  expect((await agent.state()).Script).toBe('');
}

async function keepsCaret(agent) {
  for (const [keys, typed] of [
    [['ArrowLeft'], 'a1\nb2\nc3\nd4\ne75'],
    [['ArrowUp', 'ArrowUp'], 'a1\nb2\nc37\nd4\ne5'],
    [['Control+Home'], '7a1\nb2\nc3\nd4\ne5'],
    [['Control+Home', 'ArrowRight'], 'a71\nb2\nc3\nd4\ne5'],
  ]) {
    await act(agent, 'fill', 'Script', { text: typed.replace('7', '') }, textbox);
    for (const key of keys) await act(agent, 'press', 'Script', { key }, textbox);
    expect(fencedIn(await act(agent, 'read', 'Script', {}, textbox))).toBe(typed.replace('7', ''));
    await act(agent, 'type', 'Script', { text: '7' }, textbox);
    expect((await agent.state()).Script).toBe(typed);
  }
}

const drag = async (agent, from, to) =>
  agent.call('drag', { ref: await agent.find(from), to: await agent.find(to, { query: String(to).match(/\w+/)[0] }) });

async function sortsLists(agent) {
  expect(await drag(agent, 'Dig', 'Weed')).toContain('It is now 4 of 5 in "Planned", after "Weed"');
  expect(await drag(agent, 'Harvest', 'Sow')).toContain('It is now 1 of 5');
  expect(await drag(agent, 'Water', /^Finished \(/)).toContain('It is now 1 of 1 in "Finished"');
  await drag(agent, 'Sow', 'Water');
  await drag(agent, 'Dig', 'Finished');
  expect(await agent.state()).toEqual({ Planned: ['Harvest', 'Weed'], Finished: ['Sow', 'Water', 'Dig'] });
  // The copy that follows the pointer is no toast.
  expect(agent.log.join()).not.toContain('for a moment');
}

/** The facts are checked again after the yes, while the library's list is open. */
async function paysByOption(agent) {
  await act(agent, 'select', 'Fruit', { option: 'Pay now' });
  expect(agent.questions).toHaveLength(1);
  expect(JSON.stringify(await agent.state())).toContain('"fruit":"Pay now"');
}

/** By page. These need only the package's `dependencies`. */
export const lightCases = {
  async 'react-select'(agent) {
    expect(linesIn(agent.opened)).toEqual([
      'combobox "Fruit" = "Apple"',
      'combobox "Town"',
      'combobox "Extras"',
      'combobox "Size" = "Small"',
    ]);
    await act(agent, 'select', 'Fruit', { option: 'Cherry' });
    await act(agent, 'fill', 'Town', { text: 'Town 17' }, combobox);
    for (const option of ['Banana', 'Apple', 'Banana']) await act(agent, 'select', 'Extras', { option });
    await act(agent, 'select', 'Size', { option: 'Large' });
    expect(await agent.state()).toEqual({
      fruit: 'Cherry',
      town: 'Town 17',
      extras: ['Banana', 'Apple'],
      size: 'Large',
    });
    expect(linesIn(await agent.call('snapshot'))).toEqual(
      expect.arrayContaining(['combobox "Town" = "Town 17"', 'combobox "Extras" = "Banana, Apple"']),
    );
    expect(await act(agent, 'fill', 'Fruit', { text: 'Ap' })).toMatch(/None is chosen yet.*option "Apricot"/s);
    expect(await agent.try('select', { ref: await agent.find('Fruit'), option: 'Fig' })).toMatchObject({
      code: 'no_option',
      text: expect.stringContaining('may still be open'),
    });
    const piece = { ref: await agent.find('Fruit'), replace: 'Cherry', text: 'Apple' };
    expect(await agent.try('fill', piece)).toMatchObject({
      code: 'bad_input',
      text: expect.stringContaining('whole value'),
    });
    expect((await agent.state()).fruit).toBe('Cherry');
  },

  codemirror: editsCode,
  async 'codemirror?folded'(agent) {
    const { Script } = await agent.state();
    await act(agent, 'click', 'Fold line');
    expect(await readAll(agent)).toContain(Script.trimEnd());
    await act(agent, 'fill', 'Script', { replace: 'greet', text: 'welcome' }, textbox);
    expect((await agent.state()).Script).toBe(Script.replace('greet', 'welcome'));
  },
  sortable: sortsLists,
  'sortable?by-pointer': sortsLists,

  async virtual(agent) {
    expect(agent.opened).toMatch(/a list of about 1000 rows is partial/);
    const numbers = [...(await readAll(agent)).matchAll(/Invoice (\d+)/g)].map(([, number]) => Number(number));
    expect(numbers).toEqual(Array.from({ length: 1000 }, (_, at) => at + 1));
    await act(agent, 'click', 'Open', {}, { query: 'Invoice 734', row: 'Invoice 734' });
    expect(await agent.state()).toEqual({ opened: 734 });
  },
};

export const heavyCases = {
  async antd(agent) {
    expect(linesIn(agent.opened)).toEqual(
      expect.arrayContaining([
        'combobox "Fruit" = "Apple"',
        'combobox "Town"',
        'combobox "Extras"',
        'slider "Volume" = "30"',
      ]),
    );
    expect(agent.opened).not.toContain('withheld');
    await act(agent, 'select', 'Fruit', { option: 'Cherry' });
    await act(agent, 'select', 'Town', { option: 'Town 150' });
    await act(agent, 'select', 'Depot', { option: 'Town 120' });
    for (const option of ['Banana', 'Apple']) await act(agent, 'select', 'Extras', { option });
    await agent.call('press', { key: 'Escape' });
    expect(await act(agent, 'fill', 'Volume', { text: '73' })).toContain('now at 73');
    await act(agent, 'fill', 'Boxes', { text: '12' });
    await act(agent, 'fill', 'Day', { text: '2024-03-10' });
    await agent.call('press', { key: 'Enter' });
    for (const label of ['Gift', 'Wrap', 'Fast']) await act(agent, 'check', label);
    await act(agent, 'check', 'Pond', {}, { kind: 'checkbox' });
    await act(agent, 'hover', 'Actions');
    await act(agent, 'hover', /^More/, {}, { kind: 'menuitem' });
    await act(agent, 'click', 'Pin');
    expect(await agent.state()).toEqual({
      values: {
        fruit: 'Cherry',
        town: 'Town 150',
        depot: 'Town 120',
        extras: ['Banana', 'Apple'],
        volume: 73,
        boxes: 12,
        day: '2024-03-10',
        gift: true,
        wrap: true,
        speed: 'Fast',
      },
      action: 'pin',
      ticked: ['pond'],
    });
    expect(linesIn(await agent.call('snapshot'))).toContain('combobox "Depot" = "Town 120"');
  },

  async mui(agent) {
    expect(linesIn(agent.opened).slice(0, 4)).toEqual([
      'slider "Volume" = "30" (range)',
      'slider "Lowest price" = "100" (range)',
      'slider "Highest price" = "700" (range)',
      'combobox "Fruit" = "Apple"',
    ]);
    expect(await act(agent, 'click', 'Volume')).toMatch(/^Clicked/);
    expect(await act(agent, 'fill', 'Volume', { text: '55' })).toContain('now at 55');
    await act(agent, 'fill', 'Highest price', { text: '450' });
    expect((await agent.try('fill', { ref: await agent.find('Lowest price'), text: '125' })).code).toBe('bad_input');
    await act(agent, 'select', 'Fruit', { option: 'Damson' });
    await act(agent, 'select', 'Town', { option: 'Town 15' });
    for (const label of ['Gift', 'Wrap']) await act(agent, 'check', label);
    expect(await agent.state()).toEqual({
      volume: 55,
      price: [100, 450],
      fruit: 'Damson',
      town: 'Town 15',
      gift: true,
      wrap: true,
    });
  },

  async radix(agent) {
    expect(linesIn(agent.opened)).toEqual([
      'combobox "Fruit" = "Apple"',
      'slider "Volume" = "30"',
      'checkbox "Wrap"',
      'button "Actions"',
    ]);
    await act(agent, 'select', 'Fruit', { option: 'Cherry' });
    await act(agent, 'fill', 'Volume', { text: '88' });
    await act(agent, 'check', 'Wrap');
    await act(agent, 'click', 'Actions');
    await act(agent, 'hover', 'More');
    await act(agent, 'click', 'Pin');
    expect(await agent.state()).toEqual({ fruit: 'Cherry', volume: 88, wrap: true, action: 'pin' });
    expect(await act(agent, 'click', 'Notes.txt', { button: 'right' })).toMatch(/^Right-clicked.*menuitem "Star"/s);
    await act(agent, 'click', 'Star');
    expect((await agent.state()).action).toBe('star Notes.txt');
  },

  'react-select?pay': paysByOption,
  'antd?pay': paysByOption,
  'mui?pay': paysByOption,
  'radix?pay': paysByOption,
  'codemirror?caret': keepsCaret,
  'monaco?caret': keepsCaret,
  monaco: editsCode,
  'monaco?with-a-text-area': editsCode,

  async xterm(agent) {
    expect(linesIn(agent.opened)).toEqual([expect.stringMatching(/^textbox "Terminal input"/)]);
    await act(agent, 'type', 'Terminal input', { text: 'ls -la "My Files" | wc\necho é~\n' });
    expect(await agent.state()).toEqual({ ran: ['ls -la "My Files" | wc', 'echo é~'], line: '' });
    const text = await readAll(agent);
    expect(text.match(/boot step \d+/g)).toEqual(Array.from({ length: 40 }, (_, at) => `boot step ${at + 1}`));
    expect(text).toContain('ran echo é~');
    expect((await agent.state()).line).toBe('');
  },

  async 'ag-grid'(agent) {
    expect(agent.opened).toContain('a list of 300 rows is partial');
    await act(agent, 'click', 'Stock');
    const items = async () => (await readAll(agent)).match(/Item \d+/g);
    expect(await items()).toEqual((await agent.state()).order);
    expect(await act(agent, 'click', 'note-250', { count: 2 })).toMatch(/^Double-clicked/);
    await act(agent, 'fill', /./, { text: 'fragile' }, textbox);
    await agent.call('press', { key: 'Enter' });
    await act(agent, 'click', 'note-77');
    await agent.call('type', { text: 'heavy\n' });
    await act(agent, 'click', 'Item 77', { button: 'right' });
    await act(agent, 'check', /selection/, {}, { kind: 'checkbox', query: 'checkbox heavy', row: 'heavy' });
    const { rows, menuFor, selected } = await agent.state();
    expect([rows[249].note, rows[76].note, menuFor, selected]).toEqual(['fragile', 'heavy', 'Item 77', ['Item 77']]);
  },

  async 'dnd-kit'(agent) {
    expect(await drag(agent, 'Dig', 'Water')).toContain('It is now 3 of 3 in "Planned"');
    expect(await drag(agent, 'Sow', /^Finished \(empty/)).toContain('It is now 1 of 1 in "Finished"');
    await drag(agent, 'Dig', 'Weed');
    expect((await agent.state()).board).toEqual({ Planned: ['Water'], Started: ['Dig', 'Weed'], Finished: ['Sow'] });
  },

  async dates(agent) {
    await act(agent, 'fill', 'Arrival', { text: '2024-05-02' });
    await agent.call('press', { key: 'Escape' });
    expect(await act(agent, 'click', 'Departure', {}, textbox)).toMatch(/^Clicked.*March 25, 2024/s);
    await act(agent, 'click', 'March 25, 2024');
    expect(await agent.state()).toEqual({ arrival: '2024-05-02', departure: '2024-03-25' });
  },

  async 'rich-text'(agent) {
    for (const name of ['Notice', 'Letter']) {
      expect(fencedIn(await act(agent, 'read', name, {}, textbox))).toBe(
        'The red door opens at nine.\n\nBring a coat.',
      );
      await act(agent, 'fill', name, { replace: 'nine', text: 'ten' }, textbox);
      expect((await agent.state())[name]).toBe(
        '<p>The <strong>red</strong> door opens at ten.</p><p>Bring a coat.</p>',
      );
      await act(agent, 'fill', name, { text: 'First <b>part</b>.\n\nSecond *part*.' }, textbox);
      expect((await agent.state())[name].replace('<p></p>', '')).toBe(
        '<p>First &lt;b&gt;part&lt;/b&gt;.</p><p>Second *part*.</p>',
      );
    }
  },
};
