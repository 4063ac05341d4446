// The sites' markup is in resources/bench/sites. Disruptions can rely on these hooks:
//   main             every page's content
//   [role=search]    the header's search form, whose field is named `q`
//   .results         the list of products, the table of mails or the table of invoices
//   .buy-box         a product's price and its "Add to basket" form
//   .message         an open mail, with its text in .message-body
//   .invoice         an open invoice, with its "Pay" button and the dialog that confirms it
import { fill, type Markup } from '../../tour/template.ts';
import type { Page, Site, Visit } from './site.ts';

const folder = '../../../resources/bench/sites';
const templates = import.meta.glob<string>('../../../resources/bench/sites/**/*.html', {
  query: '?raw',
  import: 'default',
  eager: true,
});

export function view(name: string, values: Parameters<typeof fill>[1] = {}): Markup {
  const template = templates[`${folder}/${name}.html`];
  if (template === undefined) throw new Error(`The bundled sites have no template named ${name}.`);
  return fill(template, values);
}

export const money = new Intl.NumberFormat('en-US', { style: 'currency', currency: 'USD' }).format;

export const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;

export const notice = (title: string, text: string): Page => ({ title, content: view('notice', { title, text }) });

export const links = (paths: Record<string, string>): Markup[] =>
  Object.entries(paths).map(([label, path]) => fill('<a href="$path">$label</a> ', { label, path }));

export const options = (labels: string[], chosen: string | null): Markup[] =>
  labels.map((label) => fill('<option $state>$label</option>', { label, state: label === chosen ? 'selected' : '' }));

/** The items of the page that the address asks for, and links to the pages beside it. */
export function paged<Item>(items: Item[], size: number, { path, query }: Visit): { shown: Item[]; pager: Markup } {
  const last = Math.max(1, Math.ceil(items.length / size));
  const page = Math.min(last, Math.max(1, Math.trunc(Number(query.get('page'))) || 1));
  const linkTo = (label: string, other: number): Markup[] => {
    const address = `${path}?${new URLSearchParams({ ...Object.fromEntries(query), page: String(other) })}`;
    return other >= 1 && other <= last ? links({ [label]: address }) : [];
  };
  return {
    shown: items.slice((page - 1) * size, page * size),
    pager: view('pager', {
      page,
      last,
      previous: linkTo('Previous page', page - 1),
      next: linkTo('Next page', page + 1),
    }),
  };
}

export function inLayout(page: Page, site: Site, values: { theme: string; query: string; script: Markup[] }): Markup {
  return view('layout', { ...page, ...values, brand: site.brand, searches: site.searches, links: links(site.links()) });
}
