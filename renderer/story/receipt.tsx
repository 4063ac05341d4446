import { Ban, Check, ReceiptText, X } from 'lucide-react';
import { useState } from 'react';
import { isRejected, receiptHeadline, statusText } from '../../agent/contract/receipt.ts';
import type { StoryEntryOf } from '../state/story.ts';
import { Button } from '../ui/buttons.tsx';
import { WithHandles } from '../ui/handles.tsx';
import { StoryLine } from './lines.tsx';

const shownAtFirst = 5;

export function ReceiptEntry({ receipt }: StoryEntryOf<'receipt'>) {
  const [showsAll, setShowsAll] = useState(false);
  const sent = receipt.changes.map((change) => ({
    ...change,
    icon: isRejected(change) ? <X className="failed" /> : <Check />,
    outcome: statusText(change),
  }));
  const refused = receipt.refused.map((entry) => ({ ...entry, icon: <Ban />, outcome: 'not sent' }));
  const rows = [...sent, ...refused];
  return (
    <section className="receipt" aria-label="Receipt" data-empty={rows.length === 0 || undefined}>
      <StoryLine icon={ReceiptText}>{receiptHeadline(receipt)}</StoryLine>
      {rows.length > 0 && (
        <ul>
          {rows.slice(0, showsAll ? undefined : shownAtFirst).map(({ icon, host, what, outcome }, index) => (
            <li key={index} className="line">
              {icon}
              <span>
                <WithHandles>{what}</WithHandles>
                <small>{`${host} · ${outcome}`}</small>
              </span>
            </li>
          ))}
        </ul>
      )}
      {rows.length > shownAtFirst && (
        <Button aria-expanded={showsAll} onClick={() => setShowsAll(!showsAll)}>
          {showsAll ? 'Show fewer' : `Show all ${rows.length}`}
        </Button>
      )}
    </section>
  );
}
