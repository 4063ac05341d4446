// The parts of a page that its markup gives away as adverts, recommendations, clocks or counters.
import { allIn, attributeOf, findAll, knownRoots, matches, nativeProperty, parentOf } from './tree.ts';

const advertName =
  /(?:^| )(?:(?!(?:has|no|with|without|hide|show)-)[a-z\d]+-){0,3}(?:ads?|adverts?|advertisements?|advertising|adsbygoogle|adslot|adunit|adbox|sponsors?|sponsored|promoted|taboola|outbrain|upsells?|recommendations|related-(?:products|posts|articles|items))(?:-(?!price|title|detail|description|status|free)[a-z\d-]*)?(?= |$)/;
/** "Promo" also names a reduced price, so it counts only away from the main content. */
const promotionName = /(?:^| )promo(?:tion)?s?(?:-(?:box|banner|slot|strip|carousel))?(?= |$)/;
const tickerName = /(?:^| |(?<!icon|fa|bi)-)(?:clock|countdown|(?:view|visit|visitor|hit)s?-count(?:er)?)(?= |$)/;
const advertLabel =
  /^(?:ads?|advert(?:isement)?s?|sponsored(?: (?:links?|content|products?|posts?|offers?))?|promoted|(?:from )?our (?:sponsors|partners)|anzeige|werbung|publicité|publicidad|recommended for you|you (?:may|might) also like|customers also (?:bought|viewed)|related products|trending(?: now)?):?$/i;
const advertFrame = /doubleclick|googlesyndication|adsystem|adnxs|[/.]ads?[/.?]|\/advert/;
const content = 'html, body, main, h1, [role=main], :has(main, h1, [role=main])';
const longestLabelled = 1000;
/** On a page of classified ads, the ads are the content. */
const leastListing = 4;

const textOf = (element: Element): string => nativeProperty(element, 'textContent').trim();
const lengthOf = (elements: Element[]): number => elements.reduce((sum, one) => sum + textOf(one).length, 0);

const namesOf = (element: Element): string =>
  ['class', 'id', 'aria-label', 'data-testid']
    .map((name) => attributeOf(element, name) ?? '')
    .join(' ')
    .replace(/([a-z])([A-Z])/g, '$1-$2')
    .replace(/[_-]+/g, '-')
    .toLowerCase();

function isNamedAdvert(element: Element): boolean {
  const names = namesOf(element);
  if (advertName.test(names) || matches(element, '[data-ad], [data-ad-slot], [data-ad-unit], a[rel~=sponsored]'))
    return true;
  if (matches(element, 'iframe'))
    return advertFrame.test(attributeOf(element, 'src') ?? '') || advertLabel.test(attributeOf(element, 'title') ?? '');
  if (promotionName.test(names)) return matches(element, 'aside, aside *, :has(a[href]):not(main *)');
  // A side column of nothing but links points to other pages, and says nothing of this one.
  if (!matches(element, 'aside, [role=complementary]')) return false;
  const pointers = findAll(element, 'a[href], h2, h3, h4').filter((one) => !matches(one, 'a *'));
  const letters = (elements: Element[]): number => elements.map(textOf).join('').replace(/\s/g, '').length;
  return matches(element, ':has(a[href])') && letters(pointers) >= letters([element]);
}

/** What a label such as "Sponsored" stands for: the box that it begins, or else what follows its heading. */
function labelledBy(label: Element): Element[] {
  if (nativeProperty(label, 'childElementCount') > 0 || !advertLabel.test(textOf(label).slice(0, 60))) return [];
  if (matches(label, 'a, a > *:only-child, button, option, th, td, nav *')) return [];
  let [own, box] = [label, parentOf(label)];
  while (box && textOf(box) === textOf(own)) [own, box] = [box, parentOf(box)];
  const isCard = box && (matches(box, 'li, aside, article, a') || textOf(box).startsWith(textOf(own)));
  if (box && isCard && !matches(box, content) && textOf(box).length <= longestLabelled) return [box];
  const next = matches(own, 'h2, h3, h4, h5, h6') && nativeProperty(own, 'nextElementSibling');
  return next ? [own, next] : [own];
}

const isTicker = (element: Element): boolean =>
  (matches(element, '[role=timer]') || tickerName.test(namesOf(element))) && textOf(element).length <= 80;

export function asides(): Set<Element> {
  const all = knownRoots().flatMap((root) => allIn(root, '*:not(script, style, svg *)'));
  const named = all.filter((element) => isNamedAdvert(element) && !matches(element, content));
  const rows = named.filter((element) => !matches(element, 'aside, aside *') && textOf(element));
  const page = lengthOf(allIn(document, 'body')) - lengthOf(allIn(document, 'body :is(script, style)'));
  const listings = [...Map.groupBy(rows, (row) => attributeOf(row, 'class')).values()].filter(
    (same) => same.length >= leastListing && lengthOf(same) > page * 0.7,
  );
  const labelled = all.flatMap(labelledBy).filter((element) => !matches(element, content));
  return new Set([...(listings.length > 0 ? [] : named), ...labelled, ...all.filter(isTicker)]);
}
