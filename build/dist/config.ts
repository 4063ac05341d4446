import fs from 'node:fs';
import path from 'node:path';
import type { AfterPackContext, Configuration } from 'electron-builder';
import { appId } from '../../electron/startup/installed.ts';
import { updateFeed } from './feed.ts';
import { fuses } from './fuses.ts';
import { inRoot } from './stage.ts';

const icon = inRoot('resources', 'icon-1024.png');
const forInstall = (name: string): string => inRoot('resources', 'install', name);
const command = (name: string) => [{ from: forInstall(name), to: `bin/${name}` }];

/** A page can ask for these. macOS ends an app that uses one without a sentence for its prompt. */
const askedFor = (what: string): string => `A site that you allowed wants to use your ${what}.`;

/** electron-builder leaves these in an Electron that it did not download itself. */
function removeLeftovers({ appOutDir, packager }: AfterPackContext): void {
  fs.rmSync(path.join(appOutDir, 'version'), { force: true });
  fs.rmSync(path.join(packager.getResourcesDir(appOutDir), 'default_app.asar'), { force: true });
}

/** For this machine's platform and processor, with the unpacked Electron in `electronDist`. */
export const configuration = (electronDist: string, output: string): Configuration => ({
  appId,
  // biome-ignore lint/suspicious/noTemplateCurlyInString: electron-builder fills these in.
  artifactName: 'belay-${version}-${os}-${arch}.${ext}',
  directories: { output },
  electronDist,
  electronVersion: fs.readFileSync(path.join(electronDist, 'version'), 'utf8').trim(),
  // Flipping a fuse breaks the signature, without which Apple's processors run nothing.
  electronFuses: { ...fuses, resetAdHocDarwinSignature: true },
  // better-sqlite3 ships built, against Node-API.
  npmRebuild: false,
  // On Linux only the .deb can update itself, so deb.ts names the feed.
  publish: updateFeed && process.platform !== 'linux' ? { provider: 'generic', url: updateFeed } : null,
  asar: { smartUnpack: false },
  // GTK reads the icon of the About box itself.
  asarUnpack: ['**/*.node', 'resources/*'],
  afterPack: removeLeftovers,

  mac: {
    // An update comes as an archive.
    target: updateFeed ? ['dmg', 'zip'] : 'dmg',
    icon,
    category: 'public.app-category.productivity',
    extraResources: command('belay'),
    protocols: [{ name: 'Web site', schemes: ['http', 'https'], role: 'Viewer' }],
    entitlements: forInstall('entitlements.plist'),
    entitlementsInherit: forInstall('entitlements.plist'),
    extendInfo: {
      // System Settings lists as browsers only the apps that also name this type.
      CFBundleDocumentTypes: [
        {
          CFBundleTypeName: 'HTML document',
          CFBundleTypeRole: 'Viewer',
          LSHandlerRank: 'Alternate',
          LSItemContentTypes: ['public.html', 'public.xhtml'],
        },
      ],
      NSCameraUsageDescription: askedFor('camera'),
      NSMicrophoneUsageDescription: askedFor('microphone'),
      NSLocationUsageDescription: askedFor('location'),
    },
  },

  win: { target: 'nsis', icon, extraResources: command('belay.cmd') },
  nsis: { oneClick: true, perMachine: false, include: forInstall('windows.nsh'), differentialPackage: false },

  // Its own `deb` target downloads tools, so deb.ts wraps the folder.
  linux: { target: 'dir', executableName: 'belay', extraResources: command('belay') },
});
