import { Refusal } from '../contract/failure.ts';
import { type InspectOptions, type LookOptions, unreadRestLine, unreadRowsLead } from '../contract/page.ts';
import type { PageStorage, ScrollDirection } from '../contract/page-actions.ts';
import { storageRoom } from '../contract/storage-room.ts';
import { check, fillOrPick, select } from './choose.ts';
import type { TabConnection } from './connection.ts';
import type { Deadline } from './deadline.ts';
import { answerDialog } from './dialog.ts';
import { isWeb, type PageDocument } from './document.ts';
import { drag } from './drag.ts';
import { fill, fillSecret, leaveField } from './fill.ts';
import { InputOperation } from './input-operation.ts';
import { press } from './keyboard.ts';
import { type FoundSign, LoadingWatch } from './loading.ts';
import { back, navigate, previousEntry } from './navigation.ts';
import { Operation } from './operation.ts';
import { onPage } from './page-access.ts';
import { pasteTable } from './paste-table.ts';
import { type ClickOptions, click, hover } from './pointer.ts';
import type { DialogReply } from './port.ts';
import { continued, read, readControl, scroll, seek, wait } from './reading.ts';
import { refTagsOf } from './ref-tags.ts';
import type { RefRegistry } from './refs.ts';
import { type ResolvedControl, resolveRef } from './resolved-element.ts';
import { type PictureOptions, screenshot } from './screenshot.ts';
import { focusedRef, takeSnapshot } from './snapshot.ts';
import { restoreStorage } from './storage.ts';
import type { ActionOptions, ReadOptions, Tab, TabFillOptions } from './types.ts';
import { type } from './typing.ts';

/** More than four pages of `read`. */
const leastOfList = 50_000;

/** Runs each use of a tab as an operation. The work itself is in the files named after it. */
export class GuardedTab implements Tab {
  readonly id: string;
  readonly #connection: TabConnection;
  readonly #refs: RefRegistry;
  /** The text that is being read page by page. Every action drops it. */
  #paging: { url: string; loads: number; page: number; listCharacters: number; text: string } | undefined;
  #title = '';
  #writtenIn: string | undefined;
  readonly #loading = new LoadingWatch();
  loadingAtRead: FoundSign[] = [];

