import { createHash } from 'node:crypto';
import { plain } from '../base/text.ts';
import type { Control, ControlContext, ControlDetails } from '../contract/controls.ts';
import { profileKey } from '../contract/profiles.ts';
import type { Action } from './action.ts';
import { reachOf } from './reach.ts';
import { hostOf } from './sites.ts';
import {
  amountsIn,
  identifiersIn,
  namesSender,
  namesTotal,
  recipientsIn,
  withoutAmounts,
  withoutClocks,
  withoutTicking,
} from './text-facts.ts';
import { antiForgeryNames } from './wire/words.ts';

/** What a yes is bound to. The identity finds the control again; the facts are what the person agreed to. */
export interface Claim {
  identity: { host: string; profile: string; kind: string; label: string; action: string; identifiers: string[] };
  facts: ClaimFacts;
}

export interface ClaimFacts {
  label: string;
  /** The lines that state an amount, totals first. */
  amounts: string[];
  recipients: string[];
  fields: ControlContext['fields'];
  text: string[];
}

// These differ on every load of a page, and mean nothing to a person. A value's looks say nothing: a payee's id looks the same.
const tokenName = new RegExp(
  `${antiForgeryNames.source}|idempoten|request_?id|viewstate|eventvalidation|signature|timestamp|^_*(ts?|token)$`,
  'i',
);

/** `state` is OAuth's name for its token, and many a form's for a part of the country. */
const isToken = ({ hidden, label, value }: ClaimFacts['fields'][number]): boolean =>
  !!hidden && (tokenName.test(label) || (label === 'state' && value.length >= 20));

function withoutTokens(address: string): string {
  const url = URL.parse(address);
  for (const name of [...(url?.searchParams.keys() ?? [])]) if (tokenName.test(name)) url?.searchParams.delete(name);
  return url?.href ?? address;
}

export function claimOf(action: Action): Claim | undefined {
  const { page, control, subject, accepts } = action;
  if (!page) return undefined;
  const place = { host: hostOf(action.inputTo ?? page.url), profile: profileKey(page.profile) };
  if (control) return controlClaim(place, control, subject ?? control);
  if (accepts === undefined) return undefined;
  return {
    identity: { ...place, kind: 'dialog', label: '', action: '', identifiers: [] },
    facts: factsOf('', accepts.split('\n'), [], []),
  };
}

/** The claim of such a control takes in the amounts elsewhere on its page. */
export const mayPay = (control: Control): boolean => ['pay', 'credentials'].includes(reachOf(control) ?? '');

function controlClaim(place: { host: string; profile: string }, control: ControlDetails, subject: Control): Claim {
  const { within, lines, figures, ticking } = control.surroundings;
  const fields = control.surroundings.fields.filter((field) => !isToken(field));
  const identifiers = [
    ...(within === 'row' ? identifiersIn(lines.join('\n')) : []),
    ...fields.filter(({ hidden, label }) => hidden && /(^|[_-])id$|Id$/.test(label)).map(({ value }) => value),
  ];
  return {
    identity: {
      ...place,
      kind: subject.kind,
      label: stableLabel(subject.label),
      action: withoutTokens(subject.url ?? control.form?.action ?? ''),
      identifiers: identifiers.toSorted(),
    },
    facts: factsOf(subject.label, lines, fields, within !== 'row' && mayPay(subject) ? figures : [], ticking),
  };
}

/** "Pay $12.00" is still the same control when it says "Pay $120.00": that is a changed fact. */
export const stableLabel = (label: string): string => withoutAmounts(withoutClocks(plain(label)));

function factsOf(
  label: string,
  lines: string[],
  fields: ClaimFacts['fields'],
  outside: string[],
  ticking?: string[],
): ClaimFacts {
  const steady = (all: string[]): string[] =>
    [...new Set(all.map((line) => withoutTicking(plain(line), ticking)))].filter(Boolean);
  const hasAmount = (line: string): boolean => amountsIn(line).length > 0;
  const text = steady(lines);
  const own = steady([label, ...text]).filter(hasAmount);
  const around = steady(outside).filter(hasAmount);
  const totals = around.filter(namesTotal);
  const amounts = [...own, ...(own.length + totals.length > 0 ? totals : around).slice(0, 5)];
  const written = fields
    .filter(({ label, value }) => value.length < 200 && !namesSender(label))
    .map(({ value }) => value);
  const typedRecipients = recipientsIn(written.join('\n'));
  return {
    label: withoutTicking(plain(label), ticking),
    amounts: [...amounts.filter(namesTotal), ...amounts.filter((line) => !namesTotal(line))],
    recipients:
      typedRecipients.length > 0 ? typedRecipients : recipientsIn(text.filter((line) => !namesSender(line)).join('\n')),
    fields,
    text,
  };
}

export const digest = (value: unknown): string =>
  createHash('sha256').update(JSON.stringify(value)).digest('base64url');

export const sameIdentity = (one: Claim, other: Claim): boolean => digest(one.identity) === digest(other.identity);

/** Equal for addresses that differ only after their path. */
export const addressKey = (url: string): string => digest(url.replace(/[?#].*/, ''));

/** Equal for claims with one identity and the same facts, in whatever order the page shows them. */
export function claimKey({ identity, facts }: Claim): string {
  const fields = facts.fields.map(({ label, value }) => [withoutClocks(label), value]);
  return digest([identity, facts.label, facts.amounts.toSorted(), fields.toSorted(), facts.text.toSorted()]);
}

/** What a no or a yes to one action is remembered by. */
export function actionKey(action: Action): string {
  const claim = claimOf(action);
  const { opens, writes, downloads, inputTo } = action;
  // An autosave differs each time, and must not ask each time. A link that changes something is known by its address.
  const request = writes?.map(({ shape }) => shape);
  // A file that a page makes has a new address each time.
  const file = downloads && [URL.parse(downloads.url)?.origin, downloads.filename];
  const key = claim ? claimKey(claim) : digest([opens?.url, request, file, inputTo]);
  return action.consents ? digest([key, action.consents]) : key;
}

/** Whether all that differs between two views of a control is text that shows or hides under the pointer. */
export function differsOnlyByHover(before: Action, after: Action): boolean {
  const [was, now] = [claimOf(before), claimOf(after)];
  const source = before.control?.surroundings.source;
  if (!was || !now || source === undefined || source !== after.control?.surroundings.source) return false;
  const rest = ({ identity, facts }: Claim): string =>
    digest([
      { ...identity, identifiers: [] },
      { ...facts, text: [] },
    ]);
  return rest(was) === rest(now) && digest(before.consents ?? []) === digest(after.consents ?? []);
}
