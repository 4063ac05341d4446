import fs from 'node:fs/promises';
import { dialog } from 'electron';
import { keepSignIn } from '../../agent/run/sign-in.ts';
import { transcript } from '../../agent/run/transcript.ts';
import { tourModel, tourTask } from '../../agent/tour/script.ts';
import type { Ipc } from '../ipc.ts';
import type { Agent } from './agent.ts';

/** Serves the window's calls about the model, conversations, runs and permissions. */
export function serveAgent(ipc: Ipc, agent: Agent): void {
  const { host, models, person, engine } = agent;
  const { conversations, preferences } = host.store;

  ipc.serve({
    'model.state': () => models.state(),
    'model.connect': (typed) => models.connect(typed).then(() => models.state()),
    'model.choose': ({ model }) => {
      preferences.setModel(model);
      return models.state();
    },
    'model.forget': () => {
      models.forgetKey();
      return models.state();
    },

    'chat.chips': ({ text }) => host.chips(text),
    'chat.send': ({ tab: id, ...task }) => {
      const tab = id === undefined ? undefined : engine.tab(id);
      if (id !== undefined && !tab) throw new Error('The attached tab has been closed. Send the message again.');
      return host.start({ ...task, tab }, models.open(), agent.crew()).run.summary;
    },
    'chat.tour': async () => {
      const task = { message: { text: tourTask }, url: await agent.practiceShop() };
      return host.start(task, tourModel, agent.crew()).run.summary;
    },
    'chat.list': ({ query }) => conversations.list(query),
    'chat.events': ({ conversation }) => conversations.events(conversation),
    'chat.watch': ({ conversation }) => person.watch(conversation),
    'chat.export': async ({ conversation }) => {
      const filters = [{ name: 'Text', extensions: ['txt'] }];
      const { filePath } = await dialog.showSaveDialog(agent.window, {
        defaultPath: `belay-${conversation}.txt`,
        filters,
      });
      if (filePath) await fs.writeFile(filePath, transcript(conversations.events(conversation)));
    },
    'chat.delete': ({ conversation }) => host.delete(conversation).then(() => agent.pushRuns()),

    'run.open': () => agent.pushRuns(),
    'run.stop': ({ run }) => host.stop(run),
    'run.resume': ({ run }) => {
      if (person.resumes.give(run, true)) return;
      const { model, state } = host.resumable(run);
      host.resume(run, undefined, models.open(model), agent.crew(state.engine));
    },
    'run.review': ({ run }) => person.reviews.give(run, true),
    'run.reply': ({ run, message }) => {
      if (!person.replies.give(run, message)) throw new Error('That question is no longer open.');
    },
    'run.keepSignIn': ({ run, profile }) => {
      const conversation = host.live(run)?.conversation;
      if (!conversation) throw new Error('The task has ended, and its sign-in with it.');
      return keepSignIn(conversation, profile);
    },

    'profiles.list': () => preferences.profiles(),
    'permissions.list': () => preferences.permissions(),
    'permissions.revoke': (permission) => preferences.revoke(permission),
  });
}
