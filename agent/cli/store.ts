import { UsageError } from '../config/environment.ts';
import { StoreError } from '../store/database.ts';
import { Store } from '../store/store.ts';

export function openStore(home: string): Store {
  try {
    return new Store(home);
  } catch (error) {
    throw error instanceof StoreError ? new UsageError(error.message) : error;
  }
}

export function withStore<T>(home: string, use: (store: Store) => T): T {
  const store = openStore(home);
  try {
    return use(store);
  } finally {
    store.close();
  }
}
