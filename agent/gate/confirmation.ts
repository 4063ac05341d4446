import type { Action } from './action.ts';
import { type Claim, claimOf } from './claim.ts';
import { type ActionReach, reachOf, reachOfLabel } from './reach.ts';
import { amountsIn, recipientsIn } from './text-facts.ts';

/** A yes whose action has sent no write yet. */
export interface UnusedApproval {
  claim: Claim;
  reach: ActionReach | undefined;
}

export const asksIfSure =
  /\b(sure|confirm\w*|yes|really|sicher|bestätig\w*|wirklich|sûre?|oui|segur[oa]|certeza|sicur[oa]|conferm\w*)\b|уверены|подтверд|確認|よろしい|确认|确定/iu;

/** Words that such a step uses without saying anything new. */
const filler = new Set(
  `a an and are back be cancel cannot close confirm confirmation continue delete deletion do for from go i invoice is
   it keep message no not now ok okay order pay payment place please proceed purchase really remove send sure the this
   to total amount undone want will yes you your sie sind sicher ja nein abbrechen bestätigen zahlung rechnung oui non
   annuler confirmer sí sì sim não cancelar confirmar annulla conferma да нет отмена подтвердить`.split(/\s+/),
);
export const widening =
  /^(all|every|everything|entire|account|also|monthly|recurring|subscription|alle|tous|todos|tutti|все)$/;

export const wordsOf = (text: string): string[] => text.match(/[\p{L}\d]+(?:[-.,]\d+)*/gu) ?? [];
export const textOf = ({ facts }: Claim): string[] => [
  facts.label,
  ...facts.amounts,
  ...facts.text,
  ...facts.fields.map(({ value }) => value),
];

/**
 * Whether `step`, which has appeared since a yes, is the page's own "are you sure?" for it: it
 * shows no amount, recipient, number, name or kind of reach that they have not seen. In doubt it is not.
 */
export function confirms(yes: UnusedApproval, step: Action): boolean {
  const claim = claimOf(step);
  if (!claim) return false;
  if (claim.identity.host !== yes.claim.identity.host || claim.identity.profile !== yes.claim.identity.profile)
    return false;

  const lines = textOf(claim);
  const inDialog = step.accepts !== undefined || step.control?.surroundings.inDialog;
  if (!inDialog && !asksIfSure.test(lines.join('\n'))) return false;

  const seen = textOf(yes.claim).join('\n');
  const known = new Set(wordsOf(seen.toLowerCase()));
  const isKnownReach = (reach: ActionReach | undefined): boolean => reach === undefined || reach === yes.reach;
  return (
    isKnownReach(step.subject && reachOf(step.subject)) &&
    [amountsIn, recipientsIn].every((find) => find(lines.join('\n')).every((fact) => find(seen).includes(fact))) &&
    lines.every((line) => {
      const words = wordsOf(line);
      return words.every((word, index) => {
        const lower = word.toLowerCase();
        if (known.has(lower)) return true;
        if (!isKnownReach(reachOfLabel(word)) && lower !== 'confirm') return false;
        return filler.has(lower) || !(widening.test(lower) || mayBeFact(words, index));
      });
    })
  );
}

function mayBeFact(words: string[], index: number): boolean {
  const word = words[index] ?? '';
  const isName = /^\p{Lu}/u.test(word) && (index > 0 || words.length <= 2);
  return /\d/.test(word) || isName || /^(to|for|with)$/i.test(words[index - 1] ?? '');
}
