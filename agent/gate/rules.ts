import type { Failure } from '../contract/failure.ts';
import { isTemporary } from '../contract/profiles.ts';
import type { Action, AskReason, GateContext } from './action.ts';
import { judgeHandle } from './handles.ts';
import { matchesOrigin } from './origins.ts';
import { openWeb, permits, toOpen, toSignIn } from './permissions.ts';
import { reachOf } from './reach.ts';
import { hostOf, isPrivateAddress, scopeNameOf, serverOf, siteOf } from './sites.ts';

/** What a rule has against an action: reasons to ask, or to refuse. No rule can allow what another objects to. */
export type Rule = (action: Action, context: GateContext) => (AskReason | Failure)[];

const present = <T>(...values: (T | undefined)[]): T[] => values.filter((value) => value !== undefined);

export const isPrivate = (url: string, { privateHosts }: GateContext): boolean =>
  isPrivateAddress(url) || privateHosts.has(hostOf(url));

/** Whether the address is in scope by its own name, and not just as a part of the open web. */
export function isNamed(url: string, { grants, marks, allowed, searchServer }: GateContext): boolean {
  const name = scopeNameOf(url);
  if ([name, `${siteOf(url)}:*`].some((granted) => permits(grants, toOpen(granted)))) return true;
  return matchesOrigin(url, allowed) || (serverOf(url) === searchServer && marks.length === 0);
}

export const inScope = (url: string, context: GateContext): boolean =>
  isNamed(url, context) || (permits(context.grants, openWeb) && !isPrivate(url, context));

/** `file:///etc/passwd`, `javascript:` and Belay's own pages are never opened, read or acted on. */
const webOnly: Rule = ({ page, opens }) =>
  present(page?.url, opens?.url)
    .filter((url) => siteOf(url) === '')
    .map(() => ({ code: 'blocked_origin', message: 'Only http and https pages are open to you.' }));

/** The block list wins over everything, and never asks. */
const blockList: Rule = ({ page, inputTo, opens, downloads }, { blocked }) =>
  present(page?.url, inputTo, opens?.url, downloads?.url)
    .filter((url) => matchesOrigin(url, blocked))
    .map((url) => ({ code: 'blocked_origin', message: `${hostOf(url)} is on the block list. Go on without it.` }));

/** A link to a site that nobody named asks. So does the page that a handoff happened to end on. */
const scope: Rule = ({ page, opens }, context) =>
  present(page?.url, opens?.url)
    .filter((url) => context.hooks.includes('navigate_off_allowlist') && !inScope(url, context))
    .map((url) => ({ kind: 'scope', site: scopeNameOf(url), isPrivate: isPrivate(url, context) }));

/** After reading signed-in mail, even a click on another host asks: a hostile page could read data from which buttons are clicked. */
const carrying: Rule = ({ page, inputTo, opens }, { grants, marks }) =>
  present(opens, page && inputTo ? { ...page, url: inputTo } : undefined).flatMap(({ url, profile }) => {
    const to = hostOf(url);
    const onOpenWeb = isTemporary(profile) && !isPrivateAddress(url);
    return marks
      .filter((from) => from !== to && !permits(grants, { kind: 'carry', from, to }))
      .filter((from) => !(onOpenWeb && permits(grants, { kind: 'carry-to-web', from })))
      .map((from): AskReason => ({ kind: 'carry', from, to }));
  });

/** A form that posts to another site, a step back to one, or a handoff that ends there, uses the person's cookies. */
const signIns: Rule = ({ page, opens }, { grants }) =>
  present(page, opens)
    .filter(({ staysInProfile }) => staysInProfile)
    .filter(({ url, profile }) => !permits(grants, toSignIn(siteOf(url), profile)))
    .map(({ url }) => ({ kind: 'sign-in', site: siteOf(url) }));

