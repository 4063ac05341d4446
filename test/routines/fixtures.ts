import { readConfig } from '../../agent/config/environment.ts';
import { nobody } from '../../agent/contract/person.ts';
import { modelAt } from '../../agent/model/choose.ts';
import { draftOf } from '../../agent/routines/draft.ts';
import { keepRoutine, viewOf, withChoices } from '../../agent/routines/library.ts';
import { test as base } from '../support/belay.ts';
import { script } from '../support/script.ts';
import { openArchive } from './archive.ts';

export const test = base.extend({
  archive: ({ site }, use) => use(openArchive(site)),
  async routines({ belay, engine, model }, use) {
    const runs = [];
    async function follow(start, { person = nobody, env = {}, steps = undefined } = {}) {
      if (steps) model.play(script(...steps));
      const spare = steps && modelAt({ key: model.key, endpoint: model.url, id: 'spare' });
      const events = [];
      const config = readConfig({ BELAY_HOME: belay.home, BELAY_ACTION_TIMEOUT_MS: '15000', ...env });
      const { run, ended } = start(spare, { config, engine, person, watch: (event) => events.push(event) });
      runs.push(run);
      const ending = await ended;
      const questions = events.filter(({ type }) => type === 'question').map(({ text }) => text);
      return { ...ending, id: run.id, events, questions };
    }
    const closeTabs = () =>
      Promise.all(
        runs.splice(0).flatMap(({ conversation }) => conversation.browser.tabs.map(({ port }) => port.close())),
      );
    await use({
      save({ id }, choices = {}) {
        const { store } = belay.host;
        const routine = withChoices(draftOf(store, id), {
          name: 'it',
          parameters: [],
          rows: {},
          allowed: [],
          ...choices,
        });
        keepRoutine(store, routine);
        return viewOf(store, { routine }).steps.map(({ words }) => words);
      },
      run: ({ values = {}, ...options } = {}) => {
        const given = Object.entries(values).map(([name, value]) => ({ name, value }));
        return follow((spare, services) => belay.host.startRoutine('it', given, spare, services), options);
      },
      resume: (id, answer?, options?) =>
        follow((spare, services) => belay.host.resume(id, answer, spare, services), options),
      restart: () => closeTabs().then(() => belay.restart()),
    });
    await closeTabs();
  },
});
