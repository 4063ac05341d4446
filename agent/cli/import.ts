import { homeFolder } from '../config/home.ts';
import {
  type BrowserId,
  browserNames,
  counted,
  describeImport,
  type ImportProgress,
  type ImportReport,
} from '../contract/import.ts';
import { personalProfile } from '../contract/profiles.ts';
import { findProfiles } from '../import/find-profiles.ts';
import { importProfile } from '../import/import.ts';
import { AppConnection } from '../link/client.ts';
import { print, printJson, say } from '../programs/output.ts';
import { openStore } from './store.ts';

interface Options {
  source?: string;
  profile?: string;
  sites?: string[];
  json?: boolean;
}

/** Needs no browser, so `--headless` changes nothing: both engines get what is imported. */
export async function importBrowser(browser: BrowserId, options: Options): Promise<void> {
  const report = await bringIn(browser, options).catch((error: Error) => {
    if (options.json) printJson({ type: 'end', status: 'failed', answer: error.message });
    throw error;
  });
  const answer = describeImport(report).join('\n');
  if (options.json) return printJson({ type: 'end', status: 'done', answer, ...report });
  print(answer);
  if (!options.sites) print('To stay signed in to a site, name it: --sites example.com,example.org');
}

async function bringIn(browser: BrowserId, options: Options): Promise<ImportReport> {
  const { profile = personalProfile.name, sites = [], json } = options;
  const [source, ...others] = findProfiles(browser, options.source);
  if (!json) {
    say(`Reading ${browserNames[browser]}'s profile "${source.name}" in ${source.folder}`);
    for (const { name, folder } of others) say(`  For "${name}" instead, add --source "${folder}"`);
  }
  let tenths = 0;
  function show({ done, total }: ImportProgress): void {
    if (Math.floor((10 * done) / total) === tenths) return;
    tenths = Math.floor((10 * done) / total);
    if (json) printJson({ type: 'progress', done, total });
    else say(`${done.toLocaleString('en')} of ${counted(total, 'visit')}`);
  }

  const home = homeFolder(process.env);
  const store = openStore(home);
  const report = await importProfile({ source, profile, sites }, store, show).finally(() => store.close());
  const app = await AppConnection.open(home);
  await app?.showImported().finally(() => app.close());
  return report;
}