/** In a signed-in profile, a hostile page could frame the person's mail for the agent to read. */
const frames: Rule = ({ readsFrame: site }, { grants }) =>
  site === undefined || permits(grants, { kind: 'frame', site }) ? [] : [{ kind: 'frame', site }];

const secrets: Rule = (action, context) => {
  if (action.types?.holdsModelKey) return [{ code: 'credential_field', message: "The model's key is never typed." }];
  if (action.control?.writeOnly && !action.types?.handles.some(({ kind }) => kind === 'vault'))
    return [
      { code: 'credential_field', message: 'That field is write-only: fill it with a handle from list_secrets.' },
    ];
  return action.types?.handles.flatMap((handle) => judgeHandle(handle, action, context)) ?? [];
};

/** "Place order", "Send" and a sign-in form's button ask. "Add to basket" does not. */
const reach: Rule = ({ triggers = [], downloads, inputTo }, { hooks, grants }) =>
  present(...triggers.map(reachOf), downloads && ('download' as const)).flatMap((reach): (AskReason | Failure)[] => {
    if (reach === 'download' && !hooks.includes('file_download')) return [];
    // A file that a page makes has that page's origin. The file is judged again when it comes, by its own address.
    const source = siteOf(URL.parse(downloads?.url ?? inputTo ?? '')?.origin ?? '');
    if (reach === 'download' && permits(grants, { kind: 'download', site: source })) return [];
    if (reach === 'upload' && triggers.some(({ kind }) => kind === 'file'))
      return [
        {
          code: 'capability_off',
          message:
            'Choosing a file needs the file-io capability or an attached file. Use upload_file or upload_attachment if you have one, or hand over with stop.',
        },
      ];
    return [{ kind: 'reach', reach }];
  });

const confirmBoxes: Rule = ({ accepts }) => (accepts === undefined ? [] : [{ kind: 'confirm' }]);

/** Catches what labels miss: "Archive" says nothing, but its POST does. */
const writing: Rule = ({ page, writes = [], triggers = [] }, { grants }) =>
  // A label that asks says it better.
  (triggers.some(reachOf) ? [] : writes).flatMap(({ url, shape, danger }): AskReason[] => {
    const host = hostOf(page?.url ?? url);
    const isOnSite = siteOf(url) === siteOf(page?.url ?? url);
    const isAllowed =
      permits(grants, { kind: 'send', shape }) ||
      (isOnSite && permits(grants, { kind: 'write', host })) ||
      (isOnSite && danger !== 'destroys' && permits(grants, { kind: 'change', host }));
    return isAllowed ? [] : [{ kind: 'write', host, shape }];
  });

const consenting: Rule = ({ consents = [] }, { hooks }) =>
  consents
    .filter(({ hook, silent }) => !silent && (!hook || hooks.includes(hook)))
    .map((consent) => ({ kind: 'consent', consent }));

const raising: Rule = ({ raised }) => (raised ? [{ kind: 'raised' }] : []);

/** Whatever the person has allowed, and whichever hooks are off. Being asked to use their own Chrome is no change. */
const lookingOnly: Rule = (action, { lookOnly }) => {
  const { triggers = [], consents = [], writes, downloads, accepts, raised, changesDirectly } = action;
  if (!lookOnly) return [];
  const changes =
    present<unknown>(writes, downloads, accepts, raised, changesDirectly).length > 0 ||
    triggers.some(reachOf) ||
    consents.some(({ hook }) => hook !== 'byob_action');
  const message =
    'This task is look-only, so nothing may be changed. Do not look for a way round. Go on reading, or tell the person what is left to do.';
  return changes ? [{ code: 'look_only', message }] : [];
};

/** To add a rule, write it above and list it here. The first refusal is the one that the model is told. */
export const gateRules = {
  webOnly,
  blockList,
  secrets,
  lookingOnly,
  reach,
  confirmBoxes,
  writing,
  scope,
  carrying,
  signIns,
  frames,
  consenting,
  raising,
} satisfies Record<string, Rule>;
