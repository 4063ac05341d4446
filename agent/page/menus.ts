// What leads away from a page's own content: menus, footers and far lists of recommendations. Many pages mark none of them.
import { boxOf, viewport } from './layout.ts';
import { cached } from './layout-cache.ts';
import {
  attributeOf,
  firstChildElementOf,
  holdsMoreThan,
  inherited,
  nativeProperty,
  parentOf,
  roleOf,
  tagAndClassOf,
  tagOf,
} from './tree.ts';

/** Fewer links in a row may be a product's own: add to basket, save, compare and share. */
const shortestMenu = 5;
const longestMenuLabel = 50;
/** Page numbers and sizes are rows of links too, and belong to the content. */
const pageNumber = /^\p{L}+\s*\d+$/u;
const word = /\p{L}{3}|[\u3040-\u9fff\uac00-\ud7af]/u;
/** So many cards of a far list show what it is. */
const cardsKept = 3;
/** In elements. */
const largestCard = 150;

const countOfChildren = (element: Element): number => nativeProperty(element, 'childElementCount');

/** Where a link leads, unless it only sets a script off or stays on the page. */
export const addressOf = (link: Element): string | undefined =>
  attributeOf(link, 'href')?.match(/^(?!#|javascript:).+/i)?.[0];

function siblingsOf(item: Element, side: 'previousElementSibling' | 'nextElementSibling', most: number): Element[] {
  const siblings: Element[] = [];
  for (let at = nativeProperty(item, side); at && siblings.length < most; at = nativeProperty(at, side))
    if (tagOf(at) !== 'br') siblings.push(at);
  return siblings;
}

/** A short link to another page, or a box with nothing else in it. */
const isBareLink = cached((item: Element): boolean => {
  let link: Element | null = item;
  while (link && tagOf(link) !== 'a') link = countOfChildren(link) === 1 ? firstChildElementOf(link) : null;
  if (!link || !addressOf(link) || roleOf(link) === 'button') return false;
  const label = nativeProperty(item, 'textContent').trim();
  const isName = label.length <= longestMenuLabel && word.test(label) && !pageNumber.test(label);
  return isName && (link === item || link.textContent.trim() === label);
});

const linksOnPage = cached<void, number>(() => document.links.length);

/** A list with most of a page's links, such as an index of files, is that page's content. */
const mayBeSecondary = cached(
  (list: Element): boolean =>
    countOfChildren(list) >= shortestMenu &&
    tagOf(list) !== 'p' &&
    Element.prototype.getElementsByTagName.call(list, 'a').item(linksOnPage() >> 1) === null,
);

function isAmongBareLinks(item: Element): boolean {
  if (!isBareLink(item)) return false;
  const before = siblingsOf(item, 'previousElementSibling', shortestMenu - 1).filter(isBareLink).length;
  return (
    before + 1 >= shortestMenu ||
    before + 1 + siblingsOf(item, 'nextElementSibling', shortestMenu - 1).filter(isBareLink).length >= shortestMenu
  );
}

/** More than a window's height below what is in view. One that has been scrolled past may be a basket. */
const isFar = (list: Element): boolean => boxOf(list).top > viewport().bottom * 2;

/** What the cards of one list have in common. A card has a picture and leads to another page. Rows of data are none. */
const shapeOfCard = cached((item: Element): string | undefined => {
  const has = (selector: string): boolean => Element.prototype.querySelector.call(item, selector) !== null;
  if (tagOf(item) === 'tr' || holdsMoreThan(item, largestCard) || !has('img') || has('input, select, textarea'))
    return undefined;
  const parts = [item, ...Element.prototype.querySelectorAll.call(item, 'a, button')];
  return parts.some(addressOf) ? [...new Set(parts.map(tagAndClassOf))].join() : undefined;
});

function repeatsEarlierCards(item: Element): boolean {
  const earlier = siblingsOf(item, 'previousElementSibling', cardsKept);
  if (earlier.length < cardsKept || earlier.some((other) => tagAndClassOf(other) !== tagAndClassOf(item))) return false;
  return !!shapeOfCard(item) && earlier.every((other) => shapeOfCard(other) === shapeOfCard(item));
}

const menuNames = new Set(['nav', 'navigation', 'menu', 'menubar', 'banner', 'contentinfo']);
const frameNames = new Set(['header', 'footer', 'aside', 'complementary']);

/** An article's own header and footer are content. */
const landmarkOf = inherited<'main' | 'menu' | undefined>(
  () => undefined,
  (element, outer) => {
    const name = roleOf(element) || tagOf(element);
    if (name === 'main' || (name === 'article' && outer !== 'menu')) return 'main';
    if (menuNames.has(name)) return 'menu';
    return outer ?? (frameNames.has(name) ? 'menu' : undefined);
  },
);

export const isInMarkedMenu = (element: Element): boolean => landmarkOf(element) === 'menu';

const isInUnmarkedMenu = inherited<boolean>(
  () => false,
  (element, outer) => {
    const list = parentOf(element);
    if (outer || !list || !mayBeSecondary(list)) return outer;
    return (!landmarkOf(element) && isAmongBareLinks(element)) || (isFar(list) && repeatsEarlierCards(element));
  },
);

export const isInMenu = (element: Element): boolean => isInMarkedMenu(element) || isInUnmarkedMenu(element);
