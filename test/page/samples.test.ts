import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { needPublicData, publicData, savedPage } from '../support/public-data.ts';
import { useChromium } from './frame.ts';

const open = useChromium();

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
