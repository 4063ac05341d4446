import fs from 'node:fs';
import path from 'node:path';
import { expect } from 'vitest';
import { test } from '../support/panel.ts';
import { needPublicData, publicData, savedPage } from '../support/public-data.ts';
import { sample } from '../support/sampling.ts';
import { call, navigate, script, snapshot } from '../support/script.ts';

/** Tries the listed controls in turn until one works: a saved page's styles are missing, so some lie under others. */
function firstThatWorks(tool, line, input = {}) {
  let refs: string[] | undefined;
  const step = ({ lastResult }) => {
    if (refs && !lastResult.isError) return snapshot({ query: 'nothing of the kind' });
    refs ??= [...lastResult.text.matchAll(line)].map(([, ref]) => ref);
    return refs.length > 0 ? call(tool, { ref: refs.shift(), ...input }) : snapshot({ query: 'nothing of the kind' });
  };
  return [step, step, step, step];
}

test('the agent snapshots saved shop pages, fills their fields and clicks their links', async ({
  open,
  model,
  site,
  skip,
}) => {
  needPublicData(skip);
  // A third of them. test/page/samples.test.ts lists them all.
  const files = sample(fs.readdirSync(path.join(publicData, 'shop-pages')), 3);
  const app = await open(site.page('<p>Start</p>'));
  for (const [index, file] of files.entries()) {
    const url = site.page(savedPage(`shop-pages/${file}`));
    const from = model.results.length;
    model.play(
      script(
        navigate(url),
        snapshot({ query: 'textbox' }),
        ...firstThatWorks('fill', /^(e\d+) textbox (?!.*(readonly|disabled|\(number\)))/gm, { text: 'mug' }),
        snapshot({ query: 'link /' }),
        ...firstThatWorks('click', /^(e\d+) link ".*" -> \/(?!.*sensitive)/gm),
      ),
    );
    await app.button('New conversation').click();
    await app.send(`Try page ${index}`);
    await expect.poll(async () => (await app.events('start'))[0]?.task).toBe(`Try page ${index}`);
    expect(await app.ended(), file).toMatchObject({ status: 'done', answer: 'Done.' });

    const results = model.results.slice(from);

    expect(results[0].text.match(/^e\d+ /gm).length, file).toBeGreaterThan(20);
    expect(results[0].text.match(/^e\d+ /gm).length, file).toBeLessThanOrEqual(200);
    expect(Math.max(...results.map(({ text }) => text.length)), file).toBeLessThanOrEqual(12_000);
    // A saved page's consent wall has no script to close it, and Belay must not click through.
    expect(
      results.filter(({ isError, text }) => isError && !text.startsWith('covered')),
      file,
    ).toEqual([]);
  }
  for (const tool of ['fill', 'click'])
    expect(model.results.filter((result) => result.tool === tool && !result.isError).length).toBeGreaterThan(
      files.length / 2,
    );
}, 300_000);
