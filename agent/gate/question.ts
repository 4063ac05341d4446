// Code words every question. A page's or the model's text appears only as a quoted value.

import { clip, plain, quote } from '../base/text.ts';
import { fileMark } from '../contract/files.ts';
import type { SecretKind } from '../contract/messages.ts';
import { isPrivateProfile, isTemporary, type ProfileRef } from '../contract/profiles.ts';
import type { Approval } from '../contract/questions.ts';
import type { Action, AskReason, PageFacts, PluginQuestion } from './action.ts';
import type { Claim } from './claim.ts';
import { factLines } from './fact-lines.ts';
import type { ActionReach } from './reach.ts';
import { hostOf, isPrivateAddress, siteOf } from './sites.ts';
import { changeLines, requestLines } from './write-lines.ts';

export interface QuestionFacts {
  action: Action;
  needs: AskReason[];
  claim?: Claim;
  /** The claim as it stood when the person was last asked. */
  before?: Claim;
  /** The person has already allowed this very claim in this run. */
  repeats?: boolean;
  /** The profile that the person gave to the conversation. */
  givenProfile?: ProfileRef;
}

const consequences: Record<ActionReach, string> = {
  pay: 'This pays or places an order.',
  send: 'This sends something in your name.',
  post: 'This publishes something.',
  delete: 'This deletes or cancels something.',
  share: 'This shares something with others.',
  grant: 'This gives someone access.',
  credentials: 'This submits a form with a password or payment details.',
  upload: 'This uploads a file.',
  download: 'This saves a file to your computer.',
};

export function wordQuestion(asking: QuestionFacts): Omit<Approval, 'id'> {
  const { action, needs, claim, before, repeats } = asking;
  const place = needs.some(restsOnFacts) ? (action.page ?? action.opens) : (action.opens ?? action.page);
  const line = (label: string, value: string | false | undefined): Approval['lines'] =>
    value ? [{ label, value }] : [];
  const facts = claim && needs.some(restsOnFacts) ? factLines(claim.facts, before?.facts) : [];
  const openedRow = action.openedBy?.surroundings.within === 'row' && action.openedBy.surroundings.lines.join(' ');
  const showsAddress = !action.writes || !needs.every(restsOnFacts);
  return {
    kind: 'approval',
    title: titleOf(asking),
    lines: [
      ...line('What', [...new Set(needs.map((need) => reasonFor(need, action)))].join(' ')),
      ...line('Careful', repeats && 'You have already allowed this once in this task.'),
      ...line('Text', action.types && quote(typedText(action.types), 300)),
      ...consentsIn(asking).flatMap(({ lines }) => lines),
      // A request says more than the page around its control, of which only what has changed is worth showing.
      ...(action.writes ? [...changeLines(action), ...facts.filter(({ was }) => was !== undefined)] : facts),
      ...line('In the row', !action.writes && openedRow && quote(openedRow, 200)),
      ...line('Page', action.title && quote(action.title, 120)),
      ...line('Where', place && whereOf(place === action.page ? action.inputTo : undefined, place)),
      ...line('As', place && whoOf(place)),
      ...line('Address', action.opens && showsAddress && quote(action.opens.url, 200)),
      ...requestLines(action),
    ],
    modelSays: action.raised && quote(action.raised, 200),
    choices: [{ choice: 'once', label: '&Allow once' }, ...widerChoices(asking)],
  };
}

/** Whether a yes to this reason is a yes to one action, rather than a permission that lasts. */
export const restsOnFacts = (need: AskReason): boolean => need.kind === 'consent' || asksOfEffect(need);

/** Whether it asks about what the action does on the site. A consent asks only what its own words say. */
export const asksOfEffect = ({ kind }: AskReason): boolean => ['reach', 'confirm', 'write', 'raised'].includes(kind);

/** Whether a yes to these reasons is also one to the writes that the action sets off. */
export function coversWrites(needs: AskReason[]): boolean {
  const consents = needs.flatMap((need) => (need.kind === 'consent' ? need.consent : []));
  return consents.length === 0 || consents.some((consent) => consent.coversWrites) || needs.some(asksOfEffect);
}

const consentsIn = ({ action, needs }: QuestionFacts): PluginQuestion[] => [
  ...needs.flatMap((need) => (need.kind === 'consent' ? need.consent : [])),
  ...(action.consents ?? []).filter(({ silent }) => silent),
];

