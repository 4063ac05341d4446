import fs from 'node:fs';
import path from 'node:path';
import { plain } from '../contract/text.ts';

/** A new file in the conversation's own folder, whatever name the page suggested. */
export function downloadPath(home: string, conversation: string, suggested: string): string {
  const folder = path.join(home, 'downloads', conversation);
  fs.mkdirSync(folder, { recursive: true });
  const short = [...plain(suggested)].slice(-60).join('');
  const { name, ext } = path.parse(short.replace(/[\\/:*?"<>|]/g, '_').replace(/^[. ]+|[. ]+$/g, '') || 'download');
  for (let copy = 1; ; copy++) {
    const file = path.join(folder, `${name}${copy > 1 ? ` (${copy})` : ''}${ext}`);
    if (!fs.existsSync(file)) return file;
  }
}
