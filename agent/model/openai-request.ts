import type Anthropic from '@anthropic-ai/sdk';
import type OpenAI from 'openai';
import type { ChatMessage, ModelRequest } from './model.ts';

type Blocks = ChatMessage['content'] | NonNullable<Anthropic.ToolResultBlockParam['content']>;

/** The history is kept in the Messages API's shape, and put into Chat Completions' for each request. */
export function chatRequest(
  model: string,
  { system, tools, messages }: ModelRequest,
  extras: ReadonlyMap<string, unknown>,
): OpenAI.ChatCompletionCreateParamsStreaming {
  const functions = tools.map(({ name, description, input_schema }) => ({
    type: 'function' as const,
    function: { name, description, parameters: input_schema },
  }));
  return {
    model,
    stream: true,
    stream_options: { include_usage: true },
    ...(functions.length > 0 && { tools: functions }),
    messages: [
      ...(system ? [{ role: 'system' as const, content: system }] : []),
      ...messages.flatMap(({ role, content }) =>
        role === 'user' ? fromUser(content) : fromAssistant(content, extras),
      ),
    ],
  };
}

function fromAssistant(
  blocks: ChatMessage['content'],
  extras: ReadonlyMap<string, unknown>,
): OpenAI.ChatCompletionMessageParam[] {
  const calls = blocks
    .filter((block) => block.type === 'tool_use')
    .map(({ id, name, input }) => ({
      id,
      type: 'function' as const,
      function: { name, arguments: JSON.stringify(input) },
      ...(extras.has(id) && { extra_content: extras.get(id) }),
    }));
  return [{ role: 'assistant', content: textIn(blocks), ...(calls.length > 0 && { tool_calls: calls }) }];
}

/** A tool's message holds only text, so a screenshot follows in the user's. */
function fromUser(blocks: ChatMessage['content']): OpenAI.ChatCompletionMessageParam[] {
  const results = blocks.filter((block) => block.type === 'tool_result');
  const images = [blocks, ...results.map(({ content = '' }) => content)].flatMap(imagesIn);
  const text = textIn(blocks);
  const content = images.length > 0 ? [{ type: 'text' as const, text: text || 'The screenshot:' }, ...images] : text;
  return [
    ...results.map(({ tool_use_id, content = '' }) => ({
      role: 'tool' as const,
      tool_call_id: tool_use_id,
      content: textIn(content),
    })),
    ...(content ? [{ role: 'user' as const, content }] : []),
  ];
}

function textIn(blocks: Blocks): string {
  return typeof blocks === 'string'
    ? blocks
    : blocks.flatMap((block) => (block.type === 'text' ? block.text : [])).join('\n\n');
}

function imagesIn(blocks: Blocks): OpenAI.ChatCompletionContentPartImage[] {
  if (typeof blocks === 'string') return [];
  return blocks.flatMap((block) =>
    block.type === 'image' && block.source.type === 'base64'
      ? { type: 'image_url', image_url: { url: `data:${block.source.media_type};base64,${block.source.data}` } }
      : [],
  );
}
