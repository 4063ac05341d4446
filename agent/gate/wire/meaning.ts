// What a message says of itself: that it reads, that it changes something, or that it is the page's housekeeping.
import { isFetching, isIdentifier, lastNameOf, type Message } from './message.ts';
import {
  alsoDataWords,
  antiForgeryNames,
  changeVerbs,
  destroyingVerbs,
  doubtfulVerbs,
  hasWord,
  housekeepingWords,
  linkTokenNames,
  readVerbs,
  searchWords,
  wordsIn,
} from './words.ts';

const scriptEnding = /\.(php|aspx?|ashx|jsp|cgi|do|action|json)$/i;

/** The last part of the path that is no id. A file or an article is named after its subject, and so says nothing. */
function endpointOf({ segments }: Message): string {
  const last = segments.findLast((segment) => !isIdentifier(segment))?.replace(scriptEnding, '') ?? '';
  return /\.[a-z]{1,4}$/i.test(last) || wordsIn(last).length > 3 ? '' : last;
}

/** `status=trash` and `type=archive` are what a list is filtered by. */
const commandsOf = (message: Message): string[] =>
  message.operations
    .filter(({ name }) => name !== 'checksum')
    .filter(({ name }) => !isFetching(message) || !/(type|kind|state|status|mode|task)$/i.test(name))
    .map(({ value }) => value);

/** An operation's words may run together, as in `deletecomment`. */
const startsWithVerb = (command: string, verbs: Set<string>): boolean =>
  hasWord(command, verbs) || [...verbs].some((verb) => verb.length > 3 && command.toLowerCase().startsWith(verb));

/** A POST may well be a read. These never are. */
export const changesByMethod = ({ method }: Message): boolean => ['PUT', 'PATCH', 'DELETE'].includes(method);

export const destroys = (message: Message): boolean =>
  message.method === 'DELETE' ||
  hasWord(endpointOf(message), destroyingVerbs) ||
  commandsOf(message).some((command) => startsWithVerb(command, destroyingVerbs));

/** Whether its method, address or operation holds a verb of change. */
export function namesChange(message: Message): boolean {
  const { method, segments, fields } = message;
  const endpoint = endpointOf(message);
  const hasId = segments.some(isIdentifier) || fields.some(({ name }) => /^(\w+_)?ids?$/i.test(name));
  // `/wiki/Cancel_culture` and `/docs/enable-two-factor` are articles.
  const isArticle = isFetching(message) && !hasId && !changeVerbs.has(endpoint) && !hasWord(endpoint, destroyingVerbs);
  if (method === 'DELETE' || (hasWord(endpoint, changeVerbs) && !isArticle)) return true;
  const commands = commandsOf(message);
  if (commands.some((command) => startsWithVerb(command, changeVerbs))) return true;
  const isDoubtful = commands.some((command) => startsWithVerb(command, doubtfulVerbs));
  if (!isFetching(message)) return isDoubtful || hasWord(endpoint, doubtfulVerbs);
  // `?action=add` shows a form, but `?action=trash&post=17` has an object.
  if (isDoubtful && fields.some(({ value }) => isIdentifier(value) && Number(value) !== 0)) return true;
  // `/archive` is a folder, but `/mail/17/archive` and `/archive?id=17` act on something. So does `?delete=17`.
  const hasObject =
    (isIdentifier(segments.at(-2) ?? '') && !isIdentifier(segments.at(-1) ?? '')) ||
    fields.some(({ name }) => /^(\w+_)?ids?$/i.test(name));
  return (
    (hasObject && doubtfulVerbs.has(endpoint.toLowerCase())) ||
    fields.some(({ name, value }) => changeVerbs.has(wordsIn(name)[0] ?? '') && isIdentifier(value) && value !== '0')
  );
}

/** A site puts such a token into an address so that nobody else can make the change that it stands for. */
export function holdsToken({ fields, kind, operations }: Message): boolean {
  // Pictures are signed with tokens too.
  if (kind === 'resource' && operations.length === 0) return false;
  return fields.some(({ name, value }) => value !== '' && (antiForgeryNames.test(name) || linkTokenNames.test(name)));
}

const graphqlFields = /^(payload\.)?(query|variables|operationName|extensions)(\.|$)|^(id|type)$/;

