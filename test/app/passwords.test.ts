import fs from 'node:fs';
import path from 'node:path';
import { expect } from 'vitest';
import { Store } from '../../agent/store/store.ts';
import { exportsOf, sampleAccounts } from '../passwords/samples.ts';
import { approvalTitle } from '../support/panel.ts';
import { call, click, fill, navigate, press, read, say, script, stop } from '../support/script.ts';
import { openSettings } from '../support/settings.ts';
import { test } from '../support/shared-panel.ts';

const password = 'tr0ub4dor-and-3';
const userField = '<label>User name <input name=user></label>';
const passwordField = '<label>Password <input type=password name=password></label>';
const form = (fields, action = '/session', label = 'Sign in') =>
  `<title>${label}</title><form method=post action=${action}>${fields}<button>${label}</button></form>`;
const signInForm = form(userField + passwordField);

/** Its sign-in page. It turns down passwords that start with "wrong", and repeats the others as careless sites do. */
function serveSignIn(site, host = 'shop.localhost') {
  const answer = ({ body }) => {
    const sent = new URLSearchParams(body).get('password');
    return sent.startsWith('wrong')
      ? `Try again ${signInForm}`
      : `<title>Account</title>Welcome: ${sent} ${btoa(sent)}`;
  };
  site.page(answer, { host, path: '/session' });
  return site.page(signInForm, { host });
}

function savedIn(app, address?) {
  const store = new Store(app.home);
  const logins = store.passwords.all().filter(({ origin }) => !address || origin === new URL(address).origin);
  store.close();
  return logins;
}

const save = (app, address, login = {}) =>
  app.call('passwords.put', { profile: 'Personal', address, user: 'ann', password, note: '', ...login });
const bar = (app) => app.window.getByRole('region', { name: 'Save password' });
const stateOf = async (app) => (await app.call('page.states'))[(await app.activeTab()).id] ?? {};
const bodies = (site) => site.posts.map(({ body }) => body);

async function signIn(app, url, typed) {
  const page = await app.visit(url);
  await page.getByLabel('User name').fill('ann');
  await page.getByLabel('Password').fill(typed);
  await page.keyboard.press('Enter');
  await page.waitForURL('**/session');
  return page;
}

async function expectAccessible(app, context) {
  for (const theme of ['dark', 'light']) {
    await app.electron.evaluate(({ nativeTheme }, theme) => (nativeTheme.themeSource = theme), theme);
    await app.window.waitForFunction((theme) => matchMedia(`(prefers-color-scheme: ${theme})`).matches, theme);
    expect(await app.faults(context)).toEqual([]);
  }
}

test('a sign-in is saved, filled by keyboard, updated, and not offered after a failure or a "never"', async ({
  app,
  site,
}) => {
  const url = serveSignIn(site);
  await signIn(app, url, password);
  await bar(app).getByText(`shop.localhost:${site.port}`).waitFor();
  expect(savedIn(app, url)).toEqual([]);
  await expectAccessible(app, '.save-offer');
  await app.person.press('ctrl+shift+l');
  await bar(app).locator(':focus').waitFor();
  await app.person.press('Return');
  await expect.poll(() => savedIn(app, url)).toMatchObject([{ user: 'ann', password }]);

  const page = await app.visit(`${url}?again`);
  await app.button('Fill password').waitFor();
  expect(await page.getByLabel('Password').inputValue()).toBe('');
  await app.person.press('ctrl+shift+l');
  await app.window.getByRole('dialog', { name: 'Autofill' }).locator('button:focus').waitFor();
  await expectAccessible(app, '.autofill-list');
  await app.person.press('Return');
  await expect.poll(() => page.getByLabel('Password').inputValue()).toBe(password);
  await page.getByRole('button').click();
  await page.getByText('Welcome').waitFor();
  expect(bodies(site).at(-1)).toBe(`user=ann&password=${password}`);
  expect((await stateOf(app)).offer).toBeUndefined();

  await signIn(app, `${url}?wrong`, 'wrong-One-1');
  await expect.poll(() => stateOf(app)).toMatchObject({ offer: { isQuiet: true }, autofill: [{}] });
  const failed = (await app.activeTab()).id;
  await signIn(app, `${url}?new`, 'a-later-One-4');
  await app.button('Update').click();
  await expect.poll(() => savedIn(app, url)).toMatchObject([{ user: 'ann', password: 'a-later-One-4' }]);
  expect((await app.call('page.states'))[failed].offer.isQuiet).toBe(true);

  const other = serveSignIn(site, 'never.localhost');
  await signIn(app, other, password);
  await app.button('Never for this site').click();
  await signIn(app, `${other}?again`, password);
  expect((await stateOf(app)).offer).toBeUndefined();
  expect(savedIn(app, other)).toEqual([]);
});

