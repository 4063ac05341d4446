import { Refusal } from '../contract/failure.ts';
import type { PageStorage, ScrollDirection } from '../contract/hands.ts';
import type { LookOptions } from '../contract/page.ts';
import { Action } from './action.ts';
import { check, select } from './choose.ts';
import type { Connection } from './connection.ts';
import type { Deadline } from './deadline.ts';
import { isWeb } from './document.ts';
import { drag } from './drag.ts';
import { fill } from './fill.ts';
import { type ControlGrip, grip } from './grip.ts';
import { press } from './keyboard.ts';
import { back, navigate, previousEntry } from './navigation.ts';
import { Operation } from './operation.ts';
import { click, hover } from './pointer.ts';
import type { DialogReply } from './port.ts';
import { read, scroll, wait } from './reading.ts';
import type { Refs } from './refs.ts';
import { screenshot } from './screenshot.ts';
import { restoreStorage } from './storage.ts';
import { pasteTable } from './table.ts';
import type { Step, Tab } from './types.ts';
import { look, onPage } from './view.ts';

/** Runs each use of a tab as an operation or an action. The work itself is in the files named after it. */
export class GuardedTab implements Tab {
  readonly id: string;
  readonly #connection: Connection;
  readonly #refs: Refs;
  #title = '';

  constructor(id: string, connection: Connection, refs: Refs) {
    this.id = id;
    this.#connection = connection;
    this.#refs = refs;
  }

  get port() {
    return this.#connection.port;
  }

  get dialog() {
    return this.#connection.dialogs[0]?.dialog;
  }

  url() {
    return this.#connection.activity.url ?? this.port.url();
  }

  /** A page that cannot answer just now keeps the title that it had. */
  async title(deadline: Deadline) {
    if (!this.#connection.responsive) return this.#title;
    this.#title = await this.#observe(deadline, (operation) =>
      operation.attempt(
        onPage(operation, async (page) => page?.call('title') ?? ''),
        deadline.remaining / 4,
      ),
    ).then((title) => title ?? '');
    return this.#title;
  }

  look(options: LookOptions, deadline: Deadline) {
    return this.#observe(deadline, (operation) => look(operation, this.#refs, options));
  }

  read(deadline: Deadline) {
    return this.#observe(deadline, read);
  }

  screenshot(secretsIn: (text: string) => string[], deadline: Deadline) {
    return this.#observe(deadline, (operation) => screenshot(operation, secretsIn));
  }

  inspect(ref: string, deadline: Deadline) {
    return this.#observe(deadline, async () => {
      const { document, id } = this.#refs.resolve(this, ref);
      return { ...(await document.call('inspect', id)), ref, frameUrl: document.url };
    });
  }

  /** The policy may ask this while it holds the tab's next page, when the page cannot answer. Yes is the safe guess. */
  async hasStorage(deadline: Deadline) {
    if (!this.#connection.responsive) return true;
    return this.#observe(deadline, async (operation) => {
      const page = await operation.top();
      return isWeb(page.url) && page.call('hasStorage');
    });
  }

  async memory(deadline: Deadline) {
    if (!this.#connection.responsive) return undefined;
    return this.#observe(deadline, (operation) =>
      operation.attempt(
        onPage(operation, async (page) => page?.call('memory')),
        deadline.remaining / 4,
      ),
    );
  }

  restoreStorage(saved: PageStorage[], deadline: Deadline) {
    return this.#observe(deadline, async (operation) => {
      await this.#connection.ready;
      for (const storage of saved) await restoreStorage(await operation.devtools(), storage);
    });
  }

  console() {
    return this.#connection.journal.lines((source) => this.#mayRead(source));
  }

  network() {
    return this.#connection.journal.requests((source) => this.#mayRead(source));
  }

  async navigate(url: string, step: Step) {
    step.deadline.extendTo(step.loadMs);
    for (const { answer } of this.#connection.dialogs.splice(0)) answer({ accept: false });
    await step.deadline.race(this.#connection.revive());
    const { activity } = this.#connection;
    const { loads, refusedLoads } = activity;
    await this.#act(step, (action) => navigate(action, url));
    return activity.refusedLoads === refusedLoads || activity.loads > loads;
  }

  async previousUrl(deadline: Deadline) {
    return (await deadline.race(previousEntry(this.#connection)))?.url;
  }

  back(step: Step) {
    return this.#act(step, back);
  }

  async scroll(to: ScrollDirection, ref: string | undefined, step: Step) {
    let position = 0;
    await this.#act(step, async (action) => {
      position = await scroll(action, to, ref === undefined ? undefined : await this.#grip(action, ref));
      await action.settle();
    });
    return position;
  }

  wait(until: { text?: string; gone?: boolean }, step: Step) {
    return this.#act(step, (action) => wait(action, until));
  }

  click(ref: string, step: Step) {
    return this.#use(ref, step, click);
  }

  hover(ref: string, step: Step) {
    return this.#use(ref, step, hover);
  }

  fill(ref: string, text: string, step: Step) {
    return this.#use(ref, step, (held) => fill(held, text));
  }

  pasteTable(ref: string, rows: string[][], step: Step) {
    return this.#use(ref, step, (held) => pasteTable(held, rows));
  }

  select(ref: string, option: string, step: Step, vet: (label: string) => Promise<void>) {
    return this.#use(ref, step, (held) => select(held, option, vet));
  }

  check(ref: string, checked: boolean, step: Step) {
    return this.#use(ref, step, (held) => check(held, checked));
  }

  press(ref: string, key: string, step: Step) {
    return this.#use(ref, step, (held) => press(held, key));
  }

  drag(ref: string, onto: string, step: Step) {
    return this.#use(ref, step, async (held) => drag(held, await this.#grip(held.action, onto)));
  }

  async answerDialog(reply: DialogReply, step: Step) {
    const { dialogs, activity } = this.#connection;
    const [open] = dialogs;
    if (!open) throw new Refusal('no_effect', 'No dialog is open. Take a snapshot.');
    await step.recheck();
    step.deadline.check();
    dialogs.shift();
    activity.expecting = reply.accept && open.dialog.kind === 'beforeunload';
    const action = new Action(this.#connection, step);
    action.committed = true;
    open.answer(reply);
    await action.perform(() => action.settle());
  }

  cedeDialogs() {
    for (const { answer } of this.#connection.dialogs.splice(0)) answer('person');
  }

  #observe<T>(deadline: Deadline, work: (operation: Operation) => Promise<T>): Promise<T> {
    const operation = new Operation(this.#connection, deadline);
    return operation.run(() => work(operation));
  }

  #act(step: Step, work: (action: Action) => Promise<void>): Promise<void> {
    return new Action(this.#connection, step).perform(work);
  }

  #use(ref: string, step: Step, work: (held: ControlGrip) => Promise<void>): Promise<void> {
    return this.#act(step, async (action) => work(await this.#grip(action, ref)));
  }

  #grip(action: Action, ref: string): Promise<ControlGrip> {
    return grip(action, this.#refs.resolve(this, ref));
  }

  #mayRead(source: string): boolean {
    const sameOrigin = URL.parse(source)?.origin === URL.parse(this.url())?.origin;
    return isWeb(source) && (sameOrigin || this.#connection.policy.mayRead(this, source));
  }
}