  constructor(id: string, connection: TabConnection, refs: RefRegistry) {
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

  get isBeforeInput() {
    return this.#connection.wire.isBeforeInput;
  }

  url() {
    return this.#connection.activity.url ?? this.port.url();
  }

  /** A page that cannot answer just now keeps the title that it had. */
  async title(deadline: Deadline) {
    if (this.#connection.responsive)
      this.#title = (await this.#askBriefly(deadline, (page) => page.call('title'))) ?? '';
    return this.#title;
  }

  look(options: LookOptions, deadline: Deadline) {
    const keyFields = this.#connection.policy.listsKeyFields?.();
    return this.observe(deadline, async (operation) => {
      const see = () => takeSnapshot(operation, this.#refs, { ...options, keyFields });
      const view = await (options.awaitsLoading ? this.#loading.whenLoaded(operation, see) : see());
      return { ...view, loading: view.loading.map(({ kind, key }) => ({ kind, key })) };
    });
  }

  read(deadline: Deadline, { page = 1, longMs = 0, isSearch, enough }: ReadOptions = {}) {
    // Doubled at each step, so that paging to the end of a list reads it twice at most.
    const listCharacters = isSearch
      ? Number.MAX_SAFE_INTEGER
      : leastOfList * 2 ** Math.ceil(Math.log2(Math.ceil(page / 4)));
    return this.observe(deadline, async (operation) => {
      const paging = this.#paging;
      const now = { url: this.url(), loads: this.#connection.activity.loads, page, listCharacters };
      const isLongEnough = paging?.listCharacters === listCharacters || !paging?.text.includes(unreadRowsLead);
      const goesOn = paging?.url === now.url && paging.loads === now.loads && paging.page < page && isLongEnough;
      const see = async (loading: FoundSign[] = []) => ({
        text: await read(operation, { longMs, listCharacters, enough, loading }),
        loading,
      });
      const start = goesOn && paging.text.endsWith(unreadRestLine) ? paging.text : undefined;
      const { text: seen, loading } =
        goesOn && !start
          ? { text: paging.text, loading: this.loadingAtRead }
          : await this.#loading.whenLoaded(operation, see);
      // Dropped first, so that a call that follows a refusal gets the page as it is now.
      this.#paging = undefined;
      const text = start ? continued(start, seen) : seen;
      this.#paging = { ...now, text };
      this.loadingAtRead = loading;
      return text;
    });
  }

  takeToasts(result: string, since: number, deadline: Deadline) {
    return this.observe(deadline, (operation) => this.#connection.toasts.take(operation, result, since));
  }

  readControl(ref: string, deadline: Deadline) {
    return this.observe(deadline, (operation) => {
      const { document, id } = this.#refs.resolve(this.#connection.tab, ref);
      return readControl(operation, document, id);
    });
  }

  seek(query: string, deadline: Deadline, longMs: number) {
    return this.observe(deadline, (operation) => seek(operation, query, longMs));
  }

  focusedRef(deadline: Deadline) {
    return this.observe(deadline, (operation) => focusedRef(operation, this.#refs));
  }

  screenshot(secretsIn: (text: string) => string[], deadline: Deadline, options?: PictureOptions & { refs?: boolean }) {
    return this.observe(deadline, (operation) =>
      screenshot(operation, secretsIn, options, options?.refs ? () => refTagsOf(operation, this.#refs) : undefined),
    );
  }

  inspect(ref: string, deadline: Deadline, options?: InspectOptions) {
    return this.#askAbout(ref, deadline, async (document, id) => ({
      ...(await document.call('inspect', id, options)),
      ref,
      frameUrl: document.url,
    }));
  }

  requestClues(ref: string, deadline: Deadline) {
    return this.#askAbout(ref, deadline, (document, id) => document.call('requestClues', id));
  }

  rowList(ref: string, deadline: Deadline) {
    return this.#askAbout(ref, deadline, (document, id) => document.call('rowList', id));
  }

  uniqueWordsInRow(ref: string, deadline: Deadline) {
    return this.#askAbout(ref, deadline, (document, id) => document.call('uniqueWordsInRow', id));
  }

  /** The policy may ask this while it holds the tab's next page, when the page cannot answer. Yes is the safe guess. */
  async hasStorage(deadline: Deadline) {
    if (!this.#connection.responsive) return true;
    return this.observe(deadline, async (operation) => {
      const page = await operation.top();
      return isWeb(page.url) && page.call('hasStorage');
    });
  }

  async memory(deadline: Deadline, room: number) {
    if (!this.#connection.responsive) return undefined;
    return room > storageRoom.brief
      ? this.observe(deadline, async (operation) => (await operation.top()).call('restorableState', room))
      : this.#askBriefly(deadline, (page) => page.call('restorableState', room));
  }

  console() {
    return this.#connection.journal.lines((source) => this.#mayRead(source));
  }

  network() {
    return this.#connection.journal.requests((source) => this.#mayRead(source));
  }

  async previousUrl(deadline: Deadline) {
    return (await deadline.race(previousEntry(this.#connection)))?.url;
  }

  observe<T>(deadline: Deadline, work: (operation: Operation) => Promise<T>): Promise<T> {
    const operation = new Operation(this.#connection, deadline);
    return operation.run(() => work(operation));
  }

  restoreStorage(saved: PageStorage[], deadline: Deadline) {
    return this.observe(deadline, async (operation) => {
      await this.#connection.ready;
      for (const storage of saved) await restoreStorage(await operation.devtools(), storage);
    });
  }

  navigate(url: string, step: ActionOptions) {
    return navigate(this.#connection, url, step);
  }

  back(step: ActionOptions) {
    return this.act(step, back);
  }

  async scroll(to: ScrollDirection, ref: string | undefined, step: ActionOptions) {
    let position = 0;
    await this.act(step, async (action) => {
      position = await scroll(action, to, ref === undefined ? undefined : await this.#resolve(action, ref));
      await action.settle();
    });
    return position;
  }

  wait(until: { text?: string; gone?: boolean }, step: ActionOptions) {
    if (!until.text) this.#loading.forget();
    return this.act(step, (action) => wait(action, until));
  }

  async click(ref: string, step: ActionOptions, options?: ClickOptions) {
    let isWhole = true;
    await this.act(step, async (action) => {
      isWhole = await click(await this.#resolve(action, ref, true), options);
    });
    return isWhole;
  }

  hover(ref: string, step: ActionOptions) {
    return this.use(ref, step, hover);
  }

  async fill(
    ref: string,
    text: string,
    step: ActionOptions,
    { isSecret, replace, approveOption }: TabFillOptions = {},
  ) {
    this.#writtenIn = ref;
    if (isSecret)
      await this.act(step, async (action) => fillSecret(await resolveRef(action, this.#refs.resolve(this, ref)), text));
    else if (replace !== undefined || !approveOption)
      await this.use(ref, step, (held) => fill(held, text, { replace }));
    else return (await this.use(ref, step, (held) => fillOrPick(held, text, approveOption))) ?? 'filled';
    return 'filled';
  }

  type(ref: string, text: string, step: ActionOptions) {
    this.#writtenIn = ref;
    return this.use(ref, step, (held) => type(held, text));
  }

  async takeUnfinishedField(deadline: Deadline) {
    const ref = this.#writtenIn;
    this.#writtenIn = undefined;
    if (!ref || this.dialog) return undefined;
    // It fails if nothing has the focus.
    return ref === (await this.focusedRef(deadline).catch(() => undefined)) ? ref : undefined;
  }

  leaveField(ref: string, step: ActionOptions) {
    return this.use(ref, step, leaveField);
  }

  pasteTable(ref: string, rows: string[][], step: ActionOptions) {
    return this.use(ref, step, (held) => pasteTable(held, rows));
  }

  select(ref: string, option: string, step: ActionOptions, approveOption: (label: string) => Promise<boolean>) {
    return this.use(ref, step, (held) => select(held, option, approveOption));
  }

  check(ref: string, checked: boolean, step: ActionOptions) {
    return this.use(ref, step, (held) => check(held, checked));
  }

  press(ref: string, key: string, step: ActionOptions) {
    if (/enter|escape/i.test(key)) this.#writtenIn = undefined;
    return this.use(ref, step, (held) => press(held, key));
  }

  drag(ref: string, onto: string, step: ActionOptions) {
    return this.use(ref, step, async (held) => drag(held, await this.#resolve(held.action, onto)));
  }

  answerDialog(reply: DialogReply, step: ActionOptions) {
    this.#paging = undefined;
    return answerDialog(this.#connection, reply, step);
  }

  cedeDialogs() {
    this.#connection.answerDialogs('person');
  }

  act(step: ActionOptions, work: (action: InputOperation) => Promise<void>): Promise<void> {
    this.#paging = undefined;
    return new InputOperation(this.#connection, step).perform(work);
  }

  async use<T>(ref: string, step: ActionOptions, work: (held: ResolvedControl) => Promise<T>): Promise<T | undefined> {
    let result: T | undefined;
    await this.act(step, async (action) => {
      result = await work(await this.#resolve(action, ref));
    });
    return result;
  }

  async #resolve(action: InputOperation, ref: string, aims = false): Promise<ResolvedControl> {
    const held = await resolveRef(action, this.#refs.resolve(this, ref), aims);
    if (held.control.writeOnly) throw new Refusal('credential_field', `${ref} is write-only. Only fill can use it.`);
    return held;
  }

  #askAbout<T>(ref: string, deadline: Deadline, ask: (document: PageDocument, id: number) => Promise<T>): Promise<T> {
    return this.observe(deadline, async () => {
      const { document, id } = this.#refs.resolve(this.#connection.tab, ref);
      return ask(document, id);
    });
  }

  /** Nothing, if the page is blank or slow to answer. */
  #askBriefly<T>(deadline: Deadline, ask: (page: PageDocument) => Promise<T>): Promise<T | undefined> {
    return this.observe(deadline, (operation) => {
      const answer = onPage(operation, async (page) => page && ask(page));
      return operation.attempt(answer, deadline.remaining / 4);
    });
  }

  #mayRead(source: string): boolean {
    const sameOrigin = URL.parse(source)?.origin === URL.parse(this.url())?.origin;
    return isWeb(source) && (sameOrigin || this.#connection.policy.mayRead(this.#connection.tab, source));
  }
}
