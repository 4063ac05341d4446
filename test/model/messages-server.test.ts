import { test as base, expect } from 'vitest';
import { startMessagesServer } from '../support/messages-server.ts';
import { calls, click, fill, read, say, script, think } from '../support/script.ts';

// Other tests rely on this server to notice a broken rule, so here the rules are broken on purpose.
const test = base.extend({
  model: async ({}, use) => {
    const model = await startMessagesServer();
    await use(model);
    model.close();
  },
});

const user = (content) => ({ role: 'user', content });
const result = ({ id }, content) => ({ type: 'tool_result', tool_use_id: id, content });

async function post(model, messages, more) {
  const body = JSON.stringify({ model: 'any', max_tokens: 100, system: 'You browse.', messages, ...more });
  const response = await fetch(`${model.url}/v1/messages`, {
    method: 'POST',
    headers: { 'x-api-key': model.key },
    body,
  });
  return { status: response.status, ...(await response.json()) };
}

/** Answers the script's calls with these results in turn, and returns the calls. */
async function converse(model, results) {
  const messages = [user('Go')];
  const made = [];
  for (const text of results) {
    const { content } = await post(model, messages);
    if (!content) break;
    made.push([content[0].name, content[0].input]);
    messages.push({ role: 'assistant', content }, user([result(content[0], text)]));
  }
  return made;
}

test.for([
  ['temperature', (messages) => [messages, { temperature: 0 }]],
  ['force a tool', (messages) => [messages, { tool_choice: { type: 'any' } }]],
  ['must not change', (messages) => [messages, { system: 'You shop.' }]],
  ['must not change', (messages) => [messages, { tools: [{ name: 'more', input_schema: { type: 'object' } }] }]],
  ['append-only', (messages) => [messages.with(0, user('Went'))]],
  ['passed back whole', (messages) => [messages.with(1, { role: 'assistant', content: messages[1].content.slice(1) })]],
  ['answered first', (messages) => [messages.with(2, user([...say('First').content, ...messages[2].content]))]],
  ['answers no tool_use', (messages) => [[...messages, user([result({ id: 'other' }, 'Read')])]]],
  ['empty', (messages) => [[...messages, user(' ')]]],
  ['lone surrogate', (messages) => [[...messages, user('\ud83d')]]],
])('a request is refused with "%s"', async ([violation, spoil], { model }) => {
  model.play(script(calls(think('Hm'), read())));
  const { content } = await post(model, [user('Go')]);
  await post(model, [user('Another conversation')], { system: 'Another prompt' });
  const messages = [user('Go'), { role: 'assistant', content }, user([result(content[1], 'Read')])];
  expect((await post(model, messages)).status).toBe(200);
  expect((await post(model, ...spoil(messages))).status).toBe(400);
  expect(model.violations).toEqual([expect.stringContaining(violation)]);
});

test('a script finds refs by label, kind and row, and looks first only when it has to', async ({ model }) => {
  model.play(script(fill('Search', 'mug'), click(/^Rem/, { row: 'Red', needs_approval: 'Deletes' })));
  const page = 'e1 button "Search"\ne2 textbox "Search"';
  const changes = '- e3 button "Remove" in "Red"\n+ e4 button "Remove" in "Blue"\n+ e5 button "Remove" in "Red"';
  expect(await converse(model, [page, changes, 'Clicked'])).toEqual([
    ['snapshot', {}],
    ['fill', { ref: 'e2', text: 'mug' }],
    ['click', { ref: 'e5', needs_approval: 'Deletes' }],
  ]);
  expect(model.results).toEqual([
    { tool: 'snapshot', text: page, isError: false },
    { tool: 'fill', text: changes, isError: false },
  ]);
});

test('a missing label is a violation that shows the snapshot', async ({ model }) => {
  model.play(script(click('Pay')));
  await converse(model, ['e1 link "Home"', '']);
  expect(model.violations).toEqual([expect.stringMatching(/Pay in:\ne1 link "Home"/)]);
});