test('a password goes only to a frame of its own origin, in its own profile', async ({ app, site }) => {
  const url = serveSignIn(site);
  await save(app, url);
  await save(app, `https://other.localhost:${site.port}`);
  await save(app, 'http://other.localhost:1');
  await app.call('profiles.create', { name: 'Work' });
  for (const [address, profile] of [
    [serveSignIn(site, 'other.localhost')],
    [serveSignIn(site, 'sub.shop.localhost')],
    [site.page(`<iframe src="${serveSignIn(site, 'other.localhost')}"></iframe>`)],
    [site.page(`<iframe sandbox="allow-scripts allow-forms" src="${url}"></iframe>`)],
    [`${url}?work`, 'Work'],
  ]) {
    await app.visit(address, profile);
    expect(await app.call('autofill.accounts', { tab: (await app.activeTab()).id }), address).toEqual([]);
  }

  // The page around the frame has a form too, and gets nothing.
  const outer = site.page(`${signInForm}<iframe src="${url}"></iframe>`, { host: 'other.localhost' });
  const page = await app.visit(outer);
  const inner = page.frameLocator('iframe').getByLabel('Password');
  await inner.click();
  await app.button('Fill password').click();
  const [{ id: choice }] = (await stateOf(app)).autofill;
  await app.window.getByRole('button', { name: /In a frame from http:..shop.localhost/ }).click();
  await expect.poll(() => inner.inputValue()).toBe(password);
  expect(await page.getByLabel('Password').inputValue()).toBe('');

  await page.locator('iframe').evaluate((frame, src) => (frame.src = src), serveSignIn(site, 'other.localhost'));
  await expect.poll(() => inner.inputValue()).toBe('');
  await expect(app.call('autofill.use', { tab: (await app.activeTab()).id, choice })).rejects.toThrow('filled nothing');
  expect(await inner.inputValue()).toBe('');
});

test('a sign-up without a form element gets a generated password and the address, in visible fields only', async ({
  app,
  site,
}) => {
  const details = { name: 'Ann B Lee', email: 'ann@mail.example', phone: '', street: '1 Quay St', postcode: '69001' };
  const about = { ...details, town: 'Lyon', country: 'France', instructions: '', extras: [] };
  await app.call('about.write', about);
  const url = site.page(`<div id=box>
    <label>First name <input name=a></label><label>Surname <input name=b></label>
    <input name=c autocomplete="shipping street-address"><label>City <input name=d value=Paris></label>
    <input name=e autocomplete=postal-code style="position:absolute;left:-999px">
    <label>Country <select name=f><option><option value=DE>Allemagne<option value=FR>République française</select></label>
    <label>E-mail <input name=g type=email></label>
    <label>Password <input name=h type=password maxlength=16></label><label>Repeat <input name=i type=password></label>
    <button onclick="fetch('/join', { method: 'POST', body: [...box.querySelectorAll('[name]')].map((f) => f.value) })
      .then(() => box.remove())">Create account</button></div><a href=#help>Help</a>`);
  const page = await app.visit(url);
  await page.getByLabel('First name').click();
  await expect.poll(async () => (await stateOf(app)).autofill).toHaveLength(2);
  for (const name of [/^Fill my details/, /^Suggest password/]) {
    await app.button('Suggest password').click();
    await app.window.getByRole('dialog').getByRole('button', { name }).click();
  }
  await bar(app).waitFor();
  await page.getByRole('button').click();
  await bar(app).getByText('ann@mail.example').waitFor();
  await app.button('Save').click();
  await expect.poll(() => savedIn(app, url)).toMatchObject([{ user: 'ann@mail.example' }]);
  const [{ password: made }] = savedIn(app, url);
  expect(made).toHaveLength(16);
  // A later click in the same document brings no new offer.
  await app.call('passwords.delete', { id: savedIn(app, url)[0].id });
  await page.locator('#box').waitFor({ state: 'detached' });
  await page.getByText('Help').click();
  await expect.poll(app.activeTab).toMatchObject({ url: `${url}#help` });
  expect((await stateOf(app)).offer).toBeUndefined();
  expect(bodies(site)).toEqual([`Ann B,Lee,1 Quay St,Paris,,FR,ann@mail.example,${made},${made}`]);
  await app.call('about.write', { ...Object.fromEntries(Object.keys(about).map((key) => [key, ''])), extras: [] });
});

