import { z } from 'zod';
import { UsageError } from '../base/usage-error.ts';
import type { ConfigFormat } from './format.ts';
import { canUpdate, changesBetween, ServerEntry, serverName } from './server-entry.ts';
import { readText, replaceText } from './text-file.ts';

/** Where and how a client lists its servers. */
export interface ConfigLocation {
  file: string;
  format: ConfigFormat;
  serversKey: string;
}

const Table = z.record(z.string(), z.unknown());
const Servers = z.looseObject({ [serverName]: ServerEntry.optional() });
const byteOrderMark = '\ufeff';

/** A client's configuration file, as it was when it was read. */
export class ConfigFile {
  readonly text: string;
  /** Belay's entry, if there is one. */
  readonly entry: ServerEntry | undefined;
  readonly #location: ConfigLocation;
  readonly #byteOrderMark: string;
  readonly #document: Record<string, unknown>;
  readonly #servers: z.infer<typeof Servers> | undefined;

  constructor(location: ConfigLocation) {
    const { file, format, serversKey } = location;
    this.#location = location;
    try {
      const whole = readText(file);
      this.#byteOrderMark = whole.startsWith(byteOrderMark) ? byteOrderMark : '';
      this.text = whole.slice(this.#byteOrderMark.length);
      this.#document = Table.parse(format.parse(this.text));
      this.#servers = z.object({ [serversKey]: Servers.optional() }).parse(this.#document)[serversKey];
    } catch (error) {
      throw this.#refusal(`cannot be read (${causeOf(error)}). Correct it`);
    }
    this.entry = this.#servers?.[serverName];
    if (this.entry && !canUpdate(this.entry))
      throw this.#refusal(`has a server named "${serverName}" that does not run \`belay mcp\`. Rename or remove it`);
  }

  /** Writes nothing if the file has this entry already. */
  save(entry: ServerEntry): void {
    const { file, serversKey } = this.#location;
    if (changesBetween(this.entry, entry).length === 0) return;
    const edited = this.#edited(entry);
    if (edited === undefined)
      throw this.#refusal(`cannot be edited safely. Check that it has "${serversKey}" and "${serverName}" only once`);
    try {
      replaceText(file, this.#byteOrderMark + edited);
    } catch (error) {
      throw this.#refusal(`cannot be written (${causeOf(error)}). Make it and its folder writable`);
    }
  }

  /** The edited text, or undefined unless it parses as the old document with only this entry changed. */
  #edited(entry: ServerEntry): string | undefined {
    const { format, serversKey } = this.#location;
    const wanted = { ...this.#document, [serversKey]: { ...this.#servers, [serverName]: entry } };
    try {
      const edited = changesBetween(this.entry, entry, [serversKey, serverName]).reduce(format.edit, this.text);
      return changesBetween(format.parse(edited), wanted).length === 0 ? edited : undefined;
    } catch {
      return undefined;
    }
  }

  #refusal(problem: string): UsageError {
    return new UsageError(`${this.#location.file} ${problem}, and connect again. Belay has left it as it was.`);
  }
}

function causeOf(error: unknown): string {
  if ((error as NodeJS.ErrnoException).code === 'ERR_ENCODING_INVALID_ENCODED_DATA')
    return 'it is saved in another encoding than utf-8, such as UTF-16 or ANSI';
  if (!(error instanceof z.ZodError)) return (error as Error).message;
  return error.issues.map(({ path, message }) => `${path.join('.') || 'top level'}: ${message}`).join('; ');
}
