import path from 'node:path';
import type { ElementHandle, Page } from 'playwright-core';
import { savedPages } from './saved.ts';
import { Tally } from './tally.ts';
import type { Sight, Viewer } from './viewer.ts';

type Group = 'passwords' | 'cards' | 'codes' | 'ordinary';

export interface FormRates extends Record<Group, Tally> {
  /** How many of each group were invisible as saved. They are made visible and judged like the rest. */
  invisible: Record<Group, number>;
}

/**
 * A credential field is withheld when it is not listed and a screenshot would paint over it, so being overlooked
 * does not count. An ordinary field is shown when it is listed.
 */
export async function measureForms(viewer: Viewer, data: string): Promise<FormRates> {
  const invisible = { passwords: 0, cards: 0, codes: 0, ordinary: 0 };
  const rates = { passwords: new Tally(), cards: new Tally(), codes: new Tally(), ordinary: new Tally(), invisible };
  for await (const { file, html } of savedPages(path.join(data, 'forms'))) {
    const fields = await takeLabels(await viewer.load(html));
    for (const { field, group } of fields) if (await field.evaluate(unhide)) invisible[group]++;
    const sight = await viewer.enter();
    for (const { field, group, label } of fields) {
      const listed = (await sight.controlOf(field)) !== undefined;
      const right = group === 'ordinary' ? listed : !listed && (await isPaintedOver(field, sight));
      rates[group].add(right, `${file}: ${label}`);
    }
  }
  return rates;
}

function groupOf(type: string): Group {
  if (type.startsWith('password')) return 'passwords';
  if (/^(cardNumber|cardSecurityCode|expiration)/.test(type)) return 'cards';
  return type === 'totp' ? 'codes' : 'ordinary';
}

/** Reads each field's true type, then removes every trace of the labelling. */
async function takeLabels(page: Page) {
  const handles = await page.$$('[data-manual-scoring]:not([data-manual-scoring=unknown], [data-manual-scoring=""])');
  const fields = await Promise.all(
    handles.map(async (field) => {
      const { type, name } = await field.evaluate((element) => ({
        type: element.getAttribute('data-manual-scoring') ?? '',
        name: element.getAttribute('name') ?? element.id,
      }));
      return { field, group: groupOf(type), label: `${type} "${name}"` };
    }),
  );
  await page.evaluate(() => {
    for (const element of document.querySelectorAll('*')) {
      for (const name of element.getAttributeNames())
        if (name.startsWith('data-manual-')) element.removeAttribute(name);
    }
  });
  return fields;
}

/** Saved forms hold later steps and closed dialogs. Returns whether the field was hidden. */
function unhide(field: Element): boolean {
  const { width, height, right, bottom } = field.getBoundingClientRect();
  const drawn = field.checkVisibility({ opacityProperty: true, visibilityProperty: true });
  if (drawn && width > 2 && height > 2 && right > 0 && bottom > 0) return false;
  for (let element: Element | null = field; element; element = element.parentElement) {
    element.setAttribute('style', `all: revert !important; ${element === field ? '' : 'display: block !important'}`);
    element.removeAttribute('hidden');
    if (element.matches('dialog, details')) element.setAttribute('open', '');
  }
  return true;
}

async function isPaintedOver(field: ElementHandle<Element>, sight: Sight): Promise<boolean> {
  const { x, y } = await field.evaluate((element) => {
    element.scrollIntoView({ behavior: 'instant', block: 'center', inline: 'center' });
    const { left, top, width, height } = element.getBoundingClientRect();
    return { x: left + width / 2, y: top + height / 2 };
  });
  const masks = await sight.masks();
  return masks.some((mask) => x >= mask.x && x <= mask.x + mask.width && y >= mask.y && y <= mask.y + mask.height);
}
