// Finds the parts of a page's text that a claim cares about, and those that it must not.

const currency = `(?:[A-Z]{0,2}\\p{Sc}|\\b(?:USD|EUR|GBP|CHF|JPY|CNY|RMB|RUB|BRL|CAD|AUD|INR|MXN|PLN|SEK|NOK|DKK|TRY|KRW|Rs\\.?|kr\\.?)(?![a-zA-Z])|zł|руб\\.?|円|元)`;
const number = String.raw`(?:\d{1,3}(?:[.,'’ ]\d{3}){1,5}|\d{1,2}(?:,\d\d){1,5},\d{3})(?:[.,]\d{1,2})?(?!\d)|\d{1,15}(?:[.,]\d{1,2})?`;
const amount = new RegExp(
  String.raw`${currency} ?(?:${number})|(?<![\p{L}\d-])(?:${number}) ?${currency}(?! ?\d)|(?<![\d.,])\d[\d,]{0,15}[.,]\d\d(?![\d.,]*\d)`,
  'gu',
);

const recipient =
  /[\p{L}\d._%+-]{1,64}@[\p{L}\d-]+(?:\.[\p{L}\d-]+)+|\b[A-Z]{2}\d\d(?: ?[A-Z\d]{4}){3,7}(?: ?[A-Z\d]{1,3})?\b/gu;

const unit = `(?:s|secs?|seconds?|m|mins?|minutes?|h|hrs?|hours?|Sekunden?|Minuten?|Stunden?|secondes?|heures?|segundos?|minutos?|horas?|second[io]|minut[io]|or[ae]|секунд\\p{L}?|минут\\p{L}?|час\\p{L}{0,2})(?!\\p{L})`;
const timeOfDay = String.raw`(?<![\d.])\d{1,2}:\d\d(?::\d\d(?:\.\d+)?)?(?!\d)(?: ?[ap]\.?m\b\.?)?`;
const duration = `(?<![\\p{L}\\p{Sc}\\d.,-])\\d{1,5} ?(?:${unit}|秒|分钟|分|小时|時間)`;
const clock = new RegExp(
  [
    String.raw`\d{4}-\d\d-\d\dT[\d:.]+Z?`,
    timeOfDay,
    duration,
    String.raw`\b(?:just now|an? (?:second|minute|hour) ago|ago)\b`,
  ].join('|'),
  'giu',
);

const span = `(?:(?:${duration}|${timeOfDay}) ?)+`;
/** Times whose own words say that they count from now. */
const relative = new RegExp(
  [
    `(?<!\\p{L})(?:in|within|vor|noch|il y a|dans|hace|há|tra|через|left:|remaining:) ${span}`,
    `${span}(?:ago|left|remaining|übrig|fa|назад|前|後|后)(?!\\p{sc=Latin})`,
    String.raw`(?<=\b(?:held|reserved) for )\d+ ?(?:minutes?|mins?|seconds?)\b`,
    // No timetable gives seconds.
    String.raw`(?<![\d.])\d{1,2}:\d\d:\d\d(?!\d)`,
    String.raw`\b(?:just now|(?:an?|a few) (?:second|minute|hour)s? ago)\b`,
  ].join('|'),
  'giu',
);

const date = /\b\d{1,4}[-./]\d{1,2}[-./]\d{1,4}\b|(?<![#\w-])(?:19|20)\d\d(?![\w-])/g;
const identifier = /#\w[\w-]*|\b[A-Za-z]+[-_/]?\d[\w-]*|\b\d{4,}[\w-]*/g;

const total = /total|amount|due|summe|gesamt|betrag|montant|importe|valor|итого|сумма|合計|合计|总计|金額|金额/i;

const sender =
  /\b(signed|logged) in\b|\baccount:|^(from|von|de|da|от)\b|angemeldet|connecté|conectado|вы вошли|ログイン|登录/i;

const unique = (values: string[] | null): string[] => [...new Set(values)];

export const amountsIn = (text: string): string[] => unique(text.match(amount));
export const recipientsIn = (text: string): string[] => unique(text.match(recipient));
export const withoutAmounts = (text: string): string => text.replace(amount, '').replace(/\s+/g, ' ').trim();
/** The person's own address is on many pages, and is no recipient. */
export const namesSender = (line: string): boolean => sender.test(line);
export const namesTotal = (line: string): boolean => total.test(line);

function showsNow(shown: string): boolean {
  const [hours = 0, minutes = 0] = shown.split(/\D/).map(Number);
  const now = new Date();
  const turn = /[ap]\.?m/i.test(shown) ? 12 * 60 : 24 * 60;
  const behind = (now.getHours() * 60 + now.getMinutes() - hours * 60 - minutes + 2 * 24 * 60) % turn;
  return behind <= 1;
}

/** Without what changes by itself: "3 minutes ago", the present time, and the times in `seen`. A train's 14:35 stays. */
export function withoutTicking(text: string, seen: string[] = []): string {
  return text
    .replace(relative, '')
    .replace(clock, (shown) => {
      const isTicking = seen.includes(/^[\d:]+/.exec(shown)?.[0] ?? '') || (/^\d\d?:/.test(shown) && showsNow(shown));
      return isTicking ? '' : shown;
    })
    .replace(/\s+/g, ' ')
    .trim();
}

/** Without any time or short duration, for finding a control again. */
export const withoutClocks = (text: string): string => text.replace(clock, '').replace(/\s+/g, ' ').trim();

/** `INV-1042`, `#77`, `40012`: what tells one row from the next, as opposed to what may change in it. */
export function identifiersIn(text: string): string[] {
  return unique(withoutAmounts(withoutClocks(text).replace(recipient, '')).replace(date, '').match(identifier));
}
