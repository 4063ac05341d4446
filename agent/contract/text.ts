/** One line with nothing invisible in it: no control characters, direction overrides or half surrogate pairs. */
export function plain(text: string): string {
  return text
    .toWellFormed()
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .replace(/[\p{Cf}\p{Default_Ignorable_Code_Point}]/gu, '')
    .trim();
}

/** At most `most` UTF-16 units, never cut inside a character. */
export function clip(text: string, most: number): string {
  if (text.length <= most) return text;
  return `${text.slice(0, most - 1).replace(/[\ud800-\udbff]$/, '')}…`;
}

/** Someone else's words, made safe to stand inside Belay's own. */
export function quote(text: string, most = 80): string {
  return JSON.stringify(clip(plain(text), most));
}
