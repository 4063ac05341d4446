import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import manifest from '../../package.json' with { type: 'json' };
import { announceDeb, nameFeed, updateFeed } from './feed.ts';
import { inRoot } from './stage.ts';

/** These bring the other libraries that Electron links to. Newer releases have renamed some. */
const depends = [
  'libc6 (>= 2.34)',
  'libgtk-3-0t64 | libgtk-3-0',
  'libasound2t64 | libasound2',
  'libatspi2.0-0t64 | libatspi2.0-0',
  'libcups2t64 | libcups2',
  'libgbm1',
  'libnss3',
  'libudev1',
];

const source = (name: string): string => `resources/install/debian/${name}`;
const files = {
  'DEBIAN/postinst': source('postinst'),
  'DEBIAN/prerm': source('prerm'),
  'opt/Belay/resources/apparmor-profile': source('apparmor-profile'),
  'usr/share/applications/belay.desktop': source('belay.desktop'),
  'usr/share/doc/belay/copyright': 'LICENSE',
  'usr/share/icons/hicolor/128x128/apps/belay.png': 'resources/icon-128.png',
  'usr/share/icons/hicolor/256x256/apps/belay.png': 'resources/icon-256.png',
  'usr/share/icons/hicolor/scalable/apps/belay.svg': 'resources/icon.svg',
};

const run = (program: string, ...args: string[]): string => execFileSync(program, args, { encoding: 'utf8' }).trim();

/** Wraps the built `folder` as a Debian package beside it. `tree` is a scratch folder. */
export function wrapAsDeb(folder: string, tree: string): string {
  const inTree = (file: string): string => path.join(tree, file);
  fs.cpSync(folder, inTree('opt/Belay'), { recursive: true });
  for (const [to, from] of Object.entries(files)) fs.cpSync(inRoot(from), inTree(to));
  fs.appendFileSync(
    inTree('usr/share/doc/belay/copyright'),
    '\nThe licences of Electron and Chromium are in /opt/Belay, and those of the npm packages and the filter lists in its resources/app.asar.\n',
  );
  if (updateFeed) nameFeed(inTree('opt/Belay/resources/app-update.yml'), updateFeed);
  fs.mkdirSync(inTree('usr/bin'));
  fs.symlinkSync('/opt/Belay/resources/bin/belay', inTree('usr/bin/belay'));

  const architecture = run('dpkg', '--print-architecture');
  const control = {
    Package: manifest.name,
    Version: manifest.version,
    Architecture: architecture,
    Maintainer: 'The Belay authors',
    'Installed-Size': Number.parseInt(run('du', '-sk', tree), 10),
    Depends: depends.join(', '),
    Recommends: 'libsecret-1-0, xdg-utils, fonts-liberation',
    Suggests: 'chromium | google-chrome-stable',
    Provides: 'www-browser',
    Section: 'web',
    Priority: 'optional',
    Description: `web browser with an agent in its side panel\n ${manifest.description}`,
  };
  const fields = Object.entries(control).map(([name, value]) => `${name}: ${value}\n`);
  fs.writeFileSync(inTree('DEBIAN/control'), fields.join(''));

  // Whatever the builder's umask was.
  run('chmod', '-R', 'u=rwX,go=rX', tree);
  // Where user namespaces are off, Chromium builds its sandbox with this helper, which must run as root.
  fs.chmodSync(inTree('opt/Belay/chrome-sandbox'), 0o4755);
  const deb = path.join(folder, '..', `belay_${manifest.version}_${architecture}.deb`);
  run('dpkg-deb', '--root-owner-group', '-Zzstd', '-z3', '--build', tree, deb);
  if (updateFeed) announceDeb(deb, manifest.version);
  return deb;
}