const addressForm = form(
  `<label>First name <input name=a></label><label>Surname <input name=b></label><label>Street <input name=c></label>
  <label>Postcode <input name=d></label><button type=button>Check</button>
  <label>Country <select name=e><option><option value=FR>France</select></label>`,
  '/order',
  'Order',
);

async function typeAddress(page, street, postcode = '69001') {
  const typed = { 'First name': 'Bo', Surname: 'Ek', Street: street, Postcode: postcode };
  for (const [label, text] of Object.entries(typed)) await page.getByLabel(label).fill(text);
  await page.getByLabel('Country').selectOption('FR');
}

async function order(page) {
  await page.getByRole('button', { name: 'Order' }).click();
  await page.getByText('Ordered').waitFor();
}

test('addresses are saved from a form, managed in Settings, and filled on a click', async ({ app, site }) => {
  site.page('Ordered', { path: '/order' });
  const url = site.page(addressForm);
  const saved = () => app.call('addresses.list', {});
  let page = await app.visit(url);
  await typeAddress(page, '2 Walrus Way');
  await page.getByText('Check').click();
  expect((await stateOf(app)).addressOffer).toBeUndefined();
  await order(page);
  await app.window.getByRole('region', { name: 'Save address' }).getByText('Bo Ek, 2 Walrus Way, 69001').waitFor();
  expect(await saved()).toEqual([]);
  await expectAccessible(app, '.save-offer');
  await app.button('Save').click();
  await expect.poll(saved).toMatchObject([{ name: 'Bo Ek', street: '2 Walrus Way', country: 'France' }]);
  const store = new Store(app.home);
  expect(JSON.stringify(store.database.all('SELECT * FROM settings'))).not.toContain('Walrus');
  store.close();
  // One that is saved already, and one without a postcode.
  for (const [street, postcode] of [['2 walrus way.'], ['3 Other Rd', '']]) {
    await page.goto(url);
    await typeAddress(page, street, postcode);
    await order(page);
    expect((await stateOf(app)).addressOffer).toBeUndefined();
  }

  const sheet = await openSettings(app, 'Passwords');
  await sheet.press('Add an address');
  await sheet.field('Name').fill('=Cy Oz');
  await sheet.press('Save');
  await sheet.getByText('Enter at least a name and a street').waitFor();
  await sheet.field('Street address').fill('4 Hill, Top');
  await sheet.press('Save');
  await sheet.press('Edit =Cy Oz, 4 Hill, Top');
  await sheet.field('Postcode').fill('0150');
  await expectAccessible(app, '.own-page');
  await sheet.field('Postcode').press('Enter');
  await expect.poll(saved).toMatchObject([{}, { postcode: '0150' }]);
  const file = path.join(app.home, 'addresses.csv');
  await app.electron.evaluate(({ dialog }, filePath) => {
    dialog.showSaveDialog = async () => ({ filePath });
  }, file);
  await sheet.press('Export addresses…');
  await sheet.getByText('Exported 2 addresses').waitFor();
  expect(fs.readFileSync(file, 'utf8').trim().split('\r\n')).toEqual([
    'name,email,phone,street,postcode,town,country',
    'Bo Ek,,,2 Walrus Way,69001,,France',
    `'=Cy Oz,,,"4 Hill, Top",0150,,`,
  ]);

  page = await app.visit(`${url}?again`);
  await page.getByLabel('Street').click();
  await app.button('Fill address').click();
  expect(await page.getByLabel('Street').inputValue()).toBe('');
  await app.window.getByRole('button', { name: /^Fill =Cy Oz/ }).click();
  await expect.poll(() => page.getByLabel('Postcode').inputValue()).toBe('0150');
  await order(page);
  expect(bodies(site).at(-1)).toBe('a=%3DCy&b=Oz&c=4+Hill%2C+Top&d=0150&e=');

  // Of two addresses in one form, neither takes parts from the other.
  const block = (
    street,
    country,
  ) => `<label>Street <input name=s value="${street}"></label><label>Town <input name=t></label>
    <label>Postcode <input name=p></label><label>Country <select name=c><option>${country}<option>France</select></label>`;
  const twoAddresses = `<label>Name <input name=n></label>${block('1 Elk Rd', 'Norway')}${block('', '')}`;
  page = await app.visit(site.page(form(twoAddresses, '/order', 'Order')));
  await page.getByLabel('Postcode').first().fill('9000');
  await page.getByLabel('Town').last().fill('Lyon');
  await app.button('Fill address').click();
  await app.window.getByRole('button', { name: /^Fill Bo Ek/ }).click();
  await expect.poll(() => page.getByLabel('Postcode').last().inputValue()).toBe('69001');
  await order(page);
  expect(bodies(site).at(-1)).toBe('n=Bo+Ek&s=1+Elk+Rd&t=&p=9000&c=Norway&s=2+Walrus+Way&t=Lyon&p=69001&c=France');
  expect((await stateOf(app)).addressOffer.line).toBe('Bo Ek, 1 Elk Rd, 9000');

  await openSettings(app, 'Passwords');
  await sheet.field('Delete =Cy Oz, 4 Hill, Top, 0150').press('Enter');
  await app.window.keyboard.press('Shift+Tab');
  await expectAccessible(app, '.own-page');
  await app.window.keyboard.press('Enter');
  await sheet.locator(':focus', { hasText: 'Add an address' }).waitFor();
  await expect.poll(saved).toMatchObject([{ name: 'Bo Ek' }]);
});

