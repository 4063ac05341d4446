// The page cannot change while page code runs, so within one call nothing needs measuring twice.
let memories: Map<unknown, unknown>[] | undefined;

/** Runs `work`, which must leave the page as it is. What is remembered meanwhile is forgotten at its end. */
export function glance<T>(work: () => T): T {
  if (memories) return work();
  memories = [];
  try {
    return work();
  } finally {
    for (const memory of memories) memory.clear();
    memories = undefined;
  }
}

/** A map that is emptied when the glance ends. */
export function glanceMap<Key, Value>(): () => Map<Key, Value> {
  const memory = new Map<Key, Value>();
  let owner: unknown;
  return () => {
    if (owner !== memories) memories?.push(memory);
    owner = memories;
    return memory;
  };
}

/** `compute`, run once for each key in a glance. */
export function remembered<Key, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const memory = glanceMap<Key, Value>();
  return (key) => {
    if (!memories) return glance(() => compute(key));
    const known = memory();
    if (!known.has(key)) known.set(key, compute(key));
    return known.get(key) as Value;
  };
}
