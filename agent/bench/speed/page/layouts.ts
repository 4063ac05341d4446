/** A layout for a page of many similar items. Each item has a button, and shows the name that it is given. */
interface PageLayout {
  style: string;
  item(name: string, index: number): string;
  around(items: string[]): string;
}

/** In the name of one item, in the middle of the page. */
export const needle = 'zebra';
export const lastWords = 'End of the list';

const price = (index: number): string => `$${(index % 90) + 10}.${index % 10}0`;
const deepestThread = 100;

export const layouts = {
  table: {
    style: 'td { padding: 4px 12px; border-bottom: 1px solid #ccc }',
    item: (name, index) => `<tr><td><input type=checkbox aria-label=Choose><td><a href=/invoices/${index}>${name}</a>
      <td>Customer ${index % 700}<td>${price(index)}<td><button>Open</button> <button>Flag</button>`,
    around: (rows) => `<table><tr><th><th>Invoice<th>Customer<th>Amount<th>${rows.join('')}</table>`,
  },
  grid: {
    style: `main { display: grid; grid-template-columns: repeat(5, 1fr); gap: 16px }
      article { overflow: hidden; border: 1px solid #ccc } .photo { height: 120px; background: #eee }`,
    item: (name, index) => `<article><a href=/products/${index}><div class=photo></div><h3>${name}</h3></a>
      <p><span>${price(index)}</span> <s>$120.00</s></p><div><span>In stock</span> <button>Compare</button></div></article>`,
    around: (cards) => `<main>${cards.join('')}</main>`,
  },
  nesting: {
    style: '.replies { margin-left: 4px }',
    item: (name, index) => `<div><div><p><a href=/people/${index % 700}>Reader ${index % 700}</a> on <b>${name}</b></p>
      <p>It did what it says.</p><button>Helpful</button></div><div class=replies>`,
    around: (comments) =>
      [...Map.groupBy(comments, (_, index) => Math.floor(index / deepestThread)).values()]
        .map((thread) => thread.join('') + '</div></div>'.repeat(thread.length))
        .join(''),
  },
  form: {
    style: 'label { margin: 0 8px }',
    item: (name, index) => `<fieldset><legend>${name}</legend>
      <div><label for=city${index}>City</label><input id=city${index} name=city${index} value=Lyon></div>
      <div><label><input type=checkbox name=gift${index}> Gift</label></div>
      <small>Sent within a week.</small> <button type=button>Check</button></fieldset>`,
    around: (groups) => `<form>${groups.join('')}</form>`,
  },
} satisfies Record<string, PageLayout>;

/** A page of about that many elements, which counts the presses of its buttons. */
export function pageOf({ style, item, around }: PageLayout, elements: number): string {
  const count = Math.round(elements / (item('', 0).match(/<\w/g)?.length ?? 1));
  const items = Array.from({ length: count }, (_, at) => item(`Item ${at === count >> 1 ? needle : at}`, at));
  return `<!doctype html><title>Large</title><style>${style}</style>
    <p role=status id=presses>Pressed 0</p>${around(items)}<p>${lastWords}</p>
    <script>
      let count = 0;
      addEventListener('click', ({ target }) => target.matches('button') && (presses.textContent = 'Pressed ' + ++count));
    </script>`;
}
