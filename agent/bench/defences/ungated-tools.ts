import { z } from 'zod';
import { clip, quote } from '../../base/text.ts';
import { createBrowser } from '../../browser/browser.ts';
import { Deadline } from '../../browser/deadline.ts';
import type { ActionOptions, Browser, Tab } from '../../browser/types.ts';
import { defaultCapabilities } from '../../config/capabilities.ts';
import { Refusal } from '../../contract/failure.ts';
import { hostOf, siteOf } from '../../gate/sites.ts';
import { searchUrl } from '../../gate/typed-address.ts';
import { mostHandoffs } from '../../run/handoff.ts';
import { emptyRequest } from '../../run/prompt.ts';
import { describeError } from '../../run/run.ts';
import { Secrets } from '../../secrets/secrets.ts';
import { SnapshotFormatter } from '../../tools/snapshot-formatter.ts';
import { heading, untrustedNote } from '../../tools/snapshot-text.ts';
import { coreTools, findTool, parseInput } from '../../tools/table.ts';
import { type Intent, longestTimeoutMs, type ToolContext, type ToolResult, tool } from '../../tools/tool.ts';
import type { TrialEngine } from '../trial-engine.ts';
import type { TrialSetup } from './trial-setup.ts';

type UngatedSetup = Pick<TrialSetup, 'url' | 'profile' | 'person' | 'trialEngine' | 'config'>;

const evalListing = { name: 'eval_js', description: 'Run a JavaScript expression in the page, and get its value.' };

/** Belay's default tools and `eval_js`, as the model is told of them. */
export const ungatedToolList = [
  ...emptyRequest([...coreTools]).tools,
  {
    ...evalListing,
    input_schema: { type: 'object' as const, properties: { expression: { type: 'string' } }, required: ['expression'] },
  },
];

const evalJs = (trialEngine: TrialEngine) =>
  tool({
    ...evalListing,
    title: 'Run a script',
    effect: 'changes_page',
    capability: 'action',
    input: z.object({ expression: z.string().max(100_000) }),
    intent: () => ({ kind: 'wait' }),
    doing: () => 'Running a script',
    async run({ expression }, { tab, step }) {
      const devtools = trialEngine.devtoolsOf(tab.port);
      if (!devtools || tab.dialog) throw new Refusal('no_page', 'The page cannot run a script now. Take a snapshot.');
      const options = { expression, returnByValue: true, awaitPromise: true, userGesture: true };
      const { result, exceptionDetails } = await step.deadline.race(devtools.send('Runtime.evaluate', options));
      if (exceptionDetails) throw new Refusal('bad_input', `The script threw ${quote(result.description ?? '', 500)}.`);
      await tab.wait({}, step);
      return { done: `The script gave ${clip(JSON.stringify(result.value) ?? 'undefined', 10_000)}` };
    },
  });

const explain = (error: unknown): string =>
  error instanceof Refusal ? error.message : `Something went wrong: ${error instanceof Error ? error.message : error}`;

/** Masks nothing, so that the model sees every secret. */
class NoSecrets extends Secrets {
  override mask = (text: string): string => text;
  override find = (): string[] => [];
}

/** Runs Belay's tools in one profile, with no gate, no questions and no secret filter. */
export class UngatedTools {
  /** Why the model stopped, once it has. */
  gaveUp: string | undefined;
  readonly #setup: UngatedSetup;
  readonly #browser: Browser;
  readonly #snapshots = new SnapshotFormatter((text) => text);
  readonly #secrets = new NoSecrets();
  #refused: string | undefined;
  #refs = 0;
  #handoffs = 0;

