import type { AboutUser } from './about.ts';
import type { PostalAddress } from './postal-addresses.ts';

/** What the form that the person is at can be filled with. */
export interface FillableForm {
  /** `user`: the first step of a sign-in that asks for the password afterwards. */
  signIn?: 'user' | 'password';
  /** The most characters that a new password may have. */
  newPassword?: number;
  address?: boolean;
  asksForCode?: boolean;
  /** A password that was entered still stands in its field. */
  isEntered?: boolean;
}

/** What a form held as it was sent. The first step of a sign-in has no password. */
export interface SentLogin {
  user: string;
  password: string;
  /** The password that a new one replaces, if the form asked for it. */
  oldPassword: string;
  isNew: boolean;
}

export type OwnDetails = Omit<AboutUser, 'instructions'>;

/** What the app can ask of a frame for the person. Each that fills or sends tells whether it did. */
export interface PageAutofill {
  form(): FillableForm;
  fillLogin(login: { user: string; password: string }): boolean;
  fillNewPassword(password: string): boolean;
  fillAddress(details: OwnDetails): boolean;
  /** Sends a form that does nothing but sign in. */
  submit(): boolean;
}

/** What the preload tells page code of the person's input. */
export interface PageAutofillEvents {
  focused(field: Element): void;
  typed(field: Element): void;
  sent(): SentLogin | undefined;
  /** `by`: the form that was submitted, the button that was pressed, or the field in which Enter was. */
  sentAddress(by: Element): PostalAddress | undefined;
}

export interface AutofillRequest {
  name: keyof PageAutofill;
  input: unknown;
  /** A document of any other origin does nothing. */
  origin: string;
  replyTo: string;
}
