import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { type BrowserId, browserIds, browserNames, type ImportSource } from '../contract/import.ts';
import { SourceError } from './source-files.ts';

export interface Machine {
  platform: string;
  home: string;
  env: NodeJS.ProcessEnv;
}

const thisMachine = (): Machine => ({ platform: process.platform, home: os.homedir(), env: process.env });

/** The folders in which a browser keeps its profiles: on Linux the system's package first, then snap and Flatpak. */
function dataFolders(browser: BrowserId, { platform, home, env }: Machine): string[] {
  if (platform === 'darwin') {
    const names = { chrome: 'Google/Chrome', chromium: 'Chromium', edge: 'Microsoft Edge', firefox: 'Firefox' };
    return [path.join(home, 'Library/Application Support', { ...names, brave }[browser])];
  }
  if (platform === 'win32') {
    const { APPDATA = `${home}/AppData/Roaming`, LOCALAPPDATA = `${home}/AppData/Local` } = env;
    if (browser === 'firefox') return [path.join(APPDATA, 'Mozilla/Firefox')];
    const names = { chrome: 'Google/Chrome', chromium: 'Chromium', edge: 'Microsoft/Edge', brave };
    return [path.join(LOCALAPPDATA, names[browser], 'User Data')];
  }
  const config = env.XDG_CONFIG_HOME || `${home}/.config`;
  const [snap, flatpak] = [`${home}/snap`, `${home}/.var/app`];
  return {
    chrome: [`${config}/google-chrome`, `${flatpak}/com.google.Chrome/config/google-chrome`],
    chromium: [
      `${config}/chromium`,
      `${snap}/chromium/common/chromium`,
      `${flatpak}/org.chromium.Chromium/config/chromium`,
    ],
    edge: [`${config}/microsoft-edge`, `${flatpak}/com.microsoft.Edge/config/microsoft-edge`],
    brave: [
      `${config}/${brave}`,
      `${snap}/brave/current/.config/${brave}`,
      `${flatpak}/com.brave.Browser/config/${brave}`,
    ],
    firefox: [
      ...[`${home}/.mozilla/firefox`, `${config}/mozilla/firefox`, `${snap}/firefox/common/.mozilla/firefox`],
      ...['.mozilla', 'config/mozilla'].map((inner) => `${flatpak}/org.mozilla.firefox/${inner}/firefox`),
    ],
  }[browser];
}
const brave = 'BraveSoftware/Brave-Browser';

/** Every profile in the usual places. */
export const findAllProfiles = (machine = thisMachine()): ImportSource[] =>
  browserIds.flatMap((browser) => profilesUnder(browser, dataFolders(browser, machine)));

/** At least one profile, the one used last first. `given` is a profile's folder, or the folder of all of them. */
export function findProfiles(browser: BrowserId, given?: string): [ImportSource, ...ImportSource[]] {
  const folders = given ? [path.resolve(given)] : dataFolders(browser, thisMachine());
  const [first, ...others] = profilesUnder(browser, folders);
  if (first) return [first, ...others];
  const missing = `There is no ${browserNames[browser]} profile in ${folders.join(' or ')}`;
  if (!given) throw new SourceError(`${missing}. Name its folder with --source.`);
  try {
    fs.readdirSync(given);
  } catch (error) {
    const { code = '' } = error as NodeJS.ErrnoException;
    const isMissing = /^(ENOENT|ENOTDIR)$/.test(code);
    throw new SourceError(`${given} ${isMissing ? 'is not a folder' : `is locked or cannot be read (${code})`}.`);
  }
  const page = browser === 'firefox' ? 'about:support' : 'chrome://version';
  throw new SourceError(`${missing}. In that browser, ${page} shows the profile's folder.`);
}

const profileFiles = (browser: BrowserId): string[] =>
  browser === 'firefox'
    ? ['places.sqlite', 'places.sqlite-wal', 'cookies.sqlite']
    : ['History', 'Bookmarks', 'Cookies', 'Network/Cookies'];

/** Of the browser's files, the latest time at which one was written. 0 if the folder is no profile. */
const lastUse = (browser: BrowserId, folder: string): number =>
  Math.max(...profileFiles(browser).map((file) => orElse(0, () => fs.statSync(path.join(folder, file)).mtimeMs + 1)));

function profilesUnder(browser: BrowserId, dataFolders: string[]): ImportSource[] {
  const found = dataFolders.flatMap((data) => {
    const isProfile = lastUse(browser, data) > 0;
    const { names, usual } = (browser === 'firefox' ? firefoxList : chromiumList)(
      isProfile ? path.dirname(data) : data,
    );
    const within = [data, path.join(data, 'Profiles')].flatMap((parent) =>
      orElse([], () => fs.readdirSync(parent)).map((name) => path.join(parent, name)),
    );
    const folders = isProfile
      ? [data]
      : [...new Set([...names.keys(), ...within])].filter((folder) => !/(System|Guest) Profile$/.test(folder));
    const used = new Map(folders.map((folder) => [folder, lastUse(browser, folder)]));
    const rank = (folder: string): number => (usual.includes(folder) ? 2 : 1) * (used.get(folder) ?? 0);
    const profiles = folders.filter(rank).sort((one, other) => rank(other) - rank(one));
    const sources = profiles.map((folder) => ({ browser, name: names.get(folder) || path.basename(folder), folder }));
    return { sources, used: Math.max(0, ...used.values()) };
  });
  // A move to snap or Flatpak leaves the old folder behind.
  return found.sort((one, other) => other.used - one.used).flatMap(({ sources }) => sources);
}

/** What a browser says of its profiles, by folder. Without it they are still found, under their folders' names. */
interface ProfileList {
  names: Map<string, string>;
  /** Those that the browser opens by itself. */
  usual: string[];
}

function chromiumList(data: string): ProfileList {
  const { info_cache: known, last_used: last = 'Default' } =
    orElse(undefined, () => JSON.parse(fs.readFileSync(path.join(data, 'Local State'), 'utf8')).profile) ?? {};
  const entries = Object.entries<{ name?: unknown } | null>(known ?? {});
  return {
    names: new Map(entries.map(([folder, info]) => [path.join(data, folder), String(info?.name ?? '')])),
    usual: [path.join(data, String(last))],
  };
}

function firefoxList(data: string): ProfileList {
  const sections = orElse('', () => fs.readFileSync(path.join(data, 'profiles.ini'), 'utf8'))
    .split(/^\[/m)
    .map((section) => Object.fromEntries([...section.matchAll(/^(\w+)=(.*)/gm)].map(([, key, value]) => [key, value])));
  // An [Install] section names its profile. Before those, a profile's own section said Default=1.
  const installs = sections.filter(({ Path, Default }) => !Path && Default).map(({ Default }) => Default);
  const marked = sections.filter(({ Path, Default }) => Path && Default === '1').map(({ Path }) => Path);
  return {
    names: new Map(sections.filter(({ Path }) => Path).map(({ Path, Name }) => [path.resolve(data, Path), Name])),
    usual: (installs.length > 0 ? installs : marked).map((folder) => path.resolve(data, folder)),
  };
}

function orElse<T>(fallback: T, read: () => T): T {
  try {
    return read();
  } catch {
    return fallback;
  }
}
