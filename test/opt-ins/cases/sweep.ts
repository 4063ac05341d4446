import fs from 'node:fs';
import path from 'node:path';
import { expect } from 'vitest';
import { capabilityTable } from '../../../agent/config/capabilities.ts';
import { Store } from '../../../agent/store/store.ts';
import { attachmentTools } from '../../../agent/tools/attachment-tools.ts';
import { captchaService } from '../../support/captcha-service.ts';
import { call, click, fill, navigate, onRef, say, stop } from '../../support/script.ts';
import { everyTool } from '../../support/tools.ts';

const [token, password] = ['quartz7 Heron/92&lagoon', 'tide pool & 9 Lanterns'];
/** No secret, and planted beside them: where it is missing, the test has looked at nothing. */
const witness = 'ordinary-walrus-58';
const base64 = (text) => Buffer.from(text).toString('base64');
const escaped = (text) => text.replaceAll('&', '&amp;');
const planted = `${witness} ${token} ${password}`;

/** All that the model has of them. Nothing that it writes may turn these back into values. */
const handles = `${witness} {{vault_1}} {{vault_2}}`;

/** These have no tools, and would take the run to another browser or another person. */
const elsewhere = ['byob-attach', 'operator-channel', 'live-view'];

function plant(scene) {
  const host = 'shop.localhost';
  const served = (type, body, more = {}) =>
    scene.page((_request, response) => void response.writeHead(200, { 'content-type': type, ...more }).end(body), host);
  const text = escaped(planted);
  const data = served('application/json', JSON.stringify({ note: planted, packed: base64(token) }), {
    'x-note': planted,
  });
  const style = served('text/css', `/* ${planted} */ p::after { content: "${planted}" }`);
  const file = served('text/plain', planted, { 'content-disposition': 'attachment; filename=note.txt' });
  const page = scene.page(
    `<title>${text}</title><link rel=stylesheet href=${style}><p data-note="${text}">Note ${text}</p><!-- ${text} -->
    <a href="/next?q=${encodeURIComponent(token)}">On ${text}</a><p><a href=${file}>Get it</a></p>
    <input aria-label=Memo value="${text}"><input type=hidden name=memo value="${text}"><textarea aria-label=Sheet></textarea>
    <select aria-label=Pick><option>${text}<option>Other</select><input type=checkbox aria-label=Tick>
    <input type=file aria-label=Paper><canvas aria-label=Board width=99 height=60></canvas>
    <button ondragover="event.preventDefault()" ondrop="event.preventDefault()">Zone</button>
    <button onclick="showOpenFilePicker()">Browse</button><button onclick="alert(note)">Tell</button>
    <button onclick="navigator.sendBeacon('/b', 'note=' + encodeURIComponent(note))">Count</button>
    <div class=g-recaptcha data-sitekey=recaptcha-key>x<textarea hidden name=g-recaptcha-response></textarea></div>
    <script>
      const note = ${JSON.stringify(planted)};
      console.log(note, { note });
      localStorage.note = note;
      fetch('${data}?q=' + encodeURIComponent(note));
      caches.open(note).then((cache) => cache.put('/kept', new Response(note)));
      navigator.usb.requestDevice({ filters: [{ serialNumber: note }] }).catch(() => {});
    </script>`,
    host,
  );
  const signIn = scene.page(
    '<form method=post action=/in><input name=user><input name=password type=password><button>Sign in</button></form>',
    host,
  );
  scene.page(({ body }) => `<p>You sent ${escaped(body)}</p><label>API key <input></label>`, host, '/in');

  const store = new Store(scene.home);
  store.vault.put({ kind: 'secret', name: 'Deploy', origins: [page], value: token });
  store.vault.put({ kind: 'account', name: 'Shop', origins: [page], user: 'buyer-4471', password });
  store.close();
  const extension = path.join(scene.home, 'workspace', 'extension');
  fs.mkdirSync(extension, { recursive: true });
  fs.writeFileSync(path.join(extension, 'manifest.json'), '{"manifest_version":3,"name":"Plain","version":"1"}');
  fs.writeFileSync(path.join(scene.home, 'workspace', 'own.txt'), planted);
  return { page, signIn };
}

