import { homeFolder } from '../config/home.ts';
import { personalProfile, profileKey } from '../contract/profiles.ts';
import { AppConnection } from '../link/client.ts';
import { describeImport, importPasswords, type PasswordImport, readPasswordFile } from '../passwords/import.ts';
import { print, printJson } from '../programs/output.ts';
import { withHomeStore } from './store.ts';

interface Options {
  profile?: string;
  replace?: boolean;
  json?: boolean;
}

export async function importPasswordFile(name: string, options: Options): Promise<void> {
  const result = await bringIn(name, options).catch((error: Error) => {
    if (options.json) printJson({ type: 'end', status: 'failed', answer: error.message });
    throw error;
  });
  const answer = describeImport(result);
  if (options.json) return printJson({ type: 'end', status: 'done', answer, ...result });
  print(answer);
  if (result.differing.length > 0) print("To take the file's instead, add --replace.");
}

async function bringIn(name: string, { profile = personalProfile.name, replace }: Options): Promise<PasswordImport> {
  // Read first, so that a bad file does not even leave a new profile behind.
  const file = readPasswordFile(name);
  const result = withHomeStore(({ passwords, profiles }) =>
    importPasswords(passwords, profileKey(profiles.add(profile)), file, replace),
  );
  const app = await AppConnection.open(homeFolder(process.env));
  await app?.showImported().finally(() => app.close());
  return result;
}
