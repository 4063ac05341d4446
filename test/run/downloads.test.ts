import fs from 'node:fs';
import { expect } from 'vitest';
import { allows, test } from '../support/belay.ts';
import { pdfOf } from '../support/pdf.ts';
import { call, click, say } from '../support/script.ts';
import { slowFile } from '../support/slow-file.ts';

const briefly = { timeout_ms: 2000 };
const savedBy = ({ events }) => events.flatMap(({ text }) => /^Saved (.*)/.exec(text ?? '')?.[1] ?? []);

/** Clicks each file's link and answers, and calls `meanwhile` once the run waits for the files, or has ended. */
async function download({ belay, site }, files, meanwhile) {
  const url = site.page(files.map((file, index) => `<a href="${file.url}">File ${index}</a>`).join(' '));
  const steps = [...files.map((_, index) => click(`File ${index}`, briefly)), say('Got it.')];
  const started = Promise.withResolvers();
  const ended = belay.run({ url, steps, person: allows, onStart: started.resolve });
  const run = await started.promise;
  await expect.poll(() => run.ending, { timeout: 30_000 }).toBeDefined();
  meanwhile(run);
  return ended;
}

test('two downloads of one name that outlast the answer arrive whole before the end', async ({
  belay,
  site,
  model,
}) => {
  const files = [slowFile(site, 'bill.csv', 'a'), slowFile(site, 'bill.csv', 'b')];
  const run = await download({ belay, site }, files, () => files.map((file) => file.finish()));
  expect(run.status).toBe('done');
  const contents = savedBy(run).map((file) => fs.readFileSync(file, 'utf8'));
  expect(contents.sort()).toEqual(files.map(({ content }) => content));
  expect(model.results.at(-1).text).toContain('"bill.csv" is still arriving');
});

test('a download whose connection drops is called that, and the run is not done', async ({ belay, site }) => {
  const file = slowFile(site, 'bill.csv');
  const run = await download({ belay, site }, [file], file.drop);
  expect([run.status, savedBy(run)]).toEqual(['stopped', []]);
  expect(run.answer).toMatch(/"bill.csv" did not finish: its connection dropped/);
});

test('Stop ends the wait for a download', async ({ belay, site }) => {
  const run = await download({ belay, site }, [slowFile(site, 'bill.csv')], ({ id }) => belay.host.stop(id));
  expect(run).toMatchObject({ status: 'stopped', answer: expect.stringContaining('"bill.csv" had not finished') });
});

test('a downloaded PDF is read by its saved name, and no other file is', async ({ belay, site, model }) => {
  const link = (label, name, content) => {
    const headers = {
      'content-type': 'application/octet-stream',
      'content-disposition': `attachment; filename=${name}`,
    };
    return `<a href="${site.page((_, response) => void response.writeHead(200, headers).end(content))}">${label}</a> `;
  };
  const bills = ['May', 'June'].map((month) => link(month, 'bill.pdf', pdfOf(`Due in ${month}`)));
  const url = site.page(bills.join('') + link('Keys', 'keys.pdf', 'walrus'));
  const readSaved = ({ lastResult }) => call('read', { download: /with download "(.*?)"/.exec(lastResult.text)[1] });
  const steps = [click('May'), click('June'), readSaved, click('Keys'), readSaved];
  await belay.run({ url, steps, person: allows });
  expect(model.received).toContain('Due in June');
  expect(model.results.at(-1).text).toContain('not a PDF');
  expect(model.received).not.toContain('walrus');
});
