// Parsers for what is typed on the command line.
import { InvalidArgumentError } from 'commander';
import { quote } from '../base/text.ts';
import { UsageError } from '../base/usage-error.ts';
import { parseAddress } from '../gate/typed-address.ts';

const mostCharacters = 100_000;

export function nonEmptyText(typed: string): string {
  if (!typed.trim()) throw new InvalidArgumentError('It is empty: write it out, in quotes.');
  if (typed.length > mostCharacters) throw new UsageError(`Shorten the text to ${mostCharacters} characters.`);
  return typed.trim();
}

export function webAddress(typed: string): string {
  const url = parseAddress(typed);
  if (url) return url;
  throw new InvalidArgumentError('Give an http or https address, such as example.com/page.');
}

/** A mistyped command must not open a window and go to a search engine. */
export function addressOrCommand(typed: string): string {
  const url = parseAddress(typed);
  if (url) return url;
  throw new UsageError(`${quote(typed)} is neither a command nor a web address. See \`belay --help\`.`);
}

export function profileName(typed: string): string {
  if (/^[^\p{Cc}/\\]{1,40}$/u.test(typed.trim())) return typed.trim();
  throw new InvalidArgumentError('Give a name of up to 40 characters, such as Work, and not a path.');
}

/** An address or a port is cut down to its host, since cookies go by that alone. */
export function hostList(typed: string, earlier: string[] = []): string[] {
  const hosts = typed
    .split(',')
    .map((one) => one.trim())
    .filter(Boolean)
    .map((one) => {
      const host = URL.parse(/^https?:\/\//i.test(one) ? one : `http://${one}`)?.hostname.replace(/^\.|\.$/g, '');
      if (host && /^([\w-]+(\.[\w-]+)*|\[.+\])$/.test(host) && !/@|^(?!https?:)\w+:\/\//i.test(one)) return host;
      throw new InvalidArgumentError(`${quote(one)} is not a host. Name each one, as in example.com,mail.example.org.`);
    });
  if (hosts.length === 0) throw new InvalidArgumentError('Name at least one host, such as example.com.');
  return [...earlier, ...hosts];
}

export const repeatedText = (value: string, earlier: string[] = []): string[] => [...earlier, nonEmptyText(value)];
