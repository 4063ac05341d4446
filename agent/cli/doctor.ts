import { clip, plain } from '../base/text.ts';
import { UsageError } from '../base/usage-error.ts';
import { findChrome } from '../chromium/find.ts';
import { headlessEngine } from '../chromium/headless.ts';
import { effectiveConfig } from '../config/effective.ts';
import { type Config, readConfig } from '../config/environment.ts';
import { userSettings } from '../config/user-settings.ts';
import { oldBuildWarning } from '../contract/updates.ts';
import { AppConnection } from '../link/client.ts';
import { connectionTo, modelAt, providerOf, variablesFor } from '../model/choose.ts';
import { defaultModel } from '../model/defaults.ts';
import { loadOptIns, toolsFor } from '../opt-ins/modules.ts';
import { buildAge } from '../programs/build-age.ts';
import { print } from '../programs/output.ts';
import { checkModel } from '../run/model-check.ts';
import { readAbout } from '../store/about.ts';
import { blockingSettings } from '../store/blocking-settings.ts';
import { clientSetup } from '../store/clients.ts';
import { downloadSettings } from '../store/download-settings.ts';
import { savedAddresses } from '../store/postal-addresses.ts';
import { updateSettings } from '../store/update-settings.ts';
import { chosenModel, withSettings, withStore } from './store.ts';
import { hasStoredKey } from './window-runner.ts';

/** A check throws when something is broken. A `note` is worth knowing, and keeps nothing from working. */
type Finding = [verdict: 'ok' | 'note' | 'broken', text: string];

export async function doctor({ reset }: { reset?: string }): Promise<void> {
  const config = readConfig(process.env);
  if (reset && !withStore(config.home, ({ settings }) => settings.reset(reset)))
    throw new UsageError(`No settings are saved as "${reset}". \`belay doctor\` names any that are damaged.`);
  for (const [name, check] of Object.entries({ browser, model, keyring, store, ...(buildAge().isOld && { build }) })) {
    const [verdict, text] = await check(config).catch((error: Error): Finding => ['broken', error.message]);
    print(`${name.padEnd(8)} ${verdict.padEnd(7)} ${plain(text)}`);
    if (verdict === 'broken') process.exitCode = 1;
  }
}

async function build(): Promise<Finding> {
  const day = new Date(buildAge().builtAt).toISOString().slice(0, 10);
  return ['note', `${oldBuildWarning} It is from ${day}. Install a newer Belay.`];
}

async function browser(config: Config): Promise<Finding> {
  const engine = headlessEngine(config);
  const program = findChrome(config.chrome);
  try {
    await engine.profile({ kind: 'fresh', id: 'doctor' });
    return ['ok', `${program} starts.`];
  } catch (error) {
    const [reason = ''] = (error as Error).message.split('\n');
    return [
      'broken',
      `${program} did not start (${clip(reason, 120)}). Set BELAY_CHROME to a working Chrome or Chromium.`,
    ];
  } finally {
    await engine.close();
  }
}

async function model(environment: Config): Promise<Finding> {
  const { id = defaultModel, config } = settingsOf(environment);
  const { key, endpoint } = providerOf(id, config);
  if (!key && hasStoredKey(config.home))
    return [
      'note',
      `Not checked: only the app can read the key in Settings. Set ${variablesFor(id, endpoint)} for --headless.`,
    ];

  await loadOptIns(config.capabilities);
  await checkModel(modelAt(connectionTo(id, config)), toolsFor(config.capabilities));
  return ['ok', `${id} answers and calls tools at ${new URL(endpoint).host}.`];
}

/** Ignores a store that does not open: the `store` check reports that. */
function settingsOf(environment: Config): { id?: string; config: Config } {
  try {
    return { id: chosenModel(environment), config: withSettings(environment) };
  } catch {
    return { config: environment };
  }
}

async function keyring({ home }: Config): Promise<Finding> {
  const link = await AppConnection.open(home);
  const available = await link?.hasKeyring();
  link?.close();
  if (available) return ['ok', "The app can keep a key in the system's keyring."];
  if (available === undefined)
    return ['note', 'It could not be checked, as only the app can reach it. Open the app and run this again.'];
  return [
    'note',
    'The app has none. Set ANTHROPIC_API_KEY, or install and unlock one, such as GNOME Keyring or KWallet.',
  ];
}

async function store(environment: Config): Promise<Finding> {
  return withStore(environment.home, (opened) => {
    const { database, settings } = opened;
    const [first] = database.all<{ integrity_check: string }>('PRAGMA integrity_check(1)');
    if (first?.integrity_check !== 'ok')
      return ['broken', `${database.file} is damaged. Restore it from a backup, or move it away to start afresh.`];
    // Each of these throws, with the cause, if what it reads is damaged.
    effectiveConfig(environment, settings.read(userSettings));
    settings.read(clientSetup);
    settings.read(downloadSettings);
    settings.read(blockingSettings);
    settings.read(updateSettings);
    settings.read(savedAddresses);
    readAbout(opened);
    return ['ok', `${database.file} is sound. Its key is in ${opened.keyFile ?? "the system's keyring"}.`];
  });
}
