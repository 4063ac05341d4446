import { withTimeout } from '../../agent/base/timeout.ts';
import type { Tab } from './tab.ts';
import type { Tabs } from './tabs.ts';

/** A page that hangs cannot keep Belay open. */
const answerMs = 2000;

/**
 * Electron fires beforeunload only by closing a page that does not object, and those tabs would be gone when the
 * person stays for another. So the event is dispatched by script. As in Chromium, only a page that was used can object.
 */
const objects = `(() => {
  const event = document.createEvent('BeforeUnloadEvent');
  event.initEvent('beforeunload', false, true);
  const isCancelled = !dispatchEvent(event) || event.returnValue !== '';
  return isCancelled && navigator.userActivation.hasBeenActive;
})()`;

async function hasUnsavedChanges(tab: Tab): Promise<boolean> {
  if (tab.closed || !tab.hasPage || tab.contents.isCrashed()) return false;
  // A page is frozen while its own dialog is open.
  if (!tab.guard) tab.dialogs.dismiss();
  const frames = tab.contents.mainFrame.framesInSubtree.filter((frame) => !frame.isDestroyed());
  const answers = await Promise.all(frames.map((frame) => withTimeout(frame.executeJavaScript(objects), answerMs)));
  return answers.includes(true);
}

/** Shows each page that has unsaved changes, and asks whether to leave it. It closes no tab. */
export async function askToLeaveAll(tabs: Tabs, leaving = tabs.awake): Promise<boolean> {
  const asked = leaving.map((tab) => ({ tab, objection: hasUnsavedChanges(tab).catch(() => false) }));
  for (const { tab, objection } of asked) {
    if (!(await objection) || tab.closed) continue;
    tabs.show(tab);
    if (!(await tab.dialogs.confirmLeaving())) return false;
  }
  return true;
}