/** A persisted operation has only its name to go by, and a body with other fields only dresses as GraphQL. */
function isGraphqlQuery(message: Message): boolean {
  const { fields } = message;
  const queries = fields.filter(({ name }) => /^(payload\.)?query$/.test(name));
  const names = fields.filter(({ name }) => /^(payload\.)?operationName$/.test(name));
  const hashes = fields.filter(({ name }) => name.endsWith('sha256Hash'));
  const isReadName = ({ value }: { value: string }): boolean =>
    readVerbs.has(wordsIn(value)[0] ?? '') || value.endsWith('Query');
  const isPersistedRead =
    hashes.length > 0 && names.length >= hashes.length && names.every(isReadName) && !namesChange(message);
  return (
    (isPersistedRead || queries.length >= Math.max(1, names.length, hashes.length)) &&
    fields.every(({ name }) => graphqlFields.test(name)) &&
    queries.every(({ value }) => /^(\s|#.*\n)*(\{|(query|fragment|subscription)\b)/.test(value)) &&
    !queries.some(({ value }) => /\bmutation\b/.test(value))
  );
}

/** JSON-RPC, JMAP and the protocols on sockets name each call. Every call in the message must be a read. */
function isReadCall(message: Message): boolean {
  const { fields, operations, kind } = message;
  const named = (pattern: RegExp): string[] =>
    operations.filter(({ name }) => pattern.test(name)).map((op) => op.value);
  const all = (calls: string[], isRead: (call: string) => boolean): boolean => calls.length > 0 && calls.every(isRead);
  if (fields.some(({ name }) => name === 'methodCalls'))
    return all(named(/^methodCalls$/), (call) => /\/(get|query|changes|queryChanges|echo)$/.test(call));
  // In `list.append`, the list is what is changed.
  const isRead = (call: string): boolean =>
    readVerbs.has(wordsIn(call.replace(/.*[./:]/, ''))[0] ?? '') || /info_?request$/i.test(call);
  if (namesChange(message)) return false;
  if (fields.some(({ name }) => name === 'jsonrpc')) return all(named(/^method$/), isRead);
  return kind === 'socket-frame' && all(named(/(^|\.)(msg_?type|type|method|action|op|cmd|command|event|)$/i), isRead);
}

/** `ping`, `{"type":"pong"}`, or the one digit by which Engine.IO says the same. */
const isKeepAlive = ({ kind, body = '' }: Message): boolean =>
  kind === 'socket-frame' &&
  /^(\d(probe)?|\s*|(\{\s*"\w+":\s*)?"?(ping|pong|heartbeat|keepalive)"?\s*\}?)$/i.test(body);

/** Whether the message's own protocol says that it changes nothing. */
export function isReadByProtocol(message: Message): boolean {
  // Opening a socket does nothing yet: its frames are judged.
  if (message.method === 'OPTIONS' || message.kind === 'socket') return true;
  if (isFetching(message)) return !namesChange(message) && !holdsToken(message);
  if (['QUERY', 'PROPFIND', 'REPORT', 'SEARCH'].includes(message.method)) return true;
  const isForm = message.kind === 'page' || message.kind === 'frame';
  if (isForm || message.isPartial || !['POST', 'SOCKET'].includes(message.method)) return false;
  return isGraphqlQuery(message) || isReadCall(message) || isKeepAlive(message);
}

/** `plain`: `POST /api/search`, or `?action=autocomplete`. `doubtful`: `/filter` may also make one, and `/find-a-dealer` take a name. */
export function namesSearch(message: Message): 'plain' | 'doubtful' | undefined {
  const { method, operations, segments } = message;
  const commands = operations.filter(({ name }) => /(action|op|operation|method|cmd|command)$/i.test(name));
  const names =
    commands.length > 0
      ? commands.map(({ value }) => value)
      : [isIdentifier(segments.at(-1) ?? '') ? '' : endpointOf(message)];
  if (!['GET', 'POST', 'SOCKET'].includes(method) || namesChange(message)) return undefined;
  if (names.every((name) => /^(search|autocomplete|suggest(ions)?|typeahead)$/i.test(name))) return 'plain';
  return names.every((name) => searchWords.has(wordsIn(name)[0] ?? '')) ? 'doubtful' : undefined;
}

/** `?q=…`: what was typed is being looked up. */
export const isQueryField = (field: Message['fields'][number]): boolean =>
  /^_?(q|s|k|query|terms?|keywords?|search\w*)$/i.test(lastNameOf(field));

/** `beyondDoubt` leaves out what might also be a calendar's event or a saved view. */
export function isHousekeeping(message: Message, beyondDoubt = false): boolean {
  const names = [endpointOf(message), message.host.replace(/[.:].*/, ''), ...commandsOf(message)];
  const isRoutine = (word: string): boolean => housekeepingWords.has(word) && !(beyondDoubt && alsoDataWords.has(word));
  return names.flatMap(wordsIn).some(isRoutine) && !destroys(message);
}
