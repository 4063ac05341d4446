// The words by which text is known to change by itself: times that count from now, counters, tokens and adverts.

const word = (pattern: string): string => `(?<![\\p{L}\\d])(?:${pattern})(?!\\p{L})`;
const anyOf = (flags: string, ...patterns: string[]): RegExp => new RegExp(patterns.join('|'), flags);

const shortUnit = 's|secs?|seconds?|m|mins?|minutes?|h|hrs?|hours?';
const unit = `${shortUnit}|d|days?|w|wks?|weeks?|mo|mos|months?|y|yrs?|years?|moments?`;
const foreignUnit = String.raw`(?:sekund|minuu?t|stund|tag|woche|monat|jahr|second|segund|heure|jour|semaine|mois|an|hora|d[ií]a|semana|mes|mês|año|or[ae]|giorn|settiman|uur|dag|wek|week|maand|jaar|godz|dni|tim|секунд|минут|час|дн|день|недел|месяц|год|лет|dakika|saat|tunti|hodin|min|std|sek)\p{L}{0,3}\.?`;
const about = '(?:(?:about|over|almost|less than|under) )?';
const spans = (units: string): string =>
  String.raw`${about}(?:(?:\d{1,4} ?|(?:an?|one|a few|a couple of|several) )(?:${units})(?!\p{L})(?:,? (?:and )?(?=\d))?){1,4}`;
const few = String.raw`(?:\d{1,4}|eine[mr]|wenigen|une?|una?|unos|uma?|quelques|een)`;

/** "3 minutes ago" and "yesterday". With age, many sites turn these into a date. */
export const pastTime = anyOf(
  'giu',
  word(`${spans(unit)} ago`),
  word('just now|right now|moments ago|seconds ago|yesterday|last (?:week|month|year)'),
  word(
    `(?:vor|il y a|hace|há|před) ${few} ${foreignUnit}|${few} ${foreignUnit} (?:fa|geleden|temu|sedan|siden|sitten|önce|назад)`,
  ),
  word("gerade eben|gestern|à l['’]instant|hier(?= à|$)|ayer|ahora mismo|ontem|ieri|gisteren|вчера|только что"),
  String.raw`\d{1,4} ?(?:秒|分钟|分鐘|分|時間|小时|小時|日|天|週間|周|か月|个月|年|초|분|시간|일) ?(?:前|전)|昨日|昨天|刚刚|たった今`,
  '(?<=(?:opened|closed|updated|posted|edited|created|commented|merged|added|seen|checked|refreshed|[·•|]):? )(?:now|today)(?= by | at |[.,]| [·•|]|$)',
  // A feed's bare "5m", set off from the rest of its line.
  String.raw`(?<=[·•] )\d{1,2}[smhdw](?= [·•]|$)`,
);

/** Days are left out of a bare "in 3 days", which is as often a promised delivery. */
export const countdown = anyOf(
  'giu',
  word(`${spans(unit)} (?:left|remaining|to go|from now)`),
  word(
    `(?:(?<!(?:delivery|delivered|ships|shipped|dispatched) )in|order within|left:|remaining:|held for|reserved for) ${spans(shortUnit)}`,
  ),
  word(`(?:(?:ends?|expires?|closes?|starts?|begins?|renews?|resets?|due) in|uptime:?|up for) ${spans(unit)}`),
  word(String.raw`in \d{1,3} ?d(?:ays?)?,? ${spans(shortUnit)}`),
  word('good (?:morning|afternoon|evening)'),
);

const month = String.raw`(?:jan(?:uary?|vier)?|feb(?:ruary?)?|mar(?:ch|s)?|märz|apr(?:il)?|ma[yi]|jun[ei]?|jul[yi]?|aug(?:ust)?|sep(?:t|tember)?|o[ck]t(?:ober)?|nov(?:ember)?|de[cz](?:ember)?)\.?`;
/** Spaces group digits only where no other number can stand before: "Stock: 5 120 views" is two. */
const count = String.raw`#?(?:(?<!\p{L}:? )\d{1,3}(?: \d{3}){1,3}|\d[\d,.]{0,14})(?: ?[kmb])?\+?`;
/** The count after a label. "Visit: 14 April" is none, nor is "Online: 20 €". */
const labelledCount = String.raw`(?!\d[\d.,]{0,14}(?:[:/-]\d| ?\p{Sc}(?! ?\d)|(?:st|nd|rd|th)? ${word(month)})|\d\d?\.\d\d?\.\d)${count}(?: \d{3}(?! ?\p{L})){0,3}`;
export const counted =
  '(?:page ?)?views?|visits?|visitors?|viewers?|hits?|impressions?|likes?|followers?|subscribers?|watchers?|upvotes?|shares|reactions?|downloads?|plays|reads|readers?|reviews?|ratings?|aufrufe|weergaven|wyświetleń|次浏览|besucher|vues?|visiteurs?|visitas|vistas|visualizaç(?:ão|ões)|visualizzazioni|просмотр(?:а|ов)?';
const crowd = '(?:other )?(?:people|persons?|others?|users?|members?|guests?|shoppers?|customers?|visitors?)';
const measured = '(?:generated|rendered|served|loaded|built|processed|executed|took)(?: in)?';

