import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

const commands = ['google-chrome', 'google-chrome-stable', 'chromium', 'chromium-browser', 'chrome', 'microsoft-edge'];

/** The browser for headless runs. `setting` is the value of BELAY_CHROME: a path, or a command on the PATH. */
export function findChrome(setting: string | undefined): string {
  const candidates = setting ? [...onPath(setting), path.resolve(setting)] : [...commands.flatMap(onPath), ...usual()];
  const found = candidates.find(isProgram);
  if (found) return found;
  throw new Error(
    setting
      ? `BELAY_CHROME is "${setting}", which is not a program. Set it to the path of Chrome or Chromium, or unset it.`
      : 'No Chrome or Chromium was found. Install one, or set BELAY_CHROME to its path.',
  );
}

function onPath(command: string): string[] {
  if (path.basename(command) !== command) return [];
  const file = process.platform === 'win32' && !path.extname(command) ? `${command}.exe` : command;
  const folders = (process.env.PATH ?? '').split(path.delimiter).filter((folder) => path.isAbsolute(folder));
  return folders.map((folder) => path.join(folder, file));
}

function usual(): string[] {
  if (process.platform === 'darwin') {
    return ['Google Chrome', 'Chromium', 'Microsoft Edge'].flatMap((name) =>
      ['/', os.homedir()].map((root) => path.join(root, 'Applications', `${name}.app`, 'Contents/MacOS', name)),
    );
  }
  if (process.platform === 'win32') {
    const roots = ['LOCALAPPDATA', 'PROGRAMFILES', 'PROGRAMFILES(X86)'].flatMap((name) => process.env[name] ?? []);
    return [
      'Google/Chrome/Application/chrome.exe',
      'Chromium/Application/chrome.exe',
      'Microsoft/Edge/Application/msedge.exe',
    ].flatMap((file) => roots.map((root) => path.join(root, file)));
  }
  return ['/opt/google/chrome/chrome', '/usr/bin/chromium', '/snap/bin/chromium'];
}

function isProgram(file: string): boolean {
  try {
    fs.accessSync(file, fs.constants.X_OK);
    return fs.statSync(file).isFile();
  } catch {
    return false;
  }
}
