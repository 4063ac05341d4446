// Autofill on a real app, and on real forms as saved from their sites.
import fs from 'node:fs';
import path from 'node:path';
import { expect } from 'vitest';
import { needPublicData, publicData } from '../support/public-data.ts';
import { navigate, read, say, script, stop } from '../support/script.ts';
import { test } from '../support/shared-panel.ts';
import { startGitea } from './apps/gitea.ts';
import { password } from './apps/rig.ts';

const save = (app, address, user) =>
  app.call('passwords.put', { profile: 'Personal', address, user, password, note: '' });

test("a handoff at Gitea's sign-in takes one click", { timeout: 300_000 }, async ({ open, model, onTestFinished }) => {
  const gitea = await startGitea();
  onTestFinished(gitea.stop);
  const app = await open();
  await save(app, gitea.url, 'alice');
  const url = `${gitea.url}/user/settings`;
  model.play(script(navigate(url), stop('Please sign in', true), navigate(`${url}/account`), read(), say('Read.')));
  await app.send(`Read ${url}`);
  await app.button('Sign in as alice').click();
  expect(await app.ended()).toMatchObject({ status: 'done' });
  expect(model.results.at(-1).text).toContain('Manage Email Addresses');
  expect(model.received).not.toContain(password);
});

test('real sign-in forms get the password and user name in their own fields', { timeout: 600_000 }, async ({
  app,
  site,
  skip,
}) => {
  needPublicData(skip);
  await save(app, site.url(), 'ada@mail.example');
  const page = await app.visit(site.page('<p>Start'));
  const { id: tab } = await app.activeTab();
  const folder = path.join(publicData, 'forms');
  const [right, wrong, missed] = [[], [], []];
  for (const file of fs.readdirSync(folder).filter((name) => /log_?in|sign_?in/i.test(name))) {
    // Each field's true type is kept where Belay does not look.
    const html = fs.readFileSync(path.join(folder, file), 'utf8').replaceAll('data-manual-scoring', 'data-truth');
    const url = site.page((_request, response) => {
      response.setHeader('content-security-policy', "default-src 'self' data:; style-src 'unsafe-inline'");
      return html;
    });
    await page.goto(url);
    const fields = () =>
      page.$$eval('input[data-truth]', (all) =>
        all.filter((field) => field.checkVisibility()).map(({ dataset, value }) => ({ truth: dataset.truth, value })),
      );
    const isPassword = ({ truth }) => /^password(\.current)?$/.test(truth);
    if (!(await fields()).some(isPassword)) continue;
    await page.$$eval('input[data-truth^=password]', (all) => all.find((field) => field.checkVisibility()).focus());
    const [account] = await app.call('autofill.accounts', { tab });
    if (account) {
      await expect.poll(async () => (await app.call('page.states'))[tab]?.autofill).toContainEqual(account);
      await app.call('autofill.use', { tab, choice: account.id });
    }
    const after = await fields();
    const users = after.filter(({ truth }) => /username|email/.test(truth));
    const hasUser = users.length === 0 || users.some(({ value }) => value === 'ada@mail.example');
    const holders = after.filter(({ value }) => value === password);
    (!holders.every(isPassword) ? wrong : holders.length > 0 && hasUser ? right : missed).push(file);
  }
  console.log(`Filled ${right.length} forms. Missed: ${missed.join(' ')}`);
  expect(wrong).toEqual([]);
  expect(right.length / (right.length + missed.length)).toBeGreaterThan(0.9);
});
