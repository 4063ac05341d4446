import { Fragment } from 'react';
import type { WatchChange } from '../../agent/contract/watches.ts';
import { showConversation } from '../state/chat.ts';
import { WithHandles } from '../ui/handles.tsx';

/** A line without the marks of the Markdown that it was read as. */
const asText = (line: string): string =>
  line.replace(/^(?:#{1,6}|[->]) /, '').replace(/^\| (.*) \|$/, (_, cells: string) => cells.replaceAll(' | ', ' · '));

/** One side of a change. Where a line was edited, the words that the other side lacks stand out. */
function Side({ lines, other, Mark }: { lines: string[]; other: string[]; Mark: 'del' | 'ins' }) {
  const shared = new Set(other.flatMap((line) => asText(line).split(' ')));
  if (lines.length === 0) return <td className="muted">Nothing</td>;
  return (
    <td data-side={Mark}>
      {[...lines.entries()].map(([place, line]) => (
        <p key={place}>
          {[...asText(line).split(' ').entries()].map(([at, word]) => (
            <Fragment key={at}>{other.length === 0 || shared.has(word) ? word : <Mark>{word}</Mark>} </Fragment>
          ))}
        </p>
      ))}
    </td>
  );
}

export function BeforeAndAfter({ hunks, omitted, answer, failure, unasked, conversation }: WatchChange) {
  return (
    <div className="stack">
      {answer && (
        <p className="watch-answer">
          <b>The model says:</b> <WithHandles>{answer}</WithHandles>
          {conversation && (
            <button type="button" className="routine-link" onClick={() => showConversation(conversation)}>
              Show
            </button>
          )}
        </p>
      )}
      {failure && (
        <p className="error">
          The model gave no answer. {failure} {unasked && 'The next check asks again.'}
        </p>
      )}
      <table className="watch-difference">
        <thead>
          <tr>
            <th>Before</th>
            <th>After</th>
          </tr>
        </thead>
        {[...hunks.entries()].map(([place, { under, before, after }]) => (
          <tbody key={place}>
            {under && (
              <tr>
                <td colSpan={2} className="muted truncate">
                  {asText(under)}
                </td>
              </tr>
            )}
            <tr>
              <Side lines={before} other={after} Mark="del" />
              <Side lines={after} other={before} Mark="ins" />
            </tr>
          </tbody>
        ))}
      </table>
      {omitted > 0 && <p className="muted">And {omitted} more lines.</p>}
    </div>
  );
}
