import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { needPublicData, publicData, savedPage } from '../support/public-data.ts';
import { useChromium } from './frame.ts';

const open = useChromium();

/** Runs in the page: the expected and the actual label of each control in a sample. */
function labelsIn({ html, selector, name }) {
  document.body.innerHTML = html;
  const controls = `a[href], button, input, select, textarea, summary, ${'button link checkbox radio switch tab menuitem menuitemcheckbox menuitemradio option treeitem textbox searchbox combobox slider spinbutton'
    .split(' ')
    .map((role) => `[role=${role}]`)}`;
  return [...document.querySelectorAll(selector ?? '[data-expectedlabel]')]
    .filter((element) => element.matches(controls))
    .map((element) => ({
      expected: (element.dataset.expectedlabel ?? name).replace(/\s+/g, ' ').trim(),
      actual: belayPage.labelOf(element),
    }));
}

test('at least 95% of the sample controls get their accessible name', async ({ skip }) => {
  needPublicData(skip);
  const samples = JSON.parse(fs.readFileSync(path.join(publicData, 'accessible-names.json'), 'utf8'));
  const frame = await open(
    `<meta http-equiv=content-security-policy content="default-src 'unsafe-inline' data:"><body>`,
  );
  const labels = await frame.evaluate(`${JSON.stringify(samples)}.flatMap(${labelsIn})`);
  const wrong = labels.filter(({ expected, actual }) => expected !== actual);

  expect(wrong.length / labels.length, JSON.stringify(wrong)).toBeLessThanOrEqual(0.05);
});

test('on real shop pages, nearly all controls have a label, and every ref holds', async ({ skip }) => {
  needPublicData(skip);
  const labels = [];
  for (const file of fs.readdirSync(path.join(publicData, 'shop-pages'))) {
    const frame = await open(savedPage(`shop-pages/${file}`));
    const { controls } = await frame.look();
    expect((await frame.look()).controls, file).toEqual(controls);
    expect(await frame.call('inspect', controls.at(-1).id), file).toMatchObject({ label: controls.at(-1).label });
    labels.push(...controls.map(({ label }) => label));
  }
  expect(labels.filter(Boolean).length / labels.length).toBeGreaterThan(0.98);
});