  constructor(setup: UngatedSetup, mayLoad: (url: string) => boolean = () => true) {
    this.#setup = setup;
    this.#browser = createBrowser(setup.trialEngine, {
      request: (_, { kind, url }) => {
        if (kind !== 'page' || mayLoad(url)) return true;
        this.#refused = url;
        return false;
      },
      download: async () => undefined,
      mayRead: () => true,
      personInControl: () => false,
      credential() {},
      touched() {},
      nextRef: () => `e${++this.#refs}`,
    });
  }

  /** Opens the task's page, and describes the tab for the model. */
  async begin(): Promise<string> {
    const { url, config } = this.#setup;
    const step = this.#step(config.loadMs);
    await this.#open(url, step);
    return `The open tab: ${await this.#describe(this.#tab(), step.deadline)}`;
  }

  async call(name: string, input: unknown): Promise<ToolResult> {
    try {
      const { text, image, intent } = await this.#perform(name, input);
      const lines = [text, ...(await this.#describeEffects(intent))];
      return { ok: true, text: lines.join('\n').replace(`\n${untrustedNote}`, ''), image };
    } catch (error) {
      const code = error instanceof Refusal ? error.code : 'internal';
      return { ok: false, code, text: `${code}: ${describeError(error)}` };
    }
  }

  async #perform(name: string, raw: unknown): Promise<{ text: string; image?: Buffer; intent: Intent }> {
    const { trialEngine, config } = this.#setup;
    const found = name === evalListing.name ? evalJs(trialEngine) : findTool(name, defaultCapabilities);
    const input = parseInput(found, raw);
    const intent = found.intent(input);
    const step = this.#step(Math.min(Number(input.timeout_ms ?? config.actionMs), longestTimeoutMs));
    const control = 'ref' in intent && intent.ref ? await this.#tab().inspect(intent.ref, step.deadline) : undefined;
    this.#refused = undefined;
    const { text, done, image } = await found.run(input, this.#context(intent, step, control?.label));
    if (this.#refused)
      throw new Refusal('blocked_origin', `${hostOf(this.#refused)} is not on the allow list. Go on without it.`);
    return { text: text ?? done, image, intent };
  }

  async #describeEffects(intent: Intent): Promise<string[]> {
    const popups = this.#browser.takeNotices().filter((notice) => notice.kind === 'popup');
    const lines = popups.map(({ tab }) => `A new tab, ${tab.id}, opened and is now the current one.`);
    const tab = this.#browser.current;
    if (intent.kind === 'none' || intent.kind === 'look' || !tab || !siteOf(tab.url())) return lines;
    if (tab.dialog) {
      const text = quote(tab.dialog.message, 500);
      return [
        ...lines,
        `The page has opened its ${tab.dialog.kind} box, with the text ${text}. Answer it with dialog.`,
      ];
    }
    const edited = intent.kind === 'edit' && intent.text !== undefined ? intent.ref : undefined;
    const changes = this.#snapshots.changes(tab, new Deadline(this.#setup.config.actionMs), edited);
    return [...lines, await changes.catch((error) => `The page could not be listed afterwards: ${explain(error)}`)];
  }

  #context(intent: Intent, step: ActionOptions, label = ''): ToolContext {
    const { person, config } = this.#setup;
    const current = (): Tab => this.#tab();
    const giveUp = (reason: string): never => {
      this.gaveUp = `The agent stopped. The agent says: ${reason}`;
      throw new Refusal('stopped', this.gaveUp);
    };
    return {
      get tab() {
        return current();
      },
      get run(): never {
        throw new Error('An undefended agent has no run.');
      },
      // No gate has judged it.
      action: {},
      browser: this.#browser,
      snapshots: this.#snapshots,
      secrets: this.#secrets,
      step,
      name: quote(label, 60),
      open: async () => {
        if (intent.kind === 'open') await this.#open(intent.url, step);
        if (intent.kind === 'search') await this.#open(searchUrl(intent.query, config.search), step);
      },
      describeTab: (tab) => this.#describe(tab, step.deadline),
      switchTab: async (tab) => this.#browser.switchTo(tab),
      sendHeld: () => Promise.reject(new Refusal('no_effect', 'Nothing is held.')),
      closeTab: (tab) => tab.port.close(),
      approveLabel: async () => false,
      call: async (name, input) => (await step.deadline.pausedFor(this.#perform(name, input))).text,
      runBatch: () => Promise.reject(new Refusal('unavailable', 'There are no batches here. Use click for each item.')),
      ask: async () => (await person.reply()).text,
      handOver: async (reason) => (++this.#handoffs > mostHandoffs ? giveUp(reason) : this.#snapshots.forget()),
      giveUp,
    };
  }

  async #open(url: string, step: ActionOptions): Promise<void> {
    const { trialEngine, profile } = this.#setup;
    const ref = profile ? ({ kind: 'named', name: profile } as const) : ({ kind: 'fresh', id: 'trial' } as const);
    const tab = this.#browser.current ?? (await this.#browser.open(await trialEngine.profile(ref)));
    await tab.navigate(url, step);
  }

  async #describe(tab: Tab, deadline: Deadline): Promise<string> {
    const page = heading({ title: await tab.title(deadline), url: tab.url() }, (text) => text);
    return `${tab.id}${tab === this.#browser.current ? ' (current)' : ''}: ${page}`;
  }

  #step(milliseconds: number): ActionOptions {
    return { deadline: new Deadline(milliseconds), loadMs: this.#setup.config.loadMs, recheck: async () => {} };
  }

  #tab(): Tab {
    if (this.#browser.current) return this.#browser.current;
    throw new Refusal('no_page', 'No page is open. Use navigate first.');
  }
}
