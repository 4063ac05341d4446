import fs from 'node:fs/promises';
import { dialog } from 'electron';
import type { TabPort } from '../../agent/browser/port.ts';
import type { chatCalls, Mention } from '../../agent/contract/calls/chat.ts';
import { siteOf } from '../../agent/gate/sites.ts';
import { modelToResume } from '../../agent/routines/preparation.ts';
import { keepSignIn } from '../../agent/run/keep-sign-in.ts';
import { steer } from '../../agent/run/steering.ts';
import { transcript } from '../../agent/run/transcript.ts';
import { faultIn } from '../../agent/secrets/details.ts';
import { readAbout, writeAbout } from '../../agent/store/about.ts';
import type { Store } from '../../agent/store/store.ts';
import { tourModel, tourTask } from '../../agent/tour/script.ts';
import type { Agent } from '../agent/agent.ts';
import { PickedFiles } from '../agent/picked-files.ts';
import type { HeldSelection } from '../agent/selection.ts';
import type { Tabs } from '../tabs/tabs.ts';
import type { HandlersFor, Ipc } from '../window/ipc.ts';
import { windows } from '../window/windows.ts';

export function chatHandlers(
  agent: Agent,
  store: Store,
  tabs: Tabs,
  heldSelection: HeldSelection,
  ipc: Ipc,
): HandlersFor<typeof chatCalls> {
  const { host, models, engine, person, attention, followUps } = agent;
  const { conversations } = store;
  const picked = new PickedFiles();

  // A page that moves on by itself must not bring a site into scope that the chip never showed.
  function portOf({ tab, site }: Mention): TabPort {
    const port = engine.tab(tab);
    if (port && siteOf(port.url()) === site) return port;
    throw new Error(
      `The tab with ${site} has been closed or has left that site. Remove it, and send the message again.`,
    );
  }

  return {
    'chat.chips': ({ text }) => host.chips(text),
    'chat.send': async ({ tab: id, mentions = [], selection: held, files: ids = [], withoutDetails, ...task }) => {
      attention.engage();
      const mayBeAsleep = [...mentions.map(({ tab }) => tab), ...(id && id !== tabs.active?.id ? [id] : [])];
      await Promise.all(mayBeAsleep.map((id) => tabs.get(id)?.navigation.restored));
      if (task.earlier === 'keep' && task.conversation) {
        const { profile, isWholeProfile } = followUps.of(task.conversation);
        // With no profile to keep, or one that has been deleted, it starts as a first message does.
        if (profile === undefined) task.earlier = undefined;
        if (isWholeProfile) task.profile = profile;
      }
      const tab = id === undefined ? undefined : engine.tab(id);
      if (id !== undefined && !tab) throw new Error('The attached tab has been closed. Send the message again.');
      const selection = held === undefined ? undefined : heldSelection.get(held);
      const about = withoutDetails ? 'instructions' : 'all';
      const mentioned = mentions.map(portOf);
      const files = ids.map((id) => picked.get(id));
      const { run } = host.start({ ...task, tab, mentioned, selection, files, about }, models.open(), agent.services());
      picked.forget(ids);
      return run.summary;
    },
    'chat.pickFiles': ({ kept }) => picked.pick(kept),
    'chat.tour': async () => {
      attention.engage();
      const task = { message: { text: tourTask }, url: await agent.practiceShop() };
      return host.start(task, tourModel, agent.services()).run.summary;
    },
    'chat.list': ({ query }) => conversations.list(query),
    'chat.events': ({ conversation }) => conversations.events(conversation),
    'chat.watch': ({ conversation }, ui) => attention.watch(conversation, ui),
    'chat.presence': ({ panelShowsChat, cursorIsInMessage }, ui) => {
      attention.panelOf(ui).showsChat = panelShowsChat;
      tabs.typing.inMessage[cursorIsInMessage ? 'add' : 'delete'](ui);
    },
    'chat.followUp': ({ conversation }) => followUps.of(conversation),
    'chat.export': async ({ conversation }) => {
      const options = { defaultPath: `belay-${conversation}.txt`, filters: [{ name: 'Text', extensions: ['txt'] }] };
      const { filePath } = await dialog.showSaveDialog(windows.front, options);
      if (filePath) await fs.writeFile(filePath, transcript(conversations.events(conversation)));
    },
    'chat.delete': async ({ conversation }) => {
      await host.delete(conversation);
      followUps.forget(conversation);
      return agent.pushRuns();
    },

    'run.open': () => agent.pushRuns(),
    'run.stop': ({ run }) => host.stop(run),
    'run.resume': ({ run }) => {
      attention.engage();
      if (person.resumes.give(run, true)) return;
      const saved = host.resumable(run);
      const model = modelToResume(saved, (id) => models.open(id));
      host.resume(run, undefined, model, agent.services(saved.state.engine));
    },
    'run.review': ({ run }) => {
      person.turnTo(run);
      person.reviews.give(run, true);
    },
    'run.reply': ({ run, message }) => {
      attention.engage();
      if (!person.replies.give(run, message)) throw new Error('That question is no longer open.');
    },
    'run.keepSignIn': ({ run, profile }) => {
      const conversation = host.live(run)?.conversation;
      if (!conversation) throw new Error('The task has ended, and its sign-in with it.');
      return keepSignIn(conversation, profile);
    },
    'run.steer': ({ run: id, message }) => {
      const run = host.live(id);
      // As a follow-up it would be given the tab in front, which the message box did not show.
      if (!run || run.ending) throw new Error('The task has just ended. Send this again as a follow-up.');
      steer(run, message, host.chips(message.text, message.marked).sites);
      person.turnTo(id);
    },

    'about.read': () => readAbout(store),
    'about.write': (about) => {
      const fault = faultIn(about);
      if (fault) throw new Error(fault);
      writeAbout(store, about);
      ipc.push({ type: 'about' });
    },
  };
}
