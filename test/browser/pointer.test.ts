import { expect } from 'vitest';
import { onBothEngines } from './fixtures.ts';

const logs = (label, more = '') => `<button ${more} onclick="console.log('${label}')">${label}</button>`;

onBothEngines((test) => {
  test('a form is filled and sent with trusted input', async ({ tab, site }) => {
    const refs = await tab.open(`<form method=post action=/order onsubmit="trusted.value = trust">
      <label>City <input name=city value=Paris></label><input type=hidden name=trusted>
      <button onclick="trust = event.isTrusted">Send</button></form>`);
    expect(await tab.inspect(refs.Send)).toMatchObject({ kind: 'button', form: { action: site.url('/order') } });
    await tab.fill(refs.City, 'Lyon');
    await tab.click(refs.Send);
    expect(site.posts.map(({ body }) => body)).toEqual(['city=Lyon&trusted=true']);
    expect(await tab.title()).toBe('Received');
  });

  test('a control in a frame from another site is clicked', async ({ tab, site }) => {
    const inner = site.page(`<div style="height:900px"></div>${logs('Deep')}`, { host: 'widget.localhost' });
    const refs = await tab.open(`<div style="height:2000px"></div><iframe src="${inner}"></iframe>`);
    await tab.click(refs.Deep);
    expect(await tab.logged()).toEqual(['Deep']);
  });
});
