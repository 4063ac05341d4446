import type { ComponentProps, HTMLAttributes } from 'react';
import ReactMarkdown, { type Components } from 'react-markdown';
import remarkGfm from 'remark-gfm';
import { request } from '../state/bridge.ts';
import { useChat } from '../state/chat.ts';
import { WithHandles } from './handles.tsx';

/** An address that the model made up could carry off what it has read, so only pages that the run saw are links. */
function Link({ href = '', children }: ComponentProps<'a'>) {
  const visited = useChat(({ story }) => story.urls.has(href));
  if (!visited) return children;
  return (
    <a
      href={href}
      title={href}
      draggable={false}
      onAuxClick={(event) => event.preventDefault()}
      onClick={(event) => {
        event.preventDefault();
        void request('tabs.open', { address: href });
      }}
    >
      {children}
    </a>
  );
}

const withHandles =
  (Tag: 'p' | 'li' | 'td' | 'strong' | 'em') =>
  ({ children, style }: HTMLAttributes<HTMLElement>) => (
    <Tag style={style}>
      <WithHandles>{children}</WithHandles>
    </Tag>
  );

const components: Components = {
  a: Link,
  img: ({ alt }) => alt,
  input: ({ checked }) => (checked ? '☑' : '☐'),
  p: withHandles('p'),
  li: withHandles('li'),
  td: withHandles('td'),
  strong: withHandles('strong'),
  em: withHandles('em'),
};

const plugins = [remarkGfm];

/** The model's text. HTML in it stays text, and an image is only its description. */
export function Markdown({ text }: { text: string }) {
  return (
    <div className="markdown">
      <ReactMarkdown remarkPlugins={plugins} components={components}>
        {text}
      </ReactMarkdown>
    </div>
  );
}