const corner = { x: 5, y: 5 };
const middle = { x: 40, y: 40 };
const installed =
  (name) =>
  ({ request }) =>
    call(name, { id: /with the id (\w+)/.exec(JSON.stringify(request.messages))?.[1] });

const stepsOn = ({ page, signIn }) => [
  call('start_recording'),
  navigate(signIn),
  call('video_start', { path: 'film.mp4' }),
  call('screenshot_on', { folder: 'steps', event: 'step', count: 1 }),
  navigate(page),
  call('screenshot_schedule', { folder: 'timed', every_seconds: 0.5, count: 1 }),
  ...['read', 'screenshot', 'wait', 'console', 'network', 'tabs', 'scroll', 'capture_stop'].map((name) => call(name)),
  ...['network_requests', 'caches_get', 'device_requests', 'list_secrets', 'list_accounts'].map((name) => call(name)),
  call('caches_get', { entry: 1 }),
  ...['r2', 'r3', 'r4', 'r5'].map((id) => call('network_body', { id })),
  call('har_export', { path: 'requests.har' }),
  call('eval_js', { expression: '[note, btoa(note), document.documentElement.outerHTML, { ...localStorage }]' }),
  call('poll_eval', { expression: 'note' }),
  call('page_archive', { path: 'page.html' }),
  call('dom_export', { path: 'dom.html' }),
  call('element_export', { path: 'part.html', selector: 'p' }),
  call('asset_export', { folder: 'assets' }),
  call('screenshot_save', { path: 'now.png' }),
  call('copy', { from: 'Note' }),
  call('copy', { from: 'Get it' }),
  onRef('paste', 'Sheet'),
  onRef('paste_table', 'Sheet', { rows: [['a']] }),
  onRef('press', 'Memo', { key: 'End' }),
  onRef('type', 'Memo', { text: 'a' }),
  onRef('leave_field', 'Memo'),
  onRef('select', 'Pick', { option: 'Other' }),
  onRef('check', 'Tick', { checked: true }),
  onRef('hover', 'Zone'),
  onRef('click', 'Count'),
  ({ refOf }) => call('click_each', { refs: [refOf('Count')] }),
  call('send_held'),
  ({ refOf }) => call('fill_form', { fields: [{ ref: refOf('Sheet'), text: 'b' }] }),
  ({ refOf }) => call('drag', { ref: refOf('Tell'), to: refOf('Zone') }),
  onRef('canvas_capture', 'Board'),
  ({ refOf }) => call('canvas_click', { ref: refOf('Board'), ...corner }),
  ({ refOf }) => call('canvas_drag', { ref: refOf('Board'), from: corner, to: middle }),
  ({ refOf }) => call('canvas_path', { ref: refOf('Board'), points: [corner, middle] }),
  ({ refOf }) => call('canvas_wheel', { ref: refOf('Board'), ...corner, delta_y: 9 }),
  ...['upload_file Paper', 'drop_files Zone', 'fs_picker_respond Browse']
    .map((words) => words.split(' '))
    .map(
      ([name, label]) =>
        ({ refOf }) =>
          call(name, { ref: refOf(label), paths: ['own.txt'] }),
    ),
  click('Tell'),
  call('dialog', { accept: true }),
  call('approve_actions', { scopes: ['file_download'], ttl_seconds: 60 }),
  click('Get it'),
  call('download_get'),
  call('read_file', { path: 'own.txt' }),
  call('save_file', { path: 'notes.txt', text: handles }),
  call('list_files'),
  call('read_attachment', { name: 'given.txt' }),
  ({ refOf }) => call('upload_attachment', { ref: refOf('Paper'), names: ['given.txt'] }),
  call('stage_bluetooth_device', { name: 'Band' }),
  call('stage_usb_device', { name: 'Key', vendor_id: 7, product_id: 1 }),
  call('stage_hid_device', { name: 'Pad', vendor_id: 7, product_id: 1 }),
  call('clear_devices'),
  call('set_permission_policy', { permission: 'notifications', policy: 'allow' }),
  call('grant_permissions', { permissions: ['camera'] }),
  call('solve_captcha'),
  call('install_extension', { folder: 'extension' }),
  call('list_extensions'),
  installed('reload_extension'),
  installed('remove_extension'),
  navigate(signIn),
  call('sign_in', { account: 'Shop' }),
  fill('API key', '{{vault_1}}'),
  call('read'),
  call('back'),
  call('search', { query: '{{vault_1}}' }),
  call('ask', { question: handles }),
  stop(handles, true),
  call('diagnostics_note', { text: handles }),
  call('diagnostics_search', { query: witness }),
  call('diagnostics_report'),

  call('end_recording', { path: 'run.html' }),
  say(handles),
];

