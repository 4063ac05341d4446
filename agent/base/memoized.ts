/** A pure function that remembers its results. Once it has `most`, it starts afresh. */
export function memoized<Key, Value>(most: number, compute: (key: Key) => Value): (key: Key) => Value {
  const results = new Map<Key, Value>();
  return (key) => {
    if (results.has(key)) return results.get(key) as Value;
    if (results.size >= most) results.clear();
    const result = compute(key);
    results.set(key, result);
    return result;
  };
}
