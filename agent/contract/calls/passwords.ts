import { z } from 'zod';
import { type Login, longestLoginText as longest } from '../passwords.ts';
import { PostalAddress, type SavedAddress } from '../postal-addresses.ts';
import { call, Id, None, OfTab } from './call.ts';

/** Something that the person can have done in the form that they are at. */
export interface AutofillChoice {
  /** Names the frame and its origin too, so that it cannot be used on a page that came afterwards. */
  id: string;
  /** `address` is the card under About you. */
  kind: 'login' | 'generate' | 'address' | 'savedAddress';
  origin: string;
  user?: string;
  /** A saved address, in one line. */
  line?: string;
  /** The profile that it is from, in a tab that has none. */
  from?: string;
}

/** An offer to keep a password that the person has just used. The password itself stays in the main process. */
export interface SaveOffer {
  id: string;
  origin: string;
  user: string;
  isUpdate: boolean;
  /** The profile that it would go to, in a tab that has none. */
  into?: string;
  /** It waits behind the toolbar's button: the tab is a temporary one, or the sign-in seems to have failed. */
  isQuiet: boolean;
}

export type LoginListing = Omit<Login, 'password' | 'note'> & { id: number };

const OfProfile = z.object({ profile: z.string().min(1).max(80) });
const OfLogin = z.object({ id: z.int() });
const OfChoice = OfTab.extend({ choice: z.string().max(1000) });

export const passwordCalls = {
  'autofill.use': call(OfChoice),
  /** The saved accounts that a tab's page could be signed in with now. */
  'autofill.accounts': call(OfTab).gives<AutofillChoice[]>(),
  /** Fills and sends the form. Tells whether the page then asks for nothing more. */
  'autofill.signIn': call(OfChoice).gives<boolean>(),
  'autofill.answer': call(OfTab.extend({ offer: Id, answer: z.enum(['save', 'never', 'dismiss']) })),

  'passwords.list': call(OfProfile.extend({ query: z.string().max(1000), limit: z.int().positive() })).gives<{
    logins: LoginListing[];
    matching: number;
    total: number;
    neverSaved: string[];
  }>(),
  'passwords.reveal': call(OfLogin).gives<Login>(),
  'passwords.copy': call(OfLogin).gives<true>(),
  /** With an id, it takes that one's place. */
  'passwords.put': call(
    OfProfile.extend({
      id: z.int().optional(),
      address: z.string().max(2000),
      user: z.string().max(longest.user),
      password: z.string().max(longest.password),
      note: z.string().max(longest.note),
    }),
  ),
  'passwords.delete': call(OfLogin),
  'passwords.offerAgain': call(OfProfile.extend({ origin: z.string().max(2000) })),
  'passwords.generate': call(None).gives<string>(),
  /** These three use native dialogs, and give a sentence on what was done, or nothing if the person cancelled. */
  'passwords.import': call(OfProfile).gives<string>(),
  'passwords.export': call(OfProfile).gives<string>(),
  'passwords.deleteAll': call(OfProfile).gives<string>(),

  'addresses.list': call(None).gives<SavedAddress[]>(),
  /** With an id, it takes that one's place. */
  'addresses.put': call(PostalAddress.extend({ id: Id.optional() })),
  'addresses.delete': call(z.object({ id: Id })),
  'addresses.export': call(None).gives<string>(),
  'addresses.answer': call(OfTab.extend({ offer: Id, saves: z.boolean() })),
};

export type PasswordPush = { type: 'passwords' };
