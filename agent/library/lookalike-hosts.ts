import { isIP } from 'node:net';
import { domainToUnicode } from 'node:url';
import { coinedSites, namesakeSites, wordSites } from '../gate/known-sites.ts';

/** A label in one script, or one of the mixes that UTS #39 calls highly restrictive. */
const scriptPattern = (...scripts: string[]): RegExp =>
  new RegExp(`^(?:[0-9-]|(?=[\\p{L}\\p{M}])[${scripts.map((name) => `\\p{scx=${name}}`).join('')}])+$`, 'u');

/** Few hosts need these, and they are slow to build. */
const allowedScripts = (): RegExp[] => [
  scriptPattern('Latin', 'Han', 'Hiragana', 'Katakana'),
  scriptPattern('Latin', 'Han', 'Hangul'),
  scriptPattern('Latin', 'Han', 'Bopomofo'),
  ...`Cyrillic Greek Armenian Georgian Hebrew Arabic Thaana Thai Lao Khmer Myanmar Tibetan Ethiopic Sinhala
    Devanagari Bengali Gujarati Gurmukhi Kannada Malayalam Oriya Tamil Telugu`
    .split(/\s+/)
    .map((script) => scriptPattern(script)),
];

/** Letters that look like ASCII letters or punctuation, and the top-level domains under which they are ordinary. */
const confusables: [letters: RegExp, nativeTlds?: RegExp][] = [
  // Whole words: Cyrillic "аррӏе", Greek "οκ".
  [/^[\d\-асԁеёһіїјӏорԛѕԝхуүѵѡъьыҽԍгпкмтвнзбчю]+$/u, /^(?:ru|su|ua|by|bg|kz|mk|rs|uz|kg|mn|\p{sc=Cyrillic}+)$/u],
  [/^[\d\-αάβγεέηιίκνοόρτυύχωϲϳ]+$/u, /^(?:gr|cy|\p{sc=Greek}+)$/u],
  [/^[\d\-ագզէլհյոռսւօքց]+$/u, /^(?:am|\p{sc=Armenian}+)$/u],
  [/^[\d\-וןסחטי]+$/u, /^(?:il|\p{sc=Hebrew}+)$/u],
  [/^[\d\-ทนบพรเแดลปฟม]+$/u, /^(?:th|\p{sc=Thai}+)$/u],
  [/^[\d\-იოყძხჽჿ]+$/u, /^(?:ge|\p{sc=Georgian}+)$/u],
  [/^[\d\-ဝငဂပဒၔၚംഠടറധനଠ០ດບຮሀሠዐاهە]+$/u],
  // Strokes that pass for a slash or a hyphen.
  [/(?<![\p{scx=Han}\p{scx=Hira}\p{scx=Kana}])[ノソゾンーㄧ一丿乀乁丨丶〳](?![\p{sc=Han}\p{sc=Hira}\p{sc=Kana}])/u],
  // Single letters: dotless i, dots below, and the phonetic alphabet's a and g.
  [/ı/u, /^(?:tr|az)$/],
  [/[\u1e00-\u1eff]/u, /^vn$/],
  [/[\u0300-\u036fĸſ]|(?![a-zß-žơưșț\u1e00-\u1eff])\p{sc=Latin}/u],
];

const baseLetters: Record<string, string> = { ø: 'o', ł: 'l', đ: 'd', ħ: 'h', ŧ: 't', ð: 'd', þ: 'p', ŋ: 'n', ı: 'i' };
const withoutDiacritics = (label: string): string =>
  label
    .normalize('NFD')
    .replace(/\P{ASCII}/gu, (letter) => (/\p{M}/u.test(letter) ? '' : (baseLetters[letter] ?? letter)));

const wellKnown = [...coinedSites, ...namesakeSites, ...wordSites];

const asciiTwins: Record<string, string> = { rn: 'm', vv: 'w', 0: 'o', 1: 'l' };
/** The same for names that look the same. */
const skeletonOf = (label: string): string =>
  withoutDiacritics(label).replace(/rn|vv|[01]/g, (letters) => asciiTwins[letters] ?? letters);

/** Whether a label looks like the name of one of the sites, and is the name of none. */
function imitates(label: string, sites: string[]): boolean {
  const names = sites.filter((site) => !isIP(site)).map((site) => domainToUnicode(site).split('.')[0] ?? '');
  const skeleton = skeletonOf(label);
  return !names.includes(label) && names.some((name) => name.length > 2 && skeletonOf(name) === skeleton);
}

function isMistakable(label: string, tld: string): boolean {
  if (/^\p{ASCII}*$/u.test(label)) return false;
  if (!allowedScripts().some((script) => script.test(label))) return true;
  return confusables.some(([letters, nativeTlds]) => letters.test(label) && !nativeTlds?.test(tld));
}

/** The host in Unicode, unless it could be mistaken for another name: then it stays in punycode. */
export function readableHost(host: string, familiar: string[] = []): { host: string; lookalike: boolean } {
  if (!host) return { host, lookalike: false };
  const own = host.includes('xn--') ? domainToUnicode(host) : host;
  const labels = own.replace(/\.$/, '').split('.');
  // The person's own sites are a model for imitations, but cannot vouch for one of a well-known site.
  const isSuspect = (label: string): boolean =>
    isMistakable(label, labels.at(-1) ?? '') ||
    imitates(label, wellKnown) ||
    imitates(label, [...wellKnown, ...familiar]);
  const lookalike = !own || labels.some(isSuspect);
  return { host: lookalike ? host : own, lookalike };
}
