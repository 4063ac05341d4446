import type { PageListenerIndex, PageReader } from '../contract/page.ts';
import { asides } from './asides.ts';
import { boxInView } from './boxes-in-view.ts';
import { holdsCredentials } from './holds-credentials.ts';
import { control, inspect } from './inspect.ts';
import { withLayoutCache } from './layout-cache.ts';
import { listenerIndex } from './listener-index.ts';
import { loadingSigns } from './loading.ts';
import { readAsMarkdown } from './markdown.ts';
import { requestClues } from './request-clues.ts';
import { rowList } from './row-list.ts';
import { inView } from './screenshot-masks.ts';
import { takeSnapshot } from './snapshot.ts';
import { takeToasts } from './toasts.ts';
import { uniqueWordsInRow } from './unique-words.ts';

/** A document that has only just begun to load has no root element. */
const isEmpty = (): boolean => document.documentElement === null;

let skipsAsides = false;

export const pageReader: PageReader & PageListenerIndex = {
  ...listenerIndex,
  look: (options) =>
    isEmpty()
      ? {
          title: '',
          controls: [],
          total: 0,
          withheld: [],
          blockers: [],
          frames: [],
          lists: [],
          messages: [],
          prose: [],
          loading: [],
        }
      : withLayoutCache(() => takeSnapshot(options)),
  inspect: (id, options) => withLayoutCache(() => inspect(id, options)),
  control: (id) => withLayoutCache(() => control(id)),
  requestClues: (id) => withLayoutCache(() => requestClues(id)),
  rowList: (id) => withLayoutCache(() => rowList(id)),
  uniqueWordsInRow: (id) => withLayoutCache(() => uniqueWordsInRow(id)),
  read: (enough) =>
    isEmpty()
      ? []
      : withLayoutCache(() => readAsMarkdown(undefined, { skipped: skipsAsides ? asides() : undefined, enough })),
  leaveOutAsides() {
    skipsAsides = true;
  },
  loadingSigns: () => (isEmpty() ? [] : withLayoutCache(loadingSigns)),
  takeToasts,
  boxesInView: (ids) => withLayoutCache(() => ids.map(boxInView)),
  inView: (secrets) => (isEmpty() ? { text: '', masks: [] } : withLayoutCache(() => inView(secrets))),
  holdsCredentials: (handle) => !isEmpty() && withLayoutCache(() => holdsCredentials(handle)),
};
