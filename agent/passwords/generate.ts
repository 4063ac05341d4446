import { randomInt } from 'node:crypto';

/** Without the characters that look alike. */
const kinds = ['abcdefghijkmnopqrstuvwxyz', 'ABCDEFGHJKLMNPQRSTUVWXYZ', '23456789', '-_!.'];
const alphabet = kinds.join('');
const usualLength = 20;
const shortest = 8;

/** A random password with every kind of character, as long as a field allows. It starts with a letter. */
export function generatePassword(mostCharacters = usualLength): string {
  const length = Math.max(shortest, Math.min(usualLength, mostCharacters));
  for (;;) {
    const password = Array.from({ length }, () => alphabet.charAt(randomInt(alphabet.length))).join('');
    const hasEveryKind = kinds.every((kind) => [...kind].some((character) => password.includes(character)));
    if (hasEveryKind && /^[a-z]/i.test(password)) return password;
  }
}
