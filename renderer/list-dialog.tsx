// The page of the window that asks about a batch. It has none of the panel's calls, and the panel none of its.
import { useEffect, useState } from 'react';
import { createRoot } from 'react-dom/client';
import { tally } from '../agent/contract/batch.ts';
import type { ListDialogBridge, ListDialogView } from '../agent/contract/list-dialog.ts';
import { Facts } from './ui/facts.tsx';
import './styles/list-dialog.css';

const bridge = (window as unknown as { listDialog: ListDialogBridge }).listDialog;

const accessKeyOf = (label: string): string => label.charAt(label.indexOf('&') + 1);

function ListDialog({ approval, buttons, unticked: atFirst }: ListDialogView) {
  const { title, lines, items = [], modelSays } = approval;
  const [unticked, setUnticked] = useState(atFirst);
  const ticksNone = unticked.length === items.length;
  const isOff = (choice: string): boolean => choice === 'once' && ticksNone;
  const toggle = (index: number): void =>
    setUnticked((now) => (now.includes(index) ? now.filter((other) => other !== index) : [...now, index]));

  useEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      const letter = event.key.length === 1 && /[a-z]/i.test(event.key) ? event.key : event.code.replace('Key', '');
      const byKey = buttons.find(
        ({ label }) => event.altKey && accessKeyOf(label).toLowerCase() === letter.toLowerCase(),
      );
      // Enter presses the default button, unless another has the focus.
      const denies = event.key === 'Escape' || (event.key === 'Enter' && !(event.target instanceof HTMLButtonElement));
      const choice = denies ? 'deny' : byKey?.choice;
      if (choice && !event.repeat && !isOff(choice)) bridge.press(choice, unticked);
    };
    window.addEventListener('keydown', onKey);
    return () => window.removeEventListener('keydown', onKey);
  });

  return (
    <main>
      <h1>{title}</h1>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: It can scroll, which must work by keyboard. */}
      <section className="claim" aria-label="What a yes does" tabIndex={0}>
        <Facts lines={lines} />
        {modelSays && <p className="muted">The model says (not checked by Belay): {modelSays}</p>}
      </section>
      <div className="list">
        <label className="all">
          <input
            type="checkbox"
            aria-label="All items"
            checked={unticked.length === 0}
            ref={(box) => {
              if (box) box.indeterminate = unticked.length > 0 && !ticksNone;
            }}
            onChange={() => setUnticked(unticked.length === 0 ? [...items.keys()] : [])}
          />
          <b role="status">{tally(items, unticked)}</b>
        </label>
        <ul aria-label="Items">
          {items.map(({ text }, index) => (
            <li key={index}>
              <label>
                <input type="checkbox" checked={!unticked.includes(index)} onChange={() => toggle(index)} />
                <span>{text}</span>
              </label>
            </li>
          ))}
        </ul>
      </div>
      <footer>
        {buttons.map(({ choice, label }) => (
          <button
            key={choice}
            type="button"
            className="button"
            // biome-ignore lint/a11y/noAutofocus: Deny is the dialog's default button.
            autoFocus={choice === 'deny'}
            disabled={isOff(choice)}
            aria-keyshortcuts={`Alt+${accessKeyOf(label).toUpperCase()}`}
            onClick={() => bridge.press(choice, unticked)}
          >
            <span>
              {label.slice(0, label.indexOf('&'))}
              <u>{accessKeyOf(label)}</u>
              {label.slice(label.indexOf('&') + 2)}
            </span>
          </button>
        ))}
      </footer>
    </main>
  );
}

const root = document.getElementById('root');
if (root) void bridge.view().then((view) => createRoot(root).render(<ListDialog {...view} />));
