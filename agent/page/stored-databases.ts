// Copies an origin's IndexedDB, where some sites keep a sign-in or a basket. Half a database could mislead its site, so
// each is copied whole or not at all.
import type { CopiedValue, DatabaseCopy } from '../contract/database-copy.ts';
import type { StorageCopy } from '../contract/page-actions.ts';
import { storageRoom } from '../contract/storage-room.ts';
import { smallestFirst } from './stored-entries.ts';

/** A database cannot be opened while its page upgrades it, which may take any time. */
const longestWaitMs = (room: number): number => (room > storageRoom.brief ? 3000 : 500);

/** Names and copies of as many databases as fit. Nothing, if they cannot be read just now. */
export function copyDatabases(room: number): Promise<StorageCopy | undefined> {
  const late = new Promise<undefined>((resolve) => setTimeout(resolve, longestWaitMs(room)));
  return Promise.race([copyAll(room).catch(() => undefined), late]);
}

async function copyAll(room: number): Promise<StorageCopy> {
  const names = (await indexedDB.databases()).map(({ name = '' }) => name);
  return smallestFirst(await Promise.all(names.map((name) => copyDatabase(name, room))), room);
}

const resultOf = <T>(request: IDBRequest<T>): Promise<T> =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

async function copyDatabase(name: string, room: number): Promise<[string, string] | undefined> {
  const opening = indexedDB.open(name);
  // It has been deleted since it was listed, and must not be made again.
  opening.onupgradeneeded = () => opening.transaction?.abort();
  const database = await resultOf(opening);
  const names = [...database.objectStoreNames];
  const transaction = names.length > 0 ? database.transaction(names) : undefined;
  // It closes once the transaction is over, and meanwhile the page can ask for an upgrade without being blocked.
  database.close();
  const copier = new ValueCopier(room);
  const stores: DatabaseCopy['stores'] = [];
  try {
    for (const name of names) if (transaction) stores.push(await copyStore(transaction.objectStore(name), copier));
    await Promise.all(copier.reads);
  } catch (error) {
    if (error instanceof RangeError) return undefined;
    throw error;
  }
  return [name, JSON.stringify({ version: database.version, stores } satisfies DatabaseCopy)];
}

async function copyStore(store: IDBObjectStore, copier: ValueCopier): Promise<DatabaseCopy['stores'][number]> {
  const indexes = [...store.indexNames].map((name) => {
    const { keyPath, unique, multiEntry } = store.index(name);
    return { name, keyPath, unique, multiEntry };
  });
  const records: [CopiedValue, CopiedValue][] = [];
  // In growing batches: records may be few and huge, or many and tiny.
  for (let count = 1, rest: IDBKeyRange | null = null; ; count *= 4) {
    const [keys, values]: [IDBValidKey[], unknown[]] = await Promise.all([
      resultOf(store.getAllKeys(rest, count)),
      resultOf(store.getAll(rest, count)),
    ]);
    for (const [at, key] of keys.entries()) records.push([copier.copy(key), copier.copy(values[at])]);
    if (keys.length < count) break;
    rest = IDBKeyRange.lowerBound(keys.at(-1), true);
  }
  return { name: store.name, keyPath: store.keyPath, autoIncrement: store.autoIncrement, indexes, records };
}

/** Throws a `RangeError` for too much, a cycle, or what no script can copy, such as a key that cannot be exported. */
class ValueCopier {
  /** The copies of files are whole only once these are over. */
  readonly reads: Promise<unknown>[] = [];
  #room: number;

  constructor(room: number) {
    this.#room = room;
  }

  copy(value: unknown): CopiedValue {
    this.#take(typeof value === 'string' ? value.length + 3 : 5);
    if (typeof value === 'string' || typeof value === 'boolean' || value === null) return value;
    if (typeof value !== 'object') return [typeof value, String(value)];
    const type = Object.prototype.toString.call(value).slice('[object '.length, -1);
    const all = (items: Iterable<unknown>): CopiedValue[] => Array.from(items, (item) => this.copy(item));
    if (Array.isArray(value) || value instanceof Set || value instanceof Map) return [type, all(value)];
    if (type === 'Object') return [type, all(Object.entries(value))];
    if (value instanceof Date) return [type, value.getTime()];
    if (value instanceof RegExp) return [type, [value.source, value.flags]];
    if (value instanceof ArrayBuffer || ArrayBuffer.isView(value)) {
      this.#take(value.byteLength);
      return [type, base64Of(value)];
    }
    if (!(value instanceof Blob)) throw new RangeError(`A ${type} cannot be copied.`);
    this.#take(value.size);
    const { name, lastModified } = value as Partial<File>;
    const content = { name, lastModified, type: value.type, bytes: '' };
    this.reads.push(value.arrayBuffer().then((bytes) => Object.assign(content, { bytes: base64Of(bytes) })));
    return ['Blob', content];
  }

  #take(characters: number): void {
    this.#room -= characters;
    if (this.#room < 0) throw new RangeError('The database is too large to copy.');
  }
}

function base64Of(data: ArrayBuffer | ArrayBufferView): string {
  const bytes = ArrayBuffer.isView(data)
    ? new Uint8Array(data.buffer, data.byteOffset, data.byteLength)
    : new Uint8Array(data);
  let text = '';
  for (let at = 0; at < bytes.length; at += 8192) text += String.fromCharCode(...bytes.subarray(at, at + 8192));
  return btoa(text);
}
