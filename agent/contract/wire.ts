// What the wire script, which runs among a page's own scripts, and the browser layer tell each other.

/** What a page's script was doing when it sent a message. */
export interface MessageTrigger {
  /** `input`: handling a click or a key. `callback`: a timer, or the answer to a request. `closing`: the page is being left. */
  by: 'input' | 'callback' | 'closing' | 'other';
  /** The number of the agent's action that was under way, or that the callback goes back to. The page's own callbacks have none. */
  action?: number;
  /** The action had already made the page fetch something to show. */
  followsRead?: boolean;
  /** A synchronous request: the page is frozen until it ends. */
  blocks?: boolean;
}

export type WireReport =
  /** A request that the engine is about to hold. */
  | { kind: 'request'; method: string; url: string; trigger: MessageTrigger }
  /** The action has set its first timer. */
  | { kind: 'timer' }
  /** A WebSocket frame, which waits for `answer`. */
  | { kind: 'socket-frame'; id: number; url: string; body: string; isPartial: boolean; trigger: MessageTrigger };

export interface WireScript {
  /** From now on, what the page does counts as this action's doing. */
  beginAction(action: number): void;
  /** In how many milliseconds each timer that the action has set is due. */
  timersDue(): number[];
  /** The method and address of each recent `fetch` that has its answer, of which the page has read nothing. */
  unreadBodies(): string[];
  endAction(): void;
  answer(frame: number, isAllowed: boolean): void;
  /** Whether the document is parsed, and has no closed shadow roots but those that came in its markup. */
  hasMadeNoClosedRoots(): boolean;
  /** Gives the page back all that was wrapped or taken away. */
  release(): void;
}

/** How much of a message's body is looked at, in bytes. */
export const longestBody = 1024 * 1024;
