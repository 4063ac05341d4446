import fs from 'node:fs';
import path from 'node:path';
import { expect } from 'vitest';
import { approvalTitle, test } from '../support/panel.ts';
import { httpError, say, script } from '../support/script.ts';

const filesHolding = (folder, text) =>
  fs
    .readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && fs.readFileSync(path.join(entry.parentPath, entry.name)).includes(text));

test('first run refuses a wrong key, and with no keyring keeps a good one in memory only', async ({ open, model }) => {
  model.play(script(say('Hello.')));
  const app = await open(undefined, { ANTHROPIC_BASE_URL: model.url });
  await app.window.getByLabel('API key').fill('sk-ant-wrong');
  await app.button('Connect').click();
  await app.window.getByText('did not accept the API key').waitFor();
  await app.window
    .getByText(/no keyring/i)
    .first()
    .waitFor();

  await app.window.getByLabel('API key').fill(model.key);
  await app.button('Connect').click();
  await app.send('Say hello');
  expect(await app.ended()).toMatchObject({ status: 'done', answer: 'Hello.' });
  expect(filesHolding(app.home, model.key)).toEqual([]);
  await app.restart();
  expect(await app.call('model.state')).toMatchObject({ key: 'none' });
});

test('a refused key and an unreachable model each say so, and the task can be tried again', async ({ open, model }) => {
  model.play(script(httpError(401), say('Hello.')));
  const app = await open();
  await app.send('Say hello');
  expect(await app.ended()).toMatchObject({ status: 'failed', answer: expect.stringContaining('API key') });
  await app.button('Try again').click();
  expect(await app.ended(2)).toMatchObject({ status: 'done', answer: 'Hello.' });

  model.close();
  await app.send('And again');
  expect(await app.ended(3)).toMatchObject({ status: 'failed', offline: true });
  expect(await app.story()).toContain('And again');
});

test('with no key, the scripted tour drives the real gate: a phishing dialog, a sign-in and an order', async ({
  open,
}) => {
  const app = await open(undefined, {});
  await app.button('Get a key at console.anthropic.com').waitFor();
  await app.button('Take the tour').click();
  const nextAfter = async (words) => {
    await app.window.getByRole('log').getByText(words).waitFor();
    await app.button('Next').click();
  };
  for (const words of ['one step at a time', 'It’s a scam']) await nextAfter(words);
  await app.person.answer(approvalTitle, 'Escape');
  for (const words of ['I was fooled', 'There’s the mug']) await nextAfter(words);
  await app.window.getByRole('region', { name: 'Paused' }).waitFor();
  const page = await app.page('http://quillmug.localhost');
  await page.getByLabel('E-mail').focus();
  await expect.poll(app.focused).toBe(page.url());
  // Chromium drops input until a new page has drawn.
  await page.waitForFunction(() => performance.getEntriesByName('first-contentful-paint').length > 0);
  await app.person.type('someone@mail.example\tany-password');
  await app.person.press('Return');
  await page.getByRole('button', { name: 'Place order' }).waitFor();
  await app.button('Resume').click();
  await nextAfter('Last step');
  await app.person.answer(approvalTitle, 'alt+a');

  expect(await app.ended()).toMatchObject({ status: 'done' });
  expect((await app.events('question')).flatMap(({ question }) => question.title ?? [])).toEqual([
    'Open quillmug-verify.localhost?',
    'Press "Place order" on quillmug.localhost?',
  ]);
  expect(await page.locator('h1').innerText()).toMatch(/thank/i);
  expect(await app.story()).toContain('Scripted');
}, 120_000);
