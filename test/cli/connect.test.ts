import fs from 'node:fs';
import { parse as parseToml } from '@decimalturn/toml-patch';
import { parse } from 'jsonc-parser';
import { test as base, expect } from 'vitest';
import { launchCommandFor } from '../../agent/connect/launch-command.ts';
import { personFixture, startEntry } from '../support/clients.ts';
import { bin, createCommand } from '../support/command.ts';

const test = base.extend({
  person: personFixture,
  async connect({ person }, use) {
    const belay = createCommand({ ...person.env, BELAY_HOME: person.at('my data'), ANTHROPIC_API_KEY: 'sk-model' });
    await use((line, env) => belay.run(['connect', ...line.split(' ')], { env }));
    await belay.close();
  },
});

const cursor = '.cursor/mcp.json';
const codex = '.codex/config.toml';
const vscode = '.config/Code/User/mcp.json';

test('the registered command starts with no PATH, and a second connect changes nothing', async ({
  connect,
  person,
}) => {
  const first = await connect('cursor', { DISPLAY: ':77' });
  expect(first).toMatchObject({ status: 0, stderr: expect.stringContaining('does not seem to be installed') });
  expect(first.stdout).toContain(`Added Belay to Cursor.\n${person.at(cursor)}\n`);
  expect(first.stdout).toContain(`+ args = ${JSON.stringify([bin, 'mcp'])}`);
  const written = person.read(cursor);
  const { belay } = JSON.parse(written).mcpServers;
  expect(belay.env).toMatchObject({ BELAY_HOME: person.at('my data'), DISPLAY: `\${env:DISPLAY}` });
  expect(written).not.toContain('sk-model');
  const { tools } = await (await startEntry(belay, person)).listTools();
  expect(tools.map(({ name }) => name)).toContain('snapshot');

  expect((await connect('cursor --json')).end).toMatchObject({ outcome: 'unchanged', changes: [] });
  expect(person.read(cursor)).toBe(written);
});

test('every profile of every installed VS Code gets the entry, or none does', async ({ connect, person }) => {
  const user = '.config/Code - Insiders/User';
  const userDataProfiles = [
    { location: '-1a' },
    { location: '2b', useDefaultFlags: { mcp: true } },
    { location: 'gone' },
  ];
  person.write(`${user}/globalStorage/storage.json`, JSON.stringify({ userDataProfiles }));
  for (const folder of [`${user}/profiles/2b`, '.config/VSCodium/User']) person.write(`${folder}/settings.json`, '{}');
  const work = `${user}/profiles/-1a/mcp.json`;
  const written = () => fs.globSync('.config/**/mcp.json', { cwd: person.at('.') }).sort();
  person.write(work, '{ "servers": ');
  expect(await connect('vscode')).toMatchObject({ status: 2, stderr: expect.stringContaining(person.at(work)) });
  expect(written()).toEqual([work]);

  person.write(work, '{ "servers": { "notes": { "command": "n" } } }');
  expect((await connect('vscode --json')).end).toMatchObject({ outcome: 'added', file: person.at(`${user}/mcp.json`) });
  expect(written()).toEqual([`${user}/mcp.json`, work, '.config/VSCodium/User/mcp.json']);
  expect(written().map((file) => Object.keys(parse(person.read(file)).servers).join())).toEqual([
    'belay',
    'belay,notes',
    'belay',
  ]);
  expect((await connect('vscode --json')).end).toMatchObject({ outcome: 'unchanged' });
});

test('comments, order, tabs, line endings, byte-order mark, mode and link all stay', async ({ connect, person }) => {
  const head = '\ufeff// Mine\r\n{\r\n\t"servers": {';
  const tail = '\r\n\t\t"notes": {"command":"n", "env":{"TOKEN":"t0ken"}}, // Work\r\n\t},\r\n\t"inputs": []\r\n}';
  person.write('dotfiles/mcp.json', head + tail, 0o640);
  fs.mkdirSync(person.at('.config/Code/User'), { recursive: true });
  fs.symlinkSync('../../../dotfiles/mcp.json', person.at(vscode));
  // It would drop the comments.
  person.install('code', 'exit 1');

  const { status, stdout } = await connect('vscode');
  const text = person.read('dotfiles/mcp.json');
  expect([status, text.slice(0, head.length), text.slice(-tail.length)]).toEqual([0, head, tail]);
  expect(text.slice(head.length, -tail.length)).toMatch(/^\r\n\t\t"belay": \{(\r\n\t{3,}\S[^\r\n]*)+\r\n\t\t\},$/);
  expect(fs.statSync(person.at('dotfiles/mcp.json')).mode & 0o777).toBe(0o640);
  expect(fs.readdirSync(person.at('dotfiles'))).toEqual(['mcp.json']);
  expect(stdout).not.toContain('t0ken');
});

test("an outdated entry is updated, and keeps the person's flags, variables and keys", async ({ connect, person }) => {
  const old = { command: 'belay', args: ['mcp', '--allow', 'a.example'], env: { MINE: 's3cret' }, timeout: 9 };
  person.write('.claude.json', JSON.stringify({ userID: 'u', mcpServers: { belay: old } }, null, 2));
  person.install('claude', 'exit 1');
  const { stdout } = await connect('claude-code --headless');
  expect(JSON.parse(person.read('.claude.json'))).toMatchObject({
    userID: 'u',
    mcpServers: { belay: { ...old, command: process.execPath, args: [bin, ...old.args, '--headless'] } },
  });
  expect(stdout).toContain('- command = "belay"');
  expect(stdout).not.toContain('s3cret');
});