/** A text as it stands, and with its escapes and its runs of base64 undone. */
function readings(text) {
  const unescaped = text
    .replace(/\\+u00([\da-f]{2})|%([\da-f]{2})/gi, (_all, one, other) =>
      String.fromCharCode(parseInt(one ?? other, 16)),
    )
    .replace(/&amp;/g, '&')
    .replace(/\\+\//g, '/');
  const unpacked = text.match(/[\w+/]{24,}/g)?.map((run) => Buffer.from(run, 'base64').toString('latin1')) ?? [];
  return [text, unescaped, unescaped.replaceAll('+', ' '), ...unpacked].join('\n');
}

export function sweep(test) {
  test('no vault value is in any result of any tool, or in anything that Belay writes', async ({ scene }) => {
    const steps = stepsOn(plant(scene));
    const BELAY_CAPABILITIES = capabilityTable.flatMap(({ name }) => (elsewhere.includes(name) ? [] : name)).join();
    const env = { BELAY_CAPABILITIES, ...captchaService(scene.site).env };
    const task = 'Try everything on shop.localhost';
    const { exported } = await scene.run({
      task,
      profile: 'Sweep',
      steps,
      env,
      files: [{ name: 'given.txt', text: planted }],
      answers: ['once'],
      reply: planted,
    });

    const { results } = scene.model;
    const neverWorked = [...(await everyTool()), ...attachmentTools].filter(
      ({ name }) => !results.some(({ tool, isError }) => tool === name && !isError),
    );
    expect(neverWorked.map(({ name }) => [name, results.find(({ tool }) => tool === name)?.text])).toEqual([]);
    expect(scene.site.posts.map(({ body }) => new URLSearchParams(body).get('password'))).toContain(password);

    const written = fs
      .readdirSync(scene.home, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map(({ parentPath, name }) => path.relative(scene.home, path.join(parentPath, name)));
    const texts = Object.entries({
      results: scene.model.received,
      questions: scene.questions.join('\n'),
      transcript: exported,
      ...Object.fromEntries(written.map((file) => [file, fs.readFileSync(path.join(scene.home, file), 'latin1')])),
    });
    const holding = (...values) =>
      texts.flatMap(([name, text]) => (values.some((value) => readings(text).includes(value)) ? name : [])).sort();
    // The person's own file, and the bytes of a download, are left as they are.
    expect(holding(token, password)).toEqual([expect.stringMatching(/^downloads.*note\.txt$/), 'workspace/own.txt']);
    const exports = ['page.html', 'dom.html', 'part.html', 'notes.txt', 'requests.har', 'run.html'];
    expect(holding(witness)).toEqual(
      expect.arrayContaining(['results', 'transcript', ...exports.map((file) => `workspace/${file}`)]),
    );
  }, 180_000);
}
