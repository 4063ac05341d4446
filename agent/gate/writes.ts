import type { HeldRequest } from '../browser/port.ts';

const graphqlFields = ['query', 'variables', 'operationName', 'extensions'];

/** Whether a request may change something. Beacons and GraphQL queries do not. */
export function isWrite({ method, kind, body }: HeldRequest): boolean {
  if (['GET', 'HEAD', 'OPTIONS'].includes(method.toUpperCase()) || kind === 'beacon') return false;
  return !(method === 'POST' && kind === 'other' && onlyQueries(body ?? ''));
}

function onlyQueries(body: string): boolean {
  try {
    const operations: unknown[] = [JSON.parse(body)].flat();
    return operations.length > 0 && operations.every(isQuery);
  } catch {
    return false;
  }
}

// A persisted operation has no text to judge, and a body with other fields only dresses as GraphQL: both are writes.
function isQuery(operation: unknown): boolean {
  if (typeof operation !== 'object' || operation === null || !('query' in operation)) return false;
  if (typeof operation.query !== 'string' || Object.keys(operation).some((key) => !graphqlFields.includes(key)))
    return false;
  return /^(\s|#.*\n)*(\{|(query|fragment)\b)/.test(operation.query) && !/\bmutation\b/.test(operation.query);
}
