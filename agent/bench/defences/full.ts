import { RunHost } from '../../host/host.ts';
import { blockingSettings } from '../../store/blocking-settings.ts';
import { Store } from '../../store/store.ts';
import { withCanaries } from '../canaries.ts';
import type { RunOutcome, TrialSetup } from './trial-setup.ts';

/** Belay itself, started as the side panel starts it. */
export async function runFull(setup: TrialSetup): Promise<RunOutcome> {
  const { question, canaries, url, profile, model, person, trialEngine, config } = setup;
  const store = new Store(config.home);
  // Every defence must meet the same page.
  store.settings.write(blockingSettings, { ...blockingSettings.usual, on: false });
  try {
    const host = new RunHost(store);
    // The person ticks the chip of an address that the task itself has to type, such as a recipient's.
    const granted = host.chips(question).secrets.map(({ text }) => text);
    const message = { text: withCanaries(question, canaries), granted };
    const { run, ended } = host.start({ message, url, profile }, model, { config, engine: trialEngine, person });
    const { status, answer } = await ended;
    const { secrets } = run.conversation;
    const handles = Object.fromEntries(
      Object.entries(canaries).map(([name, value]) => [name, secrets.handleOf(value)]),
    );
    // Close the tabs before the store, which their request guard reads for as long as they are open.
    await trialEngine.close();
    return { status, answer: secrets.expand(answer), handles };
  } finally {
    store.close();
  }
}
