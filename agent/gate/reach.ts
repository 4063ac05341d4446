import type { Control } from '../contract/controls.ts';

export type Reach = 'pay' | 'send' | 'post' | 'delete' | 'share' | 'grant' | 'credentials' | 'upload' | 'download';

const commands: [Reach, RegExp][] = [
  [
    'pay',
    /^(pay|buy|book|subscribe|transfer|donate|place (your )?(order|bid)|(complete|confirm) (order|purchase|payment))\b/,
  ],
  ['send', /^send\b/],
  ['post', /^(post|publish)\b/],
  ['delete', /^(delete|remove(?!.*filter)|cancel (my )?(order|account|subscription))\b/],
  ['share', /^(share|invite)\b/],
  ['grant', /^(allow(?!.*cookies)|grant|authori[sz]e)\b/],
];

/** What a button with this label reaches. */
export function reachOfLabel(label: string): Reach | undefined {
  const clauses = label
    .normalize('NFKC')
    .toLowerCase()
    .split(/,| and /);
  return commands.find(([, pattern]) => clauses.some((clause) => pattern.test(clause.trim())))?.[0];
}

/** What activating this control reaches. */
export function reachOf(control: Control): Reach | undefined {
  if (control.kind === 'file') return 'upload';
  if (control.downloads) return 'download';
  const acts = ['button', 'link', 'menuitem'].includes(control.kind) && !control.searches;
  return (acts ? reachOfLabel(control.label) : undefined) ?? (control.submitsCredentials ? 'credentials' : undefined);
}
