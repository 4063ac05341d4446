import { setTimeout as sleep } from 'node:timers/promises';
import type { Deadline } from '../browser/deadline.ts';
import type { InspectedControl, Tab } from '../browser/types.ts';
import { isOptIn } from '../config/capabilities.ts';
import type { Control, ControlDetails } from '../contract/controls.ts';
import { Refusal } from '../contract/failure.ts';
import type { Action, PageFacts } from '../gate/action.ts';
import { mayPay } from '../gate/claim.ts';
import { asksAtRequest, reachOf } from '../gate/reach.ts';
import { siteOf } from '../gate/sites.ts';
import { searchUrl } from '../gate/typed-address.ts';
import type { Intent, Tool } from '../tools/tool.ts';
import type { Conversation } from './conversation.ts';
import type { ProfileRouter } from './profile-router.ts';

export interface ParsedCall {
  tool: Tool;
  input: Record<string, unknown>;
  intent: Intent;
}

/** All that the gate is told of a call: what it would do, and what its tool and the opt-ins add. */
export async function actionFor(
  { tool, input, intent }: ParsedCall,
  conversation: Conversation,
  deadline: Deadline,
): Promise<Action> {
  let action = await actionOf(intent, conversation, deadline);
  if (isOptIn(tool.capability) && ['changes_page', 'changes_local'].includes(tool.effect))
    action.changesDirectly = true;
  action = (await tool.amend?.(action, input, conversation, deadline)) ?? action;
  for (const hooks of conversation.hooks) action = (await hooks.amend?.(action, intent, deadline, tool)) ?? action;
  return action;
}

/** Turns what a call intends into what it would really do, from the live page. */
export async function actionOf(intent: Intent, conversation: Conversation, deadline: Deadline): Promise<Action> {
  const { profiles, config } = conversation;
  const opening = (url: string) => profiles.pageAt(url, profiles.profileFor(url));
  if (intent.kind === 'none' || intent.kind === 'delegate') return {};
  if (intent.kind === 'open') return { opens: await opening(intent.url) };
  if (intent.kind === 'search') return { opens: await opening(searchUrl(intent.query, config.search)) };

  const tab = conversation.currentTab();
  if (intent.kind === 'back') return { opens: await previousPage(tab, profiles, deadline) };
  if (!siteOf(tab.url())) throw new Refusal('no_page', 'The tab shows no web page. Use navigate or search first.');
  const page = await profiles.pageOf(tab, deadline);
  if (intent.kind === 'wait') return { page };
  if (intent.kind === 'look') return { page, readsFrame: intent.frame ? frameSite(intent.frame) : undefined };

  const types = 'text' in intent && intent.text !== undefined ? typing(intent.text, conversation) : undefined;
  if (intent.kind === 'answer') {
    if (!tab.dialog) throw new Refusal('bad_input', 'The page has no box open. Take a snapshot.');
    const { kind, message, url } = tab.dialog;
    const accepts = intent.accept && kind !== 'alert' ? message : undefined;
    return { page, inputTo: siteOf(url) ? url : page.url, accepts, types };
  }
  if (intent.ref === undefined) return { page, inputTo: page.url };

  const control = await inspectSteady(tab, intent.ref, intent, deadline);
  const triggers = triggersOf(intent, control);
  const subject = triggers.find(reachOf) ?? triggers[0] ?? control;
  const opens = await leadsTo(control, triggers, page, profiles);
  return { page, inputTo: control.frameUrl, control, subject, triggers, types, opens };
}

/** Before a question, the times around a control are watched for a second, to tell a countdown from a fact. */
async function inspectSteady(tab: Tab, ref: string, intent: Intent, deadline: Deadline): Promise<InspectedControl> {
  // An edit may go on to pick an option that pays.
  const skipsFigures = intent.kind !== 'edit';
  const control = await tab.inspect(ref, deadline, { skipsFigures });
  const { watchMs } = control.surroundings;
  const asksNow = triggersOf(intent, control)
    .map(reachOf)
    .some((reach) => reach && !asksAtRequest(reach));
  if (watchMs && asksNow) await deadline.pausedFor(sleep(watchMs));
  else if (!skipsFigures || ![control, ...triggersOf(intent, control)].some(mayPay)) return control;
  return tab.inspect(ref, deadline);
}

function triggersOf(intent: Intent, control: ControlDetails): Control[] {
  // A button named "Next" for screen readers can still show "Pay now".
  const shown = control.shows ? { ...control, label: control.shows } : undefined;
  const itself = [control, shown, control.activates].filter((trigger) => trigger !== undefined);
  if (intent.kind === 'move') return [];
  if (intent.kind !== 'key') return itself;
  if (intent.key === 'Tab' || intent.key === 'Escape') return [];
  // An arrow or a letter would pick an option that the gate has not seen.
  if (control.kind === 'select' && intent.key !== 'Enter')
    throw new Refusal('wrong_kind', 'Keys do not work in a dropdown. Use select.');
  return intent.key === 'Enter' && control.onEnter ? [control.onEnter, ...itself] : itself;
}

/** Judging where a link or a payment form leads now, and not only when its load is held, makes one question of two. */
async function leadsTo(
  control: InspectedControl,
  triggers: Control[],
  page: PageFacts,
  profiles: ProfileRouter,
): Promise<Action['opens']> {
  const link = triggers.find(({ url }) => url)?.url;
  const url = link ?? (triggers.some(reachOf) ? control.form?.action : undefined);
  if (!url || !siteOf(url) || control.frameUrl !== page.url) return undefined;
  if (URL.parse(url)?.origin === URL.parse(page.url)?.origin) return undefined;
  return profiles.destination(url, page.profile, !!link || control.form?.method.toUpperCase() !== 'POST');
}

function typing(text: string, conversation: Conversation): Action['types'] {
  return { text, handles: conversation.secrets.handlesIn(text), holdsModelKey: conversation.holdsModelKey(text) };
}

// History can be restored without a request, so it is judged here.
async function previousPage(tab: Tab, profiles: ProfileRouter, deadline: Deadline): Promise<Action['opens']> {
  const url = await tab.previousUrl(deadline);
  if (!url || !siteOf(url)) throw new Refusal('no_page', 'There is no earlier page in this tab. Use navigate.');
  return profiles.destination(url, tab.port.profile.ref, false);
}

function frameSite(named: string): string {
  const site = siteOf(named.includes('://') ? named : `https://${named.trim()}`);
  if (!site) throw new Refusal('bad_input', 'frame must be one of the sites listed under "frames not read".');
  return site;
}
