/** A saved password. It is filled only into a frame of exactly this origin. */
export interface Login {
  origin: string;
  user: string;
  password: string;
  /** The title that another password manager gave it. */
  name: string;
  note: string;
}

export const longestLoginText = { user: 1000, password: 1000, name: 1000, note: 20_000 };

/** The origin of a web address. One without a scheme is taken for https. */
export function loginOrigin(address: string): string | undefined {
  const text = address.trim();
  const hasScheme = /^[a-z][a-z\d+.-]*:(?!\d+(?:[/?#]|$))/i.test(text);
  const url = URL.parse(hasScheme ? text : `https://${text}`);
  return url && /^https?:$/.test(url.protocol) && /^[\w.:[\]-]+$/.test(url.hostname) ? url.origin : undefined;
}

/** An origin as the person is shown it. `http://` stays, since it is another origin than the encrypted one. */
export const shortOrigin = (origin: string): string => origin.replace(/^https:\/\//, '');