test('no address is offered for saving in a temporary tab or after the agent, which is told of none', async ({
  open,
  site,
  model,
}) => {
  site.page('Ordered', { path: '/order' });
  const url = site.page(addressForm);
  const app = await open();
  const address = {
    name: 'Di Fox',
    email: '',
    phone: '',
    street: '7 Narwhal Rd',
    postcode: '1',
    town: '',
    country: '',
  };
  await app.call('addresses.put', address);
  model.play(script(navigate(url), stop('Please order', true), say('Back.')));
  await app.send(`Look at ${url}`);
  await app.button('Resume').first().waitFor();
  const page = await app.page(url);
  await typeAddress(page, '5 New St');
  // A real key, so that the tab knows the person acted last.
  await app.call('tabs.focusPage', {});
  await app.person.press('Return');
  await page.getByText('Ordered').waitFor();
  expect(await app.activeTab()).toMatchObject({ profile: { kind: 'fresh' } });
  expect((await stateOf(app)).addressOffer).toBeUndefined();
  await app.button('Stop').first().click();
  await app.ended();

  await app.call('command.run', { command: 'new-conversation' });
  await open(`${url}?own`);
  const typing = [fill('First name', 'Bo'), fill('Street', '6 Agent St'), fill('Postcode', '69001')];
  model.play(script(...typing, click('Order'), say('Sent.')));
  await app.send('Order this');
  await app.person.answer(approvalTitle, 'alt+a');
  await app.window.getByRole('log').getByText('Sent.').waitFor();
  expect(bodies(site).at(-1)).toContain('6+Agent+St');
  expect(await app.activeTab()).toMatchObject({ profile: { kind: 'named' } });
  expect((await stateOf(app)).addressOffer).toBeUndefined();
  expect(model.received).not.toContain('Narwhal');
});

test("in a task's temporary profile, the agent fills nothing, and the handoff's one click does both steps", async ({
  open,
  site,
  model,
}) => {
  serveSignIn(site);
  site.page(form(passwordField), { path: '/second' });
  const url = site.page(form(userField, '/second'));
  const app = await open();
  await save(app, url);
  const tries = [fill('User name', 'x'), press('User name', 'Control+Shift+L'), press('User name', 'ArrowDown')];
  model.play(script(navigate(url), ...tries, stop('Please sign in', true), read(), call('network'), say('In.')));
  await app.send(`Open my account at ${url}`);
  await app.button('Sign in as ann').waitFor();
  expect(await app.activeTab()).toMatchObject({ profile: { kind: 'fresh' } });
  expect(await app.window.getByRole('dialog').count()).toBe(0);
  expect(site.posts).toEqual([]);
  await expectAccessible(app, '.panel');
  await app.click(app.button('Sign in as ann'));
  expect(await app.ended()).toMatchObject({ status: 'done', answer: 'In.' });
  expect(bodies(site)).toEqual(['user=ann', `password=${password}`]);
  expect(model.results.at(-2).text).toContain('Welcome: [password withheld] [password withheld]');
  expect(model.received + JSON.stringify(await app.events())).not.toContain(password);
});

