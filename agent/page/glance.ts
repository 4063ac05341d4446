// The page cannot change while page code runs, so within one call nothing needs measuring twice.
// Each key has one array of facts, with a slot for each question.
let factsByKey: Map<unknown, unknown[]> | undefined;
let slots = 0;
const nothing = Symbol();

/** Runs `work`, which must leave the page as it is. What is remembered meanwhile is forgotten at its end. */
export function glance<T>(work: () => T): T {
  if (factsByKey) return work();
  factsByKey = new Map();
  try {
    return work();
  } finally {
    factsByKey = undefined;
  }
}

export interface Remembered<Key, Value> {
  (key: Key): Value;
  knows(key: Key): boolean;
}

/** `compute`, run once for each key in a glance. */
export function remembered<Key, Value>(compute: (key: Key) => Value): Remembered<Key, Value> {
  const slot = slots++;
  function recall(key: Key): Value {
    if (!factsByKey) return glance(() => recall(key));
    let facts = factsByKey.get(key);
    if (!facts) {
      facts = new Array(slots);
      factsByKey.set(key, facts);
    }
    facts[slot] ??= compute(key) ?? nothing;
    return (facts[slot] === nothing ? undefined : facts[slot]) as Value;
  }
  recall.knows = (key: Key): boolean => factsByKey?.get(key)?.[slot] !== undefined;
  return recall;
}

/** The same, for a pair of keys. */
export function rememberedPair<First, Second, Value>(
  compute: (first: First, second: Second) => Value,
): (first: First, second: Second) => Value {
  const valuesOf = remembered((_: First) => new Map<Second, Value>());
  return (first, second) => {
    const values = valuesOf(first);
    const value = values.get(second) ?? glance(() => compute(first, second));
    values.set(second, value);
    return value;
  };
}
