import { ModelError } from '../model/errors.ts';
import { type ContextWindow, contextOf, type ModelReply, type ModelRequest, tokensSent } from '../model/model.ts';
import { estimateRequest } from '../model/tokens.ts';

/** Every request pays for the whole conversation, so Belay fills no more than this even of a larger context. */
const mostTokens = 200_000;
const largestContext = (): ContextWindow => contextOf('The model', mostTokens);
/** The rest is for the reply, and for the error of the estimate. */
const [usualShare, utmostShare] = [0.75, 0.9];
/** Less than this holds no task with a useful part of a page. */
export const leastRoom = 1000;

/** Says how much of the model's context a request takes, from an estimate that the server's own counts correct. */
export class ContextBudget {
  #window = largestContext();
  /** Real tokens for each estimated one. */
  #scale = 1;
  /** What the server counted beyond the scaled estimate, in the messages so far. */
  #excess = 0;

  set window(window: ContextWindow | undefined) {
    this.#window = window && window.tokens < mostTokens ? window : largestContext();
  }

  /** In estimated tokens: what can be added to `request` before the conversation must be shortened. */
  roomAfter(request: ModelRequest, share = usualShare): number {
    const excess = request.messages.some(({ role }) => role === 'assistant') ? this.#excess : 0;
    return Math.floor((share * this.#window.tokens - excess) / this.#scale) - estimateRequest(request);
  }

  /** Whether the model can take `request` and still give a short reply. */
  fits(request: ModelRequest): boolean {
    return this.roomAfter(request, utmostShare) >= 0;
  }

  count(request: ModelRequest, reply: ModelReply): void {
    const estimate = estimateRequest(request);
    // No tokenizer takes more than a token for a byte.
    if (request.messages.length === 1) this.#scale = Math.min(4, Math.max(1, tokensSent(reply) / estimate));
    this.#excess = Math.max(0, tokensSent(reply) - this.#scale * estimate);
  }

  /** Throws unless the system prompt and the tools leave room to work in. */
  requireRoom({ system, tools }: ModelRequest): void {
    const bare = { system, tools, messages: [] };
    if (this.roomAfter(bare) >= leastRoom) return;
    const { description, advice } = this.#window;
    const needed = Math.ceil((this.#scale * estimateRequest(bare)) / 100) * 100;
    throw new ModelError(
      'too_long',
      `${description} Belay's tools take about ${needed.toLocaleString('en')} of them, which leaves too little for a page. ${advice}`,
    );
  }

  /** For a request that is too long although the conversation has been shortened. */
  overflow(cause = "The message is too long for the model's context."): ModelError {
    return new ModelError('too_long', `${cause} ${this.#window.advice} Or send a shorter message.`);
  }
}