test('a handoff sends no form that does more than sign in, and a temporary tab saves only when asked to', async ({
  open,
  site,
  model,
}) => {
  const url = site.page(form(passwordField, '/delete', 'Delete my account'));
  const app = await open();
  await save(app, url);
  model.play(script(navigate(url), stop('Please sign in', true), say('Back.')));
  await app.send(`Look at ${url}`);
  await app.button('Sign in as ann').click();
  await app.window.getByText('The page needs more from you').waitFor();
  expect(site.posts).toEqual([]);

  const page = await app.page(url);
  const other = serveSignIn(site, 'new.localhost');
  await page.goto(other);
  await page.getByLabel('Password').fill('typed-by-Hand-5');
  await page.keyboard.press('Enter');
  await page.getByText('Welcome').waitFor();
  await app.button('Save password').click();
  expect(await bar(app).count()).toBe(0);
  expect(savedIn(app, other)).toEqual([]);
  await app.window.getByRole('button', { name: /in Personal/ }).click();
  await expect.poll(() => savedIn(app, other)).toMatchObject([{ password: 'typed-by-Hand-5' }]);
  await app.button('Stop').first().click();
  await app.ended();
});

test('Settings imports, searches, reveals, edits, exports and deletes, and a task sees none of it', async ({
  open,
  site,
  model,
}) => {
  const app = await open();
  const [source, target] = ['in.csv', 'out.csv'].map((name) => path.join(app.home, name));
  await app.electron.evaluate(
    ({ dialog }, [source, filePath]) => {
      dialog.showOpenDialog = async () => ({ filePaths: [source] });
      dialog.showSaveDialog = async () => ({ filePath });
    },
    [source, target],
  );
  await app.call('profiles.create', { name: 'Moved' });
  const moved = () => savedIn(app).filter(({ profile }) => profile === 'named-moved');
  const sheet = await openSettings(app, 'Passwords');
  await sheet.choose('Profile', 'Moved');
  fs.writeFileSync(source, `${exportsOf.chrome}cut,https://cut.example,"ann`);
  await sheet.press('Import passwords…');
  await sheet.getByText('Row 5 has a quotation mark').waitFor();
  expect(moved()).toEqual([]);
  fs.writeFileSync(source, exportsOf.bitwarden);
  await sheet.press('Import passwords…');
  await sheet.getByText('Imported 2 passwords.').waitFor();
  expect(moved()).toMatchObject(sampleAccounts);

  await sheet.press('Show the password of ann@mail.example on shop.example');
  await sheet.getByText('p,a"ss 007').waitFor();
  await sheet.press('Edit änn on http://git.example:3000');
  await sheet.press('Generate');
  await expect.poll(() => sheet.field('Password').inputValue()).toHaveLength(20);
  const made = await sheet.field('Password').inputValue();
  await expectAccessible(app, '.own-page');
  await sheet.field('User name').press('Enter');
  await expect.poll(moved).toMatchObject([{}, { user: 'änn', password: made, name: 'Git' }]);
  await sheet.field('Search passwords').fill('GIT ann');
  await expect.poll(() => sheet.getByRole('region', { name: 'Saved passwords' }).getByRole('listitem').count()).toBe(1);

  await sheet.press('Export passwords…');
  await app.person.answer('Belay: export passwords', 'alt+e');
  await sheet.getByText('Exported 2 passwords').waitFor();
  expect(fs.statSync(target).mode & 0o777).toBe(0o600);
  fs.copyFileSync(target, source);
  await sheet.press('Import passwords…');
  await sheet.getByText('Imported 0 passwords. You had 2 passwords already.').waitFor();
  await sheet.press('Delete änn on http://git.example:3000');
  await sheet.press('Delete for good');
  await expect.poll(moved).toMatchObject([sampleAccounts[0]]);

  await open(site.page(`<a href="/?p=${encodeURIComponent('p,a"ss 007')}">Leak</a><p>p,a"ss 007 and ${made}`));
  model.play(script(read(), click('Leak'), say('Read.')));
  await app.send('Read this');
  await app.ended();
  expect(model.results[0].text).toContain('[password withheld] and [password withheld]');
  expect(model.received).not.toMatch(/ss(?: |%20)007/);
});
