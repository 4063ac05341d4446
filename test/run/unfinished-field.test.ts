import { expect } from 'vitest';
import { allows, denies, test } from '../support/belay.ts';
import { fill, navigate, press, say } from '../support/script.ts';

const savesOnBlur = `<form onsubmit="fetch('/submit', { method: 'POST', body: seats.value }); return false">
  <input id=seats aria-label=Seats></form>
  <script>addEventListener('focusout', () => fetch('/save', { method: 'POST', body: seats.value }))</script>`;
const sent = (site) => site.posts.map(({ path, body }) => `${path} ${body}`);

test('a field is left before the answer or another page, unless Enter has ended it', async ({ belay, site }) => {
  const url = site.page(savesOnBlur);
  const again = site.page(savesOnBlur);
  const steps = [fill('Seats', '1'), navigate(again), fill('Seats', '2')];
  expect(await belay.run({ url, steps, person: allows })).toMatchObject({ status: 'done' });
  expect(sent(site)).toEqual(['/save 1', '/save 2']);
  await belay.run({ url, steps: [fill('Seats', '3'), press('Seats', 'Enter')], person: allows });
  expect(sent(site).slice(2)).toEqual(['/submit 3']);
});

test('what leaving a field sends needs a yes, which may come after a restart', async ({ belay, site, model }) => {
  const task = {
    url: site.page(savesOnBlur),
    profile: 'Work',
    steps: [fill('Seats', 'two'), say('Saved.'), say('Not saved.')],
  };
  expect(await belay.run({ ...task, person: denies })).toMatchObject({ status: 'done', answer: 'Not saved.' });
  expect(model.received).toContain('the field filled last');
  const parked = await belay.run(task);
  expect(parked.status).toBe('parked');
  await belay.restart();
  expect(sent(site)).toEqual([]);
  expect(await belay.resume(parked.id, 'approve')).toMatchObject({ status: 'done', questions: [] });
  expect(sent(site)).toEqual(['/save two']);
});
