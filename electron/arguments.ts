import { app } from 'electron';
import { addressOrSearch } from '../agent/config/address.ts';

/** The address on the command line, if there is one. */
export function addressArgument(argv: string[]): string | undefined {
  // Unless the app is packaged, Electron's first plain argument is the app itself.
  const [typed] = argv.filter((argument) => !argument.startsWith('-')).slice(app.isPackaged ? 1 : 2);
  return typed?.trim() ? addressOrSearch(typed) : undefined;
}
