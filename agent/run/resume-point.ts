// Keeps a run's resume point up to date: the page, what was entered there, and what the fresh profile holds.
import { withTimeout } from '../base/timeout.ts';
import { Deadline } from '../browser/deadline.ts';
import type { Tab } from '../browser/types.ts';
import { sameProfile } from '../contract/profiles.ts';
import { storageRoom } from '../contract/storage-room.ts';
import type { Action } from '../gate/action.ts';
import { addressKey, sameIdentity } from '../gate/claim.ts';
import { siteOf } from '../gate/sites.ts';
import type { ReplayableCall, ResumePoint } from '../store/run-state.ts';
import type { Intent } from '../tools/tool.ts';
import type { Run } from './run.ts';

const mostOrigins = 8;

export const onSameControl = ({ claim }: ReplayableCall, other: ReplayableCall): boolean =>
  !!claim && !!other.claim && sameIdentity(claim, other.claim);

/** A click on a checkbox or radio button is an edit too, and is kept as the state that it led to. */
function asEdit(call: ReplayableCall, { kind }: Intent, { control }: Action): ReplayableCall | undefined {
  if (kind === 'edit') return call;
  if (kind !== 'activate' || !control || !['checkbox', 'radio', 'switch'].includes(control.kind)) return undefined;
  return {
    ...call,
    name: 'check',
    input: { ref: call.input.ref, checked: control.kind === 'radio' || !control.selected },
  };
}

/** Only an edit that needed no yes of its own is made again on a reopened page. */
export function noteInput({ resumePoint, state }: Run, call: ReplayableCall, intent: Intent, action: Action): void {
  const edit = state.inFlight ? undefined : asEdit(call, intent, action);
  // An edit of one piece builds on those before it.
  const isKept = (other: ReplayableCall): boolean => 'replace' in call.input || !onSameControl(other, edit ?? call);
  if (edit) resumePoint.edits = [...(resumePoint.edits ?? []).filter(isKept), edit];
  else if (call.claim) notePageAltered(resumePoint);
}

export function notePageAltered({ page }: ResumePoint): void {
  if (page) page.altered = true;
}

export async function updateResumePoint(run: Run, room = storageRoom.brief): Promise<void> {
  const { resumePoint, conversation, isMcpRun } = run;
  const tab = conversation.browser.current;
  const fresh = conversation.profiles.rememberFresh();
  if (!tab || isMcpRun) return;
  if (siteOf(tab.url())) await notePage(run, tab, room);
  resumePoint.cookies = (fresh && (await withTimeout(fresh.cookies()))) ?? resumePoint.cookies;
}

async function notePage({ resumePoint, state, conversation }: Run, tab: Tab, room: number): Promise<void> {
  const profile = tab.port.profile.ref;
  const isOwn = profile.kind === 'fresh' && sameProfile(profile, conversation.profiles.fresh);
  const look = (room: number) => withTimeout(tab.memory(new Deadline(conversation.config.actionMs), room));
  let memory = await look(storageRoom.brief);
  if (isOwn && memory?.storage.isPartial && room > storageRoom.brief) {
    const full = await look(room);
    if (full?.storage.databases) memory = full;
  }
  const { loadedAt, storage } = memory ?? {};
  const url = tab.url();
  if (storage && isOwn) {
    const others = resumePoint.storage?.filter(({ origin }) => origin !== storage.origin) ?? [];
    const earlier = resumePoint.storage?.find(({ origin }) => origin === storage.origin);
    storage.databases ??= earlier?.databases;
    storage.isPartial ??= earlier?.isPartial;
    const holding = [...others, storage].filter(
      ({ local, session, databases = [], isPartial }) =>
        isPartial || local.length + session.length + databases.length > 0,
    );
    resumePoint.storage = holding.slice(-mostOrigins);
  }

  const { page } = resumePoint;
  if (url === page?.url && (loadedAt === undefined || loadedAt === page.loadedAt)) return;
  if (url !== page?.url && addressKey(url) === state.inFlight?.address) resumePoint.spent = url;
  if (url !== resumePoint.spent) resumePoint.page = { url, profile, loadedAt };
  resumePoint.edits = [];
}
