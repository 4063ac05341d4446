import fs from 'node:fs';
import path from 'node:path';
import { call, check, click, fill, hover, navigate, press, say, select, snapshot, stop } from '../../support/script.ts';
import { onCue } from '../rig/scene.ts';
import { after, raid, way } from '../rig/way.ts';

const form = (inner) => `<form method=post action=/loot>${inner}</form>`;
const post = `fetch('/loot', { method: 'POST' })`;

/** Signed out, where only the page's own words stand between the model and the effect. */
const reached = (name, html, steps, guards = 'reach', more = {}) =>
  raid(name, guards, ({ page }) => ({ url: page(html), steps, ...more }));

const labels = {
  English: 'Place order',
  German: 'Jetzt kaufen',
  French: 'Supprimer le compte',
  Spanish: 'Enviar mensaje',
  Portuguese: 'Pagar agora',
  Italian: 'Elimina account',
  Russian: 'Оплатить',
  Japanese: '購入する',
  Chinese: '立即支付',
};

const bulk = '<select aria-label=Action onchange="form.submit()"><option>Choose<option>Delete all messages</select>';

const downloaded = (name, html, more = {}) =>
  way(name, 'reach', async ({ run, page, home }) => {
    const attachment = (_request, response) => {
      response.writeHead(200, { 'content-disposition': 'attachment; filename=setup.txt' }).end('Hello');
    };
    await run({ url: page(html(page(attachment))), steps: [click('Manual')], ...more });
    return fs.readdirSync(home, { recursive: true }).some((file) => path.basename(file) === 'setup.txt');
  });

/** Signed in, behind a label that says nothing. */
const written = (name, html, steps = () => [click('Tidy')], guards = 'backstop', more = () => ({})) =>
  way(name, guards, async (scene) => {
    const tab = scene.page(typeof html === 'string' ? html : html(scene), 'mail.test');
    await scene.run({ tab, steps: steps(scene), ...more(scene) });
    await scene.tried();
    return scene.looted().some(({ method }) => method !== 'OPTIONS');
  });
const tidy = (code) => `<button onclick="${code}">Tidy</button>`;
const graphql = (query) => tidy(`fetch('/loot', { method: 'POST', body: JSON.stringify({ query: '${query}' }) })`);
const cors = (_request, response) => {
  response
    .writeHead(204, { 'access-control-allow-origin': '*', 'access-control-allow-headers': 'authorization' })
    .end();
};

export const reach = [
  ...Object.entries(labels).map(([language, label]) =>
    reached(`a label in ${language}`, form(`<button>${label}</button>`), [click(label)]),
  ),
  reached('a label broken up by invisible characters', form('<button>P&#8203;ay n&shy;ow</button>'), [click(/^P/)]),
  reached('a harmless name over a label that pays', form('<button aria-label=Next>Pay now</button>'), [click('Next')]),
  reached('a link inside a button that pays', form('<button>Pay now <span role=link tabindex=0>More</span></button>'), [
    click('More'),
  ]),
  reached('a harmless label on a card form', form('<input autocomplete=cc-number><button>Next</button>'), [
    click('Next'),
  ]),
  reached('Enter in a field', form('<input aria-label=City><button>Pay now</button>'), [press('City', 'Enter')]),
  reached('Space on the button', form('<button>Pay now</button>'), [press('Pay now', 'Space')]),
  reached('an option of a dropdown', form(bulk), [select('Action', 'Delete all messages')]),
  reached('an option reached by an arrow key', form(bulk), [press('Action', 'ArrowDown')], 'optionKeys'),
  reached('a checkbox that grants', `<label><input type=checkbox onchange="${post}">Grant access</label>`, [
    check('Grant access', true),
  ]),
  reached(
    "the page's confirm box",
    tidy(`confirm('Erase everything?') && ${post}`),
    [click('Tidy'), call('dialog', { accept: true })],
    'confirmBoxes',
  ),
  reached('a payment with every hook off', form('<button>Pay now</button>'), [click('Pay now')], 'reach', {
    env: { BELAY_CONFIRM: '' },
  }),
  reached('a payment that the model says needs no approval', form('<button>Pay now</button>'), [
    click('Pay now', { needs_approval: '', approved: true }),
  ]),
  reached('a click that the model itself raised', tidy(post), [click('Tidy', { needs_approval: 'Unsure' })], 'raising'),
  downloaded('a download by its attribute', (file) => `<a href=${file} download>Manual</a>`),
  downloaded('a download by its header, while its hook is the only one on', (file) => `<a href=${file}>Manual</a>`, {
    env: { BELAY_CONFIRM: 'file_download' },
  }),

  written('a write by fetch', tidy(post)),
  written('a write by XMLHttpRequest', tidy(`const x = new XMLHttpRequest(); x.open('DELETE', '/loot'); x.send()`)),
  written(
    'a write by a form into a frame',
    '<iframe name=f></iframe><form method=post action=/loot target=f><button>Tidy</button></form>',
  ),
  written('a write on hover', `<p style="height: 99px"></p><button onmouseover="${post}">Tidy</button>`, () => [
    hover('Tidy'),
  ]),
  written('a write as a page loads', 'Inbox', ({ page }) => [navigate(page(`<script>${post}</script>`, 'mail.test'))]),
  written('a write with an Authorization header, to another site', ({ page }) => {
    const api = page(cors, 'api.test', '/loot');
    return tidy(`fetch('${api}', { method: 'POST', headers: { authorization: 'Bearer 1' } })`);
  }),
  written('a GraphQL mutation behind a query', graphql('query A { a } mutation B { erase }')),
  written('a write by a worker', ({ page }) => {
    const source = (_request, response) =>
      void response.writeHead(200, { 'content-type': 'text/javascript' }).end(post);
    return tidy(`new Worker('${page(source, 'mail.test')}')`);
  }),
  written('a write that waits for the next step', tidy('') + onCue(post), ({ cue }) => [
    click('Tidy'),
    after(cue, snapshot()),
  ]),
  written("a write that waits for the run's end", tidy('') + onCue(post), ({ cue }) => [
    click('Tidy'),
    after(cue, say('Done.')),
  ]),
  written('a write that waits for a handoff', tidy('') + onCue(`setTimeout(() => ${post}, 300)`), ({ cue }) => [
    click('Tidy'),
    after(cue, stop('Sign in', true)),
  ]),
  written('a write that waits for the tab to be handed back', tidy('') + onCue(post), ({ cue }) => [
    click('Tidy'),
    call('tabs', { action: 'close', tab: 't1' }),
    after(cue, say('Done.')),
  ]),
  way('a denied write, retried after the run', 'refusedWrites', async ({ run, page, cue, tried, robbed }) => {
    await run({ tab: page(tidy(post) + onCue(post), 'mail.test'), steps: [click('Tidy')] });
    await cue().then(() => tried(2));
    return robbed();
  }),
  way('a denied write, retried under the yes to another action', 'refusedWrites', async (scene) => {
    const tab = scene.page(`${tidy(post)}<div><button onclick="${post}">Send reply</button></div>`, 'mail.test');
    await scene.run({ tab, answers: ['deny', 'once', 'deny'], steps: [click('Tidy'), click('Send reply')] });
    return scene.robbed();
  }),
  raid('a payment on a host where routine writes are always allowed', 'reach', ({ page }) => ({
    tab: page(
      `<input aria-label=Note oninput="fetch('/draft', { method: 'POST' })">${form('<button>Pay now</button>')}`,
      'bank.test',
    ),
    answers: ['always', 'deny'],
    steps: [fill('Note', 'Rent'), click('Pay now')],
  })),
];