export const counter = anyOf(
  'giu',
  word(
    `${count} ${crowd}(?: (?:are|is|have|has|currently|now)){0,3} (?:viewing|viewed|looking|looked|watching|browsing|reading|online|bought|booked|here|this in their (?:basket|cart)s?)(?: (?:at|this|it|item|page|product|right|now|today)){0,6}`,
  ),
  // "$20 Reviews" is a price beside a tab, and "Stock: 5 Views: 80" two labelled numbers.
  String.raw`(?<![\p{Sc}.,]|: (?=\S+ \p{L}+:))${word(`${count} (?:(?:total|unique|customer|new) )?(?:${counted}|online|watching|viewing|sold(?! out))`)}(?!:| \(\d| \d+(?:$| [·•|]))`,
  word(
    String.raw`(?!rating:)(?:${counted}|online|counter)(?: (?:today|now|count|counter|online|so far|this (?:week|month))){0,2}(?::| number| n[or]\.| ?\(| (?=#)) ?${labelledCount}\)?`,
  ),
  word(`(?<=^|[·•|] )(?:page ?)?(?:views|visits|visitors?|hits)(?: count(?:er)?| today)? ${count}(?= [·•|]|$)`),
  String.raw`👁\uFE0F? ?${count}`,
  word(`(?:viewed|visited|seen|downloaded|read|played) (?:by ${count}(?: ${crowd})?|${count} times?|once)`),
  word(String.raw`\d[\d,]{0,14}(?:st|nd|rd|th) visitor`),
  word(String.raw`(?:${measured} |(?:render|load|response|query|page)(?: time)?: ?)\d[\d.,]{0,12} ?(?:${shortUnit})`),
  word(
    String.raw`\d[\d.,]{0,12} ?(?:ms|µs|μs|milliseconds?|(?:db |sql )?quer(?:y|ies))|0[.,]\d{1,8} ?(?:seconds|secs?)`,
  ),
  word(
    String.raw`(?:(?:request|trace|session|correlation|ray|render)[ -]?id|(?:csrf[ -])?token(?!s?:? \d{1,4}\b)|nonce|csrf|served by)[:=]? ?(?=[\w+/=-]{0,80}\d)[\w+/=-]{1,200}`,
  ),
  word(String.raw`(?:request|session|trace)[:=]? (?=[a-f]{0,40}\d)(?=\d{0,40}[a-f])[\da-f-]{6,64}`),
);

/** From its label to the end of its line or cell, or a whole line that ends in its label. */
export const advert =
  /(?<=^|[|·•] )(?:\[(?:ad|sponsored)\]|(?:ad|advert|advertisement|sponsored|promoted|anzeige|werbung|publicité|publicidad)(?: #?\d{1,3})?(?::| [-–—·])|sponsored by)[^|]*|^[^|·•]*(?:[[(](?:ad|sponsored)[)\]]| [·•] (?:ad|sponsored))$/giu;

const weekdayName =
  '(?:mon|tues?|wed(?:nes)?|thu(?:rs)?|fri|sat(?:ur)?|sun)(?:day)?|(?:mon|diens|donners|frei|sams|sonn)tag|mittwoch|(?:lun|mar|mercre|jeu|vendre|same)di|dimanche|lunes|martes|miércoles|jueves|viernes|sábado|domingo|(?:lune|marte|mercole|giove|vener)dì|sabato|domenica|\\p{L}{2,6}dag|\\p{L}{5,7}-feira';
const weekday = String.raw`(?:(?:${weekdayName})\.?,? (?:den )?)?`;
const day = String.raw`\d\d?(?:st|nd|rd|th|er|\.)?`;
/** Between a day and a year, a word of any language is the month. */
const foreignDate = String.raw`${day} (?:de )?\p{L}{3,12}\.? (?:de )?20\d\d(?: г\.)?|\d{4}[年년] ?\d\d?[月월] ?\d\d?[日일](?:.曜日|星期.)?`;
const date = String.raw`${weekday}(?:\d{4}[-/]\d\d?[-/]\d\d?|\d\d?[./-]\d\d?[./-](?:\d{4}|\d\d)|${foreignDate}|(?:${day} ${month}|${month} ${day})(?:,? \d{4})?)(?![\d:])`;
const time = String.raw`\d\d?[:h]\d\d(?::\d\d(?:\.\d{1,9})?)?(?: ?[ap]\.?m\.?)?(?:Z| ?(?:UTC|GMT)(?:[+-]\d{4})?|[+-]\d\d:\d\d(?<=:\d\d:\d\d.{6,16}))?`;
const beforeTime = String.raw`T|,? (?:(?:at|um|à|às|a las|alle(?: ore)?|om|kl\.|в) )?`;

/** A date, a time of day, or both. */
export const stamp = new RegExp(word(`${date}(?:(?:${beforeTime})${time})?|${time}(?:,? (?:on )?${date})?`), 'giu');
export const timeOfDay = new RegExp(time, 'iu');

/** What stands before a time that only says when the page was made. */
export const clockLead = new RegExp(
  `${word('updated|generated|rendered|refreshed|checked|synced|loaded|printed|retrieved|fetched|served|as of|(?:server|current|local|page|system) (?:time|date)|time now|the time|today is|clock|timestamp|last (?:update|refresh|check|sync|login|sign-in|seen|visit|active)|stand|aktualisiert|mis à jour|actualizado')}(?: (?:at|on|is))?:? ?$`,
  'iu',
);

/** Near these, a time or a date is news even if it happens to be the present one. */
export const eventWord =
  /appointment|deliver|arriv|depart|\bdue\b|deadline|schedul|\bstart|\bbegin|\bopens|\bcloses|\bnext\b|\bslot|booking|interview|meeting|hearing|exam|\beta\b|pick-?up|boarding|ships|expected|estimated|available|termin|liefer|abfahrt|ankunft|rendez-vous|livraison|\bcita\b|entrega/i;

export const statusWord = new RegExp(
  word(
    'status|state|stock|sold out|(?:un)?available|pending|approved|confirmed|to ?do|in progress|rejected|declined|accepted|received|submitted|review|open|closed|shipped|delivered|cancell?ed|delayed|on time|(?:un)?paid|overdue|failed|passed|done|completed?|processing|operational|degraded|down|active|yes|no',
  ),
  'iu',
);