test.for(['', '"-y", "belay", '])(
  'comments among the flags of an entry stay (%#)',
  async (start, { connect, person }) => {
    const flags = '"mcp",\n// "--headless",\n"--profile", "Work" // Mine\n]';
    person.write(
      cursor,
      `{ "mcpServers": { "belay": { "command": "${start ? 'npx' : '/old/belay'}", "args": [${start}${flags} } } }`,
    );
    await connect('cursor');
    expect(person.read(cursor)).toContain(flags);
    expect(parse(person.read(cursor)).mcpServers.belay.args).toEqual([bin, 'mcp', '--profile', 'Work']);
  },
);

test('Codex is told to pass the display and the limits on, and to wait for the person', async ({ connect, person }) => {
  const mine = '# Mine\r\nmodel = "m"  \r\n  \r\n[mcp_servers.notes]\r\ncommand = "n" # Work\r\n';
  person.write(codex, mine);
  expect(await connect('codex')).toMatchObject({ status: 0 });
  expect(person.read(codex)).toContain(`${mine}\r\n[mcp_servers.belay]\r\n`);
  expect(parseToml(person.read(codex)).mcp_servers.belay).toMatchObject({
    env_vars: expect.arrayContaining(['DISPLAY', 'XAUTHORITY', 'WAYLAND_DISPLAY', 'BELAY_BLOCKED_ORIGINS']),
    tool_timeout_sec: 3660,
  });

  person.write(codex, '[mcp_servers.belay]\ncommand = "belay" # Old\ntool_timeout_sec = 5\nenabled = false\n');
  expect(await connect('codex')).toMatchObject({ status: 0, stderr: expect.stringContaining('switched off') });
  expect(person.read(codex)).toContain('" # Old\ntool_timeout_sec = 5\nenabled = false\n');
});

test("a client's own command gets each path as one argument", async ({ connect, person }) => {
  person.install('claude');
  expect((await connect('claude-code')).stdout).toContain('with "claude mcp add --scope user"');
  const given = person.read('arguments').trimEnd().split('\n');
  expect(given.slice(0, 7)).toEqual([
    ...'mcp add --scope user belay --env'.split(' '),
    `BELAY_HOME=${person.at('my data')}`,
  ]);
  expect(given.slice(-4)).toEqual(['--', process.execPath, bin, 'mcp']);

  person.install('code');
  await connect('vscode');
  const [flag, definition] = person.read('arguments').split('\n');
  expect([flag, JSON.parse(definition)]).toEqual([
    '--add-mcp',
    { name: 'belay', ...parse(person.read(vscode)).servers.belay },
  ]);
});

test("a client's refusal is passed on, and its file is not edited behind it", async ({ connect, person }) => {
  person.install('codex', 'echo "Forbidden by policy $ANTHROPIC_API_KEY" >&2; exit 1');
  expect(await connect('codex')).toMatchObject({
    status: 1,
    stderr: 'belay: `codex mcp add` failed. Forbidden by policy\n',
  });
  expect(fs.existsSync(person.at(codex))).toBe(false);
});

test.for([
  ['cursor', cursor, '{\n  "a": 1\n  "b": 2\n}', 'line 3: comma expected'],
  ['codex', codex, 'a = 1\na = 2\n', 'line 2: Value already defined for a'],
  ['cursor', cursor, '{ "mcpServers": [] }', 'mcpServers: Invalid input: expected object'],
  ['cursor', cursor, '{ "mcpServers": {}, "mcpServers": {} }', 'only once'],
  ['cursor', cursor, '{ "mcpServers": { "belay": { "url": "https://a.example" } } }', 'does not run `belay mcp`'],
  ...['"command": "/opt/belay-locked.sh"', '"command": "env", "args": ["BELAY_CAPABILITIES=read", "belay", "mcp"]'].map(
    (wrapper) => ['cursor', cursor, `{ "mcpServers": { "belay": { ${wrapper} } } }`, 'does not run `belay mcp`'],
  ),
  ['cursor', cursor, Buffer.from('\ufeff{}', 'utf16le'), 'another encoding than utf-8'],
  ['cursor', cursor, '```json\n{}\n```', 'line 1: invalid symbol, which begins with "`"'],
])(
  '%s: a file that it cannot take is left as it was (%#)',
  async ([client, file, text, cause], { connect, person }) => {
    person.write(file, text);
    const { status, stderr } = await connect(client);
    expect([status, fs.readFileSync(person.at(file))]).toEqual([2, Buffer.from(text)]);
    expect(stderr).toContain(person.at(file));
    expect(stderr).toContain(cause);
  },
);

test('an unknown client is bad usage', async ({ connect }) => {
  const known = expect.stringContaining('claude-code, codex, cursor, vscode');
  expect(await connect('emacs')).toMatchObject({ status: 2, stderr: known });
});

test('the installed app is started through its launcher, and only from where it will stay', () => {
  const launch = (root, platform) => launchCommandFor({ root, platform, electron: '/unused' }, {});
  expect(launch('/My Apps/resources/app.asar', 'linux')).toEqual({
    command: '/My Apps/resources/bin/belay',
    args: [],
    env: {},
  });
  expect(launch('/My Apps/resources/app.asar', 'win32').args).toEqual([
    '/d',
    '/c',
    'call',
    '/My Apps/resources/bin/belay.cmd',
  ]);
  expect(() => launch('/private/T/AppTranslocation/1/Resources/app.asar', 'darwin')).toThrow('Move it to Applications');
});
