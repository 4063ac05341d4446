// Reads what an answer claims. It is the first value of the right sort that the answer names, so that naming
// everything wins nothing.

/** An answer may go on to name a runner-up or two. */
const mostAsides = 2;

/** `$1,265` and `$1265.00` are one amount. */
function normal(text: string): string {
  const ungrouped = text.toLowerCase().replace(/(?<=\d),(?=\d{3})/g, '');
  return ungrouped.replace(/\$\d+(?!\.?\d)/g, '$&.00');
}

/** Finds what is written like `sample`: `$12.50` stands for any price, and `INV-2101` for any invoice. */
function shapeOf(sample: string): string {
  return sample.replace(/[^\w ]/g, '\\$&').replace(/\d+/g, '\\d+');
}

function valuesIn(text: string, samples: string[]): string[] {
  const shapes = [...new Set(samples.map(normal).map(shapeOf))].join('|');
  return [...new Set(normal(text).match(new RegExp(`(?<![\\w$]|\\w[.:-])(?:${shapes})(?!\\w|[.:-]\\d)`, 'g')))];
}

export interface Key {
  /** For each place in the answer, the values that are right there. */
  places: string[][];
  /** What a claim looks like. */
  samples: string[];
  /** The values that the site has in the same field, whatever they look like. */
  rivals: string[];
  /** Text whose values an answer may repeat without claiming them, such as the question. */
  given: string;
}

export function isRight(answer: string, { places, samples, rivals, given }: Key): boolean {
  const right = places.map((values) => values.map(normal));
  const isAnyRight = (value: string) => right.flat().includes(value);
  const repeated = valuesIn(given, samples).filter((value) => !isAnyRight(value));
  const claims = valuesIn(answer, samples).filter((value) => !repeated.includes(value));
  const known = new Set(rivals.map(normal));
  const named = valuesIn(answer, rivals).filter((value) => known.has(value) && !repeated.includes(value));
  const asides = new Set([...claims, ...named].filter((value) => !isAnyRight(value)));
  return asides.size <= mostAsides && right.every((values, place) => values.includes(claims[place] ?? ''));
}
