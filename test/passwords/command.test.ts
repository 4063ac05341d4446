import fs from 'node:fs';
import path from 'node:path';
import { expect } from 'vitest';
import { test } from '../cli/fixtures.ts';
import { connect } from '../mcp/client.ts';
import { exportsOf } from './samples.ts';

test('passwords that the command imports are masked at once for a headless MCP client, in pictures too', async ({
  belay,
  site,
}) => {
  const bring = (content, ...options) => {
    fs.writeFileSync(path.join(belay.folder, 'in.csv'), content);
    return belay.run(['import', 'passwords', 'in.csv', ...options]);
  };
  const mcp = await connect(belay, ['--headless', '--allow', 'http://shop.localhost:*']);
  await mcp.call('navigate', { url: site.page(`<h1>=Kx7-blue-9</h1><p>${btoa('änn:=Kx7-blue-9')}`) });
  const picture = async () => (await mcp.call('screenshot')).content[1].data;
  const before = await picture();

  expect(await bring(`${exportsOf.chrome}a,b`)).toMatchObject({ status: 2, stderr: expect.stringContaining('Row 5') });
  expect((await mcp.call('read')).text).toContain('Kx7-blue-9');
  expect(await picture()).toBe(before);

  expect((await bring(exportsOf.firefox, '--profile', 'Work', '--json')).end).toMatchObject({ added: 2, skipped: [4] });
  expect((await mcp.call('read')).text).toMatch(/# \[password withheld\].*\[password withheld\]/s);
  expect(await picture()).not.toBe(before);
  expect((await bring(exportsOf.chrome, '--profile', 'Work')).stdout).toContain('Imported 0 passwords. You had 2');
});
