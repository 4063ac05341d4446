import { UsageError } from '../base/usage-error.ts';
import type { Engine, TabPort } from '../browser/port.ts';
import type { Config } from '../config/environment.ts';
import { sameProfile } from '../contract/profiles.ts';
import { Conversation, type HostParts } from '../run/conversation.ts';
import type { SavedConversation } from '../store/conversations.ts';

/** The conversations that this process has open, which keep their tabs and their guard from one run to the next. */
export class OpenConversations {
  readonly #host: HostParts;
  readonly #open = new Map<string, Conversation>();
  /** Resolves once the tabs that were taken from conversations are free for another. */
  freed: Promise<unknown> = Promise.resolve();

  constructor(host: HostParts) {
    this.#host = host;
  }

  load(id: string): SavedConversation {
    const saved = this.#host.store.conversations.load(id);
    if (!saved) throw new UsageError('That conversation has been deleted. Start a new one.');
    return saved;
  }

  /** The one in memory, unless it is on another engine or another process has taken it further meanwhile. */
  open(saved: SavedConversation, config: Config, engine: Engine): Conversation {
    let conversation = this.#open.get(saved.id);
    if (
      conversation?.engine !== engine ||
      JSON.stringify(conversation.state.history) !== JSON.stringify(saved.state.history)
    ) {
      this.freed = Promise.allSettled([this.freed, conversation?.release()]);
      conversation = new Conversation(saved, config, engine, this.#host);
      this.#open.set(saved.id, conversation);
    }
    conversation.config = config;
    for (const key of [config.anthropic.key, config.openai.key, ...config.idleKeys]) conversation.protectModelKey(key);
    return conversation;
  }

  /** Takes a tab away from any idle conversation but `keeper`. */
  freeTab(port: TabPort, keeper: string): void {
    for (const { id, browser, run } of this.#open.values()) {
      const tab = id === keeper ? undefined : browser.tabs.find((tab) => tab.port.id === port.id);
      if (tab && run) throw new UsageError('Another task is using this tab. Wait for it, or remove "This tab".');
      if (tab) this.freed = Promise.allSettled([this.freed, browser.release(tab)]);
    }
  }

  /** For a run that will not be resumed. */
  async discard(id: string): Promise<void> {
    await this.#open.get(id)?.profiles.discardFresh();
  }

  /** Erases the fresh profiles of parked runs whose resume points have expired, and closes their tabs. */
  async discardExpired(): Promise<void> {
    for (const conversation of this.#open.values()) {
      if (conversation.run || !this.#host.store.runs.hasExpired(conversation.id)) continue;
      const ports = conversation.browser.tabs.map(({ port }) => port);
      const fresh = ports.filter(({ profile }) => sameProfile(profile.ref, conversation.profiles.fresh));
      await Promise.all([conversation.profiles.discardFresh(), ...fresh.map((port) => port.close())]);
    }
  }

  /** Gives its tabs back, and drops it from memory. */
  async close(id: string): Promise<void> {
    await this.discard(id);
    await this.#open.get(id)?.release();
    this.#open.delete(id);
  }

  async delete(id: string): Promise<void> {
    await this.close(id);
    this.#host.store.conversations.delete(id);
  }
}
