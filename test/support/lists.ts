import { call } from './script.ts';

/** The script's step that looks at the page is made first. `pick` chooses among the refs of the controls with this label. */
export const clickEach =
  (label, more = {}, pick = (refs) => refs) =>
  ({ lastResult }) =>
    call('click_each', { refs: pick(refsIn(lastResult.text, label)), ...more });

export const refsIn = (text, label) =>
  [...text.matchAll(/^(e\d+) \w+ "(.*?)"/gm)]
    .filter(([, , name]) => (label instanceof RegExp ? label.test(name) : name === label))
    .map(([, ref]) => ref);

/** `then`, as a tool's input. */
export const followedBy = (...labels) => Object.fromEntries([['then', labels]]);

const tableRow = ({ name, amount }, control) => `<tr><td>${name}</td><td>${amount}</td><td>${control}</td></tr>`;
const names = 'Ash Birch Cedar Dogwood Elm Fir Gum Hazel Ivy Juniper'.split(' ');

/**
 * A list of bills whose server removes those that are posted to `/act`. `control(bill)` is each row's, and in the page
 * `act(ids)` posts and then draws the whole list anew.
 */
export function openList(
  site,
  { count = 4, control = buttonSaying('Delete'), around = '', row = tableRow, host = 'shop.localhost' } = {},
) {
  const list = {
    bills: Array.from({ length: count }, (_, at) => ({
      id: at + 1,
      name: `${names[at % 10]} ${names[Math.floor(at / 10) % 10].toLowerCase()}`,
      amount: `$${at + 1}0.50`,
    })),
    /** The ids that the server has been told to act on, in order. */
    acted: [],
    /** Runs before the server answers. */
    onAct: (_ids) => {},
    url: '',
  };
  const rows = () => list.bills.map((bill) => row(bill, control(bill))).join('');
  const script = `const act = async (ids) => { rows.innerHTML = await (await fetch('/act', { method: 'POST', body: new URLSearchParams({ ids }) })).text(); };
    const ticked = () => [...document.querySelectorAll(':checked')].map((box) => box.value);`;
  list.url = site.page(
    () =>
      `<title>Bills</title>${around}${row === tableRow ? `<table><tbody id=rows>${rows()}</tbody></table>` : `<div id=rows>${rows()}</div>`}<script>${script}</script>`,
    { host, path: '/bills' },
  );
  const act = async ({ body, headers }, response) => {
    const ids = new URLSearchParams(body).get('ids').split(',').map(Number);
    list.acted.push(...ids);
    list.bills = list.bills.filter(({ id }) => !ids.includes(id));
    await list.onAct(ids);
    if (headers['sec-fetch-mode'] === 'navigate') response.writeHead(303, { location: '/bills' }).end();
    else response.end(rows());
  };
  site.page(act, { host, path: '/act' });
  return list;
}

export const buttonSaying =
  (label, onClick = 'act(ID)') =>
  ({ id, name }) =>
    `<button onclick="${onClick.replaceAll('ID', id).replaceAll('NAME', name)}">${label}</button>`;

export const formSaying =
  (label) =>
  ({ id }) =>
    `<form method=post action=/act><input type=hidden name=ids value=${id}><button>${label}</button></form>`;

export const tickBox = ({ id }) => `<input type=checkbox aria-label=Select value=${id}>`;
