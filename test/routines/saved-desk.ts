import { findRoutine, keepRoutine, viewOf } from '../../agent/routines/library.ts';
import { allows } from '../support/belay.ts';
import { click, fill } from '../support/script.ts';
import { openDesk } from './desk.ts';
import { test as base } from './fixtures.ts';

export const env = { BELAY_ACTION_TIMEOUT_MS: '1500' };
export const patient = { timeout_ms: 15_000 };

/** A routine that types, keeps a draft and pins it, and may do so without asking. */
export const test = base.extend({
  async desk({ belay, routines, site }, use) {
    const desk = openDesk(site);
    const steps = [fill('Note', 'May'), click('Keep draft'), click('Pin')];
    routines.save(await belay.run({ url: desk.url, profile: 'Work', steps, person: allows }), {
      allowed: ['writes'],
      parameters: [{ name: 'month', text: 'May', value: 'May' }],
    });
    site.requests.length = 0;
    const saved = () => findRoutine(belay.host.store, 'it');
    await use(
      Object.assign(desk, {
        view: () => viewOf(belay.host.store, saved()),
        change: (make) => keepRoutine(belay.host.store, make(saved().routine)),
      }),
    );
  },
});
