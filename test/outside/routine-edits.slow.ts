import { expect } from 'vitest';
import { openDesk } from '../routines/desk.ts';
import { createCommand } from '../support/command.ts';
import { approvalTitle, test } from '../support/panel.ts';
import { click, fill, say, script } from '../support/script.ts';

const allowTitle = 'Belay: allow a routine';

test('two turns are saved, edited by keyboard, and repaired with the person’s yes', { timeout: 240_000 }, async ({
  open,
  site,
  model,
}) => {
  const desk = openDesk(site);
  const app = await open(desk.url);
  const { window, person } = app;
  const routine = async () => (await app.call('routine.list'))[0];
  const words = async () => (await routine()).steps.slice(1).map(({ words }) => words);
  const focused = () => window.evaluate(() => document.activeElement.ariaLabel);
  async function passesAxe(name, selector) {
    for (const theme of ['dark', 'light']) {
      await app.electron.evaluate(({ nativeTheme }, theme) => (nativeTheme.themeSource = theme), theme);
      await window.waitForFunction((theme) => matchMedia(`(prefers-color-scheme: ${theme})`).matches, theme);
      expect.soft(await app.faults(selector), `${name}, ${theme}`).toEqual([]);
    }
  }

  model.play(script(fill('Note', 'May'), say('Typed.')));
  await app.send('Write a note');
  await app.ended();
  model.play(script(click('Keep draft'), click('Pin'), click('Tag'), say('Kept.')));
  await app.send('Keep, pin and tag it');
  for (let count = 1; count <= 3; count++) {
    await person.answer(approvalTitle, 'alt+a');
    await expect.poll(() => desk.sent().length).toBe(count);
  }
  await app.ended(2);
  await app.button('Save as routine').last().click();
  await window.getByLabel('Name').fill('Notes');
  await window.getByText('Leave "Note"').waitFor();
  await app.button('Remove step 3').click();
  await window.getByLabel('Make small changes').check();
  await passesAxe('save', '.routine-card');
  await app.button('Save routine').click();
  await person.answer(allowTitle, 'alt+a');
  await app.button('Show routines').click();
  const recorded = ['Type "May" into "Note"', 'Click "Keep draft"', 'Click "Pin"', 'Click "Tag"'];
  expect(await words()).toEqual(recorded);

  await app.button('Edit').press('Enter');
  await window.getByLabel('Name').fill('Daily note');
  await window.getByLabel('Text of step 2').fill('June');
  await app.button('Move step 3 down').press('Enter');
  expect(await focused()).toBe('Move step 4 down');
  await app.button('Remove step 3').press('Enter');
  await app.button('Put the step back').press('Enter');
  expect(await focused()).toBe('Remove step 3');
  await app.button('Remove step 5').press('Enter');
  expect(await focused()).toBe('Remove step 4');
  await window.getByLabel('Address of step 1').fill('not an address');
  await window.keyboard.press('Enter');
  await window.getByText('The address of step 1 is not a web address').waitFor();
  await passesAxe('edit', '.own-page');
  await window.getByLabel('Address of step 1').fill(desk.url);
  await window.keyboard.press('Enter');
  await person.answer(allowTitle, 'Escape');
  await window.getByText('Not saved.').waitFor();
  expect(await words()).toEqual(recorded);
  await app.button('Save routine').press('Enter');
  await person.answer(allowTitle, 'alt+a');
  await window.getByRole('region', { name: 'Daily note' }).getByText('Type "June"').waitFor();
  await expect.poll(focused).toBe('Edit');

  site.requests.length = 0;
  await app.button('Run').click();
  await expect.poll(async () => (await routine()).last?.status, { timeout: 45_000 }).toBe('done');
  expect(desk.sent()).toEqual(['pin June', 'draft June']);

  desk.buttons.pin = 'Keep on top';
  site.requests.length = 0;
  model.play(script(click('Keep on top'), say('I pressed “Keep on top”.')));
  await app.call('tabs.openSheet', { sheet: 'routines' });
  await app.button('Run').click();
  for (let count = 1; count <= 2; count++) {
    await person.answer(approvalTitle, 'alt+a');
    await expect.poll(() => desk.sent().length).toBe(count);
  }
  await expect.poll(async () => (await routine()).last?.status).toBe('done');
  expect(desk.sent()).toEqual(['pin June', 'draft June']);
  await app.call('tabs.openSheet', { sheet: 'routines' });
  const proposal = window.getByRole('region', { name: 'Proposed step 3' });
  expect(await proposal.innerText()).toMatch(/Saved\s+Click "Pin".*Proposed\s+Click "Keep on top"/s);
  await passesAxe('proposal', '.own-page');
  const belay = createCommand({ BELAY_HOME: app.home });
  const { stdout } = await belay.run(['routine', 'list']).finally(belay.close);
  expect(stdout).toMatch(/- Click "Pin".*\n.*\+ Click "Keep on top".*\n.*belay routine accept daily-note \w+/);

  await app.button('Save the new step').press('Enter');
  await person.answer(allowTitle, 'Escape');
  await proposal.getByText('Not saved.').waitFor();
  expect((await words())[1]).toBe('Click "Pin"');
  await app.button('Save the new step').press('Enter');
  await person.answer(allowTitle, 'alt+a');
  await proposal.waitFor({ state: 'detached' });
  expect([(await words())[1], (await routine()).allowed]).toEqual(['Click "Keep on top"', ['writes']]);

  const { version, ...choices } = await routine();
  const edit = () => app.call('routine.edit', { name: 'Daily note', choices: { ...choices, allowed: [] }, steps });
  const steps = { version, edits: [{ from: 1 }, { from: 2 }] };
  await edit();
  await expect(edit()).rejects.toThrow('changed meanwhile');
});
