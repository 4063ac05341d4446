import { withTimeout } from '../base/timeout.ts';
import { Deadline } from '../browser/deadline.ts';
import type { ControlDetails } from '../contract/controls.ts';
import type { ProfileRef } from '../contract/profiles.ts';
import type { Action } from '../gate/action.ts';
import { hostOf, siteOf } from '../gate/sites.ts';
import type { ControlLocator, RoutineStep } from '../store/routine-state.ts';
import type { ReplayableCall } from '../store/run-state.ts';
import type { Plugin, PluginContext, RunHandle } from '../tools/plugin.ts';
import { perConversation } from '../tools/plugin.ts';
import { mostRefs } from '../tools/snapshot-text.ts';
import { neighboursOf } from './locate.ts';
import { normalLabel, strategiesThatIdentify, strategiesThatKeep } from './matching.ts';
import { keyOf } from './turns.ts';

/** Reading the rows of more controls than this would take much of every step. */
const mostCompared = 1000;

async function locatorOf(
  ref: unknown,
  control: ControlDetails,
  frameUrl: string,
  controlCount: number,
  conversation: PluginContext,
): Promise<ControlLocator> {
  const { secrets, config } = conversation;
  const { kind, label, row, surroundings } = control;
  const texts = { label: secrets.mask(label), row: row && secrets.mask(row) };
  const locator = { kind, ...texts, host: hostOf(frameUrl), inDialog: surroundings.inDialog };
  if (!row && normalLabel(label) === label.toLowerCase()) return locator;
  const [tab, deadline] = [conversation.currentTab(), new Deadline(config.actionMs)];
  const byAllRows = async () => {
    const neighbours = await neighboursOf(ref, locator, tab, secrets, deadline);
    return neighbours && strategiesThatIdentify(texts, neighbours);
  };
  const listedAlike = async () =>
    (await tab.look({ limit: mostRefs, isBrief: true }, deadline)).controls.filter(
      (other) => other.ref !== ref && other.label === label,
    );
  const byUniqueWords = async () =>
    strategiesThatKeep(await tab.uniqueWordsInRow(String(ref), deadline), texts, listedAlike);
  const toldBy = await withTimeout(controlCount > mostCompared ? byUniqueWords() : byAllRows());
  return { ...locator, toldBy: toldBy ?? [] };
}

/** What it takes to make a call again. Nothing for a look. A form with a password is the person's to fill. */
async function stepOf(
  { name, input: { ref, to, ...input } }: ReplayableCall,
  { page, opens, inputTo, control }: Action,
  controlCount: number,
  conversation: PluginContext,
  deadline: Deadline,
): Promise<RoutineStep | undefined> {
  if (inputTo === undefined && !opens) return undefined;
  if (control?.surroundings.credentials.includes('password'))
    return { name, input: {}, urls: page ? [page.url] : [], withheld: true };
  const onto = typeof to === 'string' ? await conversation.currentTab().inspect(to, deadline) : undefined;
  const isNavigation = !page && name === 'navigate';
  return {
    name,
    input: isNavigation ? { ...input, url: opens?.url } : input,
    control: control && (await deadline.pausedFor(locatorOf(ref, control, inputTo ?? '', controlCount, conversation))),
    onto: onto && (await deadline.pausedFor(locatorOf(to, onto, onto.frameUrl, controlCount, conversation))),
    urls: [page?.url, opens?.url].filter((url) => url !== undefined),
    profile: keyOf((page ?? opens)?.profile),
  };
}

/** A step that was made must not be reported as failed, so a store that refuses it ends the run instead. */
function record({ run, store }: PluginContext, step: RoutineStep): void {
  try {
    if (run) store.routines.addStep(run.id, step);
  } catch (error) {
    run?.report(error);
  }
}

/** The page that a run begins on is its first step. `implied`: it was open already. */
export function recordStart({ conversation }: RunHandle, url: string, profile: ProfileRef, implied: boolean): void {
  if (siteOf(url))
    record(conversation, { name: 'navigate', input: { url }, urls: [url], profile: keyOf(profile), implied });
}

/** Keeps every run's steps, so that the person can save it as a routine afterwards. */
export const routineRecorder: Plugin = {
  join: perConversation((conversation) => ({
    recorder: {
      describe: (call, action, controlCount, deadline) => stepOf(call, action, controlCount, conversation, deadline),
      record: (step) => record(conversation, step),
      recordPage(name) {
        const tab = conversation.browser.current;
        if (tab && siteOf(tab.url()))
          record(conversation, { name, input: {}, urls: [tab.url()], profile: keyOf(tab.port.profile.ref) });
      },
    },
  })),
};
