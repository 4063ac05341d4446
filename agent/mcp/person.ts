import type { Server } from '@modelcontextprotocol/sdk/server/index.js';
import type { ElicitRequestFormParams, ElicitResult } from '@modelcontextprotocol/sdk/types.js';
import type { RunEvent, RunSummary } from '../contract/events.ts';
import type { UserMessage } from '../contract/messages.ts';
import { nobody, type Person } from '../contract/person.ts';
import type { Approval, ApprovalAnswer, ModelQuestion, PartialYes } from '../contract/questions.ts';

type Field = ElicitRequestFormParams['requestedSchema']['properties'][string];

const itemField = (index: number): string => `item_${index + 1}`;

/** The person behind an MCP client, reached by elicitation if the client has it. They have no page to clear. */
export class ClientPerson implements Person {
  readonly clear = nobody.clear;
  readonly #server: Server;
  readonly #timeoutMs: number;
  #asked: (RunEvent & { type: 'question' }) | undefined;
  #firstRequest: Promise<unknown> | undefined;

  constructor(server: Server, timeoutMs: number) {
    this.#server = server;
    this.#timeoutMs = timeoutMs;
  }

  /** A question is worded from its event, which has been through the run's filter. */
  watch(event: RunEvent): void {
    if (event.type === 'question') this.#asked = event;
  }

  async approve(
    { id, items = [] }: Approval,
    _run: RunSummary,
    signal: AbortSignal,
  ): Promise<ApprovalAnswer | PartialYes> {
    const result = await this.#elicit(id, 'approve', { type: 'boolean', title: 'Allow once', default: false }, signal);
    if (!result || result.action === 'cancel') return 'unanswered';
    if (result.action !== 'accept' || result.content?.approve !== true) return 'deny';
    const unticked = [...items.keys()].filter((index) => (result.content?.[itemField(index)] ?? true) !== true);
    return unticked.length > 0 ? { unticked } : 'once';
  }

  async reply({ id }: ModelQuestion, _run: RunSummary, signal: AbortSignal): Promise<UserMessage | undefined> {
    const result = await this.#elicit(id, 'answer', { type: 'string', title: 'Your answer' }, signal);
    const text = result?.action === 'accept' && result.content?.answer;
    return typeof text === 'string' && text.trim() ? { text } : undefined;
  }

  /** Nothing, if the client cannot ask, fails to, or takes too long. */
  async #elicit(id: string, name: string, field: Field, signal: AbortSignal): Promise<ElicitResult | undefined> {
    if (this.#asked?.question.id !== id) return undefined;
    const { text, question } = this.#asked;
    const options = question.kind === 'prompt' ? question.options.map((option) => `- ${option}`) : [];
    const items = (question.kind === 'approval' && question.items) || [];
    const ticks = items.map(({ text }, index): [string, Field] => [
      itemField(index),
      { type: 'boolean', title: `${index + 1}. ${text}`, default: true },
    ]);
    // Clients built on the TypeScript SDK ignore the withdrawal of request 0, so a ping uses that id up.
    this.#firstRequest ??= this.#server.ping().catch(() => {});
    return this.#server
      .elicitInput(
        {
          message: [text, ...options].join('\n'),
          requestedSchema: {
            type: 'object',
            properties: { [name]: field, ...Object.fromEntries(ticks) },
            required: [name],
          },
        },
        { signal, timeout: this.#timeoutMs },
      )
      .catch(() => undefined);
  }
}
