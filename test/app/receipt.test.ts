import { expect } from 'vitest';
import { test } from '../support/panel.ts';
import { click, say, script } from '../support/script.ts';

test('the switch makes a task look-only, and each run ends with its receipt', async ({ open, site, model }) => {
  site.page((_request, response) => void response.writeHead(303, { location: url }).end(), { path: '/basket' });
  site.page((_request, response) => void response.writeHead(409).end(), { path: '/wish' });
  const url = site.page(`<title>Mug</title><form method=post action=/basket><button>Add to basket</button></form>
    <button onclick="fetch('/wish', { method: 'POST' })">Wish for it</button>`);
  const app = await open(url);
  const lookOnly = app.window.getByRole('switch', { name: 'Look only' });
  const receipts = app.window.getByRole('region', { name: 'Receipt' });

  model.play(script(click('Add to basket'), say('It is in your basket.')));
  await lookOnly.press('Space');
  await app.send('Put it in the basket');
  await expect
    .poll(() => receipts.allInnerTexts())
    .toEqual([expect.stringMatching(/^Nothing was changed, 1 not sent\s+"Add to basket"/)]);
  expect(site.posts).toEqual([]);
  expect(await lookOnly.getAttribute('aria-checked')).toBe('true');

  model.play(script(click('Add to basket'), click('Wish for it'), say('Both done.')));
  await lookOnly.click();
  await app.send('Now really');
  await receipts.nth(1).waitFor();
  expect(await receipts.nth(1).innerText()).toMatch(
    /^2 changes sent, 1 answered with an error.*HTTP 303.*"Wish for it".*HTTP 409/s,
  );
  expect(site.posts).toHaveLength(2);
});
