import { Download, Maximize2 } from 'lucide-react';
import { type ComponentProps, useState } from 'react';
import type { ExtraProps } from 'react-markdown';
import { asTsv } from '../../agent/contract/cells.ts';
import { request } from '../ipc/bridge.ts';
import { CopyButton, FeedbackButton, IconButton } from '../ui/buttons.tsx';
import { Lightbox } from './lightbox.tsx';

type Element = NonNullable<ExtraProps['node']>;
type Node = Element['children'][number];

const inside = (parent?: Element): Element[] => parent?.children.filter((node) => node.type === 'element') ?? [];

function textOf(node: Node): string {
  if (node.type !== 'element') return node.value;
  return node.tagName === 'img' ? String(node.properties.alt ?? '') : node.children.map(textOf).join('');
}

/** Copying and saving take the cells from the model’s text, not from the screen, so a handle stays `{{email_1}}`. */
export function MarkdownTable({ node, children }: ComponentProps<'table'> & ExtraProps) {
  const rows = () =>
    inside(node)
      .flatMap(inside)
      .map((row) => inside(row).map(textOf));
  const [isLarge, setLarge] = useState(false);
  // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it.
  const table = <table tabIndex={0}>{children}</table>;
  return (
    <div className="answer-table">
      {table}
      <div>
        <IconButton icon={Maximize2} label="Show the table larger" onClick={() => setLarge(true)} />
        <CopyButton label="Copy the table" getText={() => asTsv(rows())} />
        <FeedbackButton
          icon={Download}
          label="Save as CSV"
          doneLabel="Saved"
          action={() => request('story.saveTable', { rows: rows() })}
        />
      </div>
      <Lightbox
        label="Table"
        heading={<b className="grow">From the answer</b>}
        closeLabel="Close the table"
        isOpen={isLarge}
        onClose={() => setLarge(false)}
      >
        <div className="markdown large-table">{table}</div>
      </Lightbox>
    </div>
  );
}