function titleOf({ action, needs }: QuestionFacts): string {
  const { page, subject, opens, types, accepts, writes, downloads, readsFrame } = action;
  const host = hostOf(action.inputTo ?? page?.url ?? '');
  const name = subject?.label ? quote(subject.label, 60) : undefined;
  const own = consentsIn({ action, needs }).find(({ title }) => title)?.title;
  if (own) return own;
  if (downloads) return `Download ${quote(downloads.filename, 60)} from ${hostOf(downloads.url) || host}?`;
  if (writes && name && action.triggers) return `Press ${name} on ${host}?`;
  if (writes && page?.signedIn === false) return `Send what was typed to ${hostOf(writes[0]?.url ?? '')}?`;
  const opener = action.openedBy?.label ? `${quote(action.openedBy.label, 40)}, then ` : '';
  if (writes) return `Let ${host} make a change${name ? ` for ${opener}${name}` : ''}?`;
  if (accepts !== undefined) return `Answer OK to a question from ${host}?`;
  if (readsFrame) return `Read the frame from ${readsFrame} on ${host}?`;
  if (opens && !(subject && needs.some(restsOnFacts))) return `Open ${hostOf(opens.url)}?`;
  if (types) return `Enter text in ${name ?? 'a field'} on ${host}?`;
  if (action.triggers?.length) return name ? `Press ${name} on ${host}?` : `Submit a form on ${host}?`;
  if (!page) return 'Let the agent go on?';
  return `${action.inputTo ? 'Use' : 'Read'} the page on ${host}?`;
}

const contactNames: Partial<Record<SecretKind | 'vault', string>> = {
  email: 'e-mail address',
  phone: 'phone number',
  address: 'postal address',
  detail: 'personal detail',
};

function reasonFor(need: AskReason, { types, page, writes }: Action): string {
  switch (need.kind) {
    case 'scope':
      return `You did not name ${need.site} for this task${need.isPrivate ? ', and it is on your own computer or network' : ''}.`;
    case 'carry':
      if (need.from === fileMark) return `What the agent read in your files could reach ${need.to}.`;
      return `What the agent read while signed in to ${need.from} could reach ${need.to}.`;
    case 'sign-in':
      return `This goes to ${need.site} with your sign-ins.`;
    case 'frame':
      return `The agent would see what ${need.site} shows you while you are signed in.`;
    case 'handle': {
      const kind = types?.handles.find(({ handle }) => handle === need.handle)?.kind;
      return `This gives your ${(kind && contactNames[kind]) ?? 'details'} to ${need.site}.`;
    }
    case 'reach':
      return consequences[need.reach];
    case 'confirm':
      return 'The page wants a confirmation.';
    case 'write':
      if (page?.signedIn === false) return 'This sends what the agent typed.';
      if (writes?.some(({ danger }) => danger === 'destroys'))
        return 'The page is about to delete or remove something.';
      return 'The page is about to change something there, in your name.';
    case 'consent':
      return need.consent.reason;
    case 'raised':
      return 'The model asked for your approval.';
  }
}

function whereOf(inputTo: string | undefined, { url }: PageFacts): string {
  const [host, frame] = [hostOf(url), hostOf(inputTo ?? url)];
  return frame === host ? host : `${frame}, in a frame on ${host}`;
}

function whoOf({ profile, signedIn }: PageFacts): string {
  if (profile.kind === 'named') return `You, in your ${clip(plain(profile.name), 40)} profile`;
  if (signedIn && isPrivateProfile(profile)) return 'You, in a private window';
  return signedIn ? 'You, with any sign-in that you made for this task' : 'A visitor, signed out';
}

function typedText({ text, handles }: NonNullable<Action['types']>): string {
  return handles.reduce((shown, { handle, value }) => shown.replaceAll(handle, () => value ?? handle), text);
}

function widerChoices({
  action: { opens, writes = [], page },
  needs,
  givenProfile,
}: QuestionFacts): Approval['choices'] {
  const has = (kind: AskReason['kind']): boolean => needs.some((need) => need.kind === kind);
  if (
    has('write') &&
    needs.every(({ kind }) => kind === 'write') &&
    !writes.some(({ danger }) => danger === 'destroys')
  ) {
    const mayRead = page?.signedIn && !writes.some(({ danger }) => danger);
    return [
      { choice: 'task', label: 'Allow these for this &task' },
      { choice: 'always', label: 'A&lways allow these' },
      ...(mayRead ? [{ choice: 'reads' as const, label: 'It only &reads' }] : []),
    ];
  }
  // A wide permission is never offered beside a payment, where a hurried yes would grant both.
  if (needs.some(restsOnFacts)) return [];
  const offers: [unknown, Approval['choices'][number]][] = [
    [has('scope'), { choice: 'always', label: 'A&lways this site' }],
    [
      opens && siteOf(opens.url) && !isPrivateAddress(opens.url) && isTemporary(opens.profile),
      { choice: 'open_web', label: 'Open &web, signed out' },
    ],
    [givenProfile && opens && isTemporary(opens.profile), { choice: 'signed_in', label: 'With my &sign-ins' }],
    [has('carry'), { choice: 'new_conversation', label: 'In a new &conversation' }],
  ];
  return offers.filter(([offered]) => offered).map(([, choice]) => choice);
}
