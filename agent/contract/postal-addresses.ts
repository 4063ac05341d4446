import { z } from 'zod';
import { lettersOf } from '../base/text.ts';
import { AboutUser } from './about.ts';

/** The same parts as the card under About you. Unlike that card, no run is told of it. */
export const PostalAddress = AboutUser.omit({ instructions: true, extras: true });
export type PostalAddress = z.infer<typeof PostalAddress>;

export const SavedAddress = PostalAddress.extend({ id: z.string() });
export type SavedAddress = z.infer<typeof SavedAddress>;

const neededParts = ['name', 'street', 'postcode'] as const;

export const isWhole = (address: PostalAddress): boolean => neededParts.every((part) => address[part]);

const numbersOf = ({ street }: PostalAddress): string | undefined => street.match(/\d+/g)?.join();

/** Case, spacing and punctuation make no new address, except between numbers: flat 1/12 is not flat 11/2. */
export const isSameAddress = (one: PostalAddress, other: PostalAddress): boolean =>
  numbersOf(one) === numbersOf(other) && neededParts.every((part) => lettersOf(one[part]) === lettersOf(other[part]));

export const addressLine = ({ name, street, postcode, town }: PostalAddress): string =>
  [name, street, `${postcode} ${town}`.trim()].filter(Boolean).join(', ');
