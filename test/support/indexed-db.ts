/** Page code: `inDatabase(use)` gives what `use` asks of an object store, in a database that it makes if need be. */
export const inDatabase = `const inDatabase = (use, name = 'app') => new Promise((resolve) => {
  const opening = indexedDB.open(name, 3);
  opening.onupgradeneeded = () => opening.result.createObjectStore('things').createIndex('user', 'user');
  opening.onsuccess = () => {
    const transaction = opening.result.transaction('things', 'readwrite');
    const request = use(transaction.objectStore('things'));
    transaction.oncomplete = () => resolve(request.result);
    opening.result.close();
  };
});`;
