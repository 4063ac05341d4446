// Each MCP server runs on its defaults, with telemetry off, and is asked for what is wanted in the fewest calls.
import { pageSize } from '../../../chromium/launch.ts';
import { belayCommand, connectMcpServer, type McpServer } from '../mcp-client.ts';
import { peerCommand, peerVersions } from './setup.ts';

/** What is timed. All but `close` resolve with a look at the page as it is afterwards. */
export interface Contender {
  open(url: string): Promise<string>;
  snapshot(): Promise<string>;
  /** `line` is the control's line in the latest look. */
  click(line: string): Promise<string>;
  close(): Promise<void>;
}

/** With what a whole job needs besides. */
export interface McpContender extends Contender {
  server: McpServer;
  /** These three look only if the server does so unasked. */
  fill(line: string, text: string): Promise<unknown>;
  select(line: string, option: string): Promise<unknown>;
  hover?(line: string): Promise<unknown>;
  press(key: string): Promise<string>;
  /** The page's text, where a snapshot does not have it. */
  read?(): Promise<string>;
  /** The controls with these words, where a snapshot may leave some out. */
  query?(words: string): Promise<string>;
}

export interface Place {
  home: string;
  chromium: string;
  origin: string;
}

type Start = (place: Place) => Promise<McpContender>;

const { width, height } = pageSize;
export const viewport = `${width}x${height}`;

function pick(pattern: RegExp, text: string): string {
  const found = pattern.exec(text)?.[1];
  if (!found) throw new Error(`Expected ${pattern} in: ${text.slice(0, 500)}`);
  return found;
}

const playwright: Start = async ({ home, chromium }) => {
  const flags = ['--headless', '--isolated', `--executable-path=${chromium}`, `--viewport-size=${viewport}`];
  const server = await connectMcpServer(home, [peerCommand('playwright-mcp'), ...flags]);
  const { call, close } = server;
  const snapshot = () => call('browser_snapshot');
  // An action leaves its snapshot in a file.
  const filed = (result: string) => {
    const file = /\[Snapshot\]\((.+)\)/.exec(result)?.[1];
    return file ? server.readFile(file) : snapshot();
  };
  const targetOf = (line: string) => pick(/ref=(\w+)/, line);
  return {
    server,
    open: (url) => call('browser_navigate', { url }).then(filed),
    snapshot,
    click: (line) => call('browser_click', { target: targetOf(line) }).then(filed),
    fill: (line, text) => call('browser_type', { target: targetOf(line), text }),
    select: (line, option) => call('browser_select_option', { target: targetOf(line), values: [option] }),
    hover: (line) => call('browser_hover', { target: targetOf(line) }),
    press: (key) => call('browser_press_key', { key }).then(filed),
    close,
  };
};

const devtools: Start = async ({ home, chromium }) => {
  const flags = ['--headless', '--isolated', `--executablePath=${chromium}`, `--viewport=${viewport}`];
  const args = [peerCommand('chrome-devtools-mcp'), ...flags, '--no-usage-statistics', '--no-performance-crux'];
  const server = await connectMcpServer(home, args, { CHROME_DEVTOOLS_MCP_NO_UPDATE_CHECKS: '1' });
  const { call, close } = server;
  const pageId = 1;
  const snapshot = () => call('take_snapshot', { pageId });
  const uidOf = (line: string) => pick(/uid=(\w+)/, line);
  const fill = (line: string, value: string) => call('fill', { pageId, uid: uidOf(line), value });
  return {
    server,
    open: (url) => call('navigate_page', { pageId, type: 'url', url }).then(snapshot),
    snapshot,
    click: (line) => call('click', { pageId, uid: uidOf(line), includeSnapshot: true }),
    fill,
    select: fill,
    hover: (line) => call('hover', { pageId, uid: uidOf(line) }),
    press: (key) => call('press_key', { pageId, key, includeSnapshot: true }),
    close,
  };
};

const agentBrowser: Start = async ({ home, chromium }) => {
  const server = await connectMcpServer(home, [peerCommand('agent-browser'), 'mcp', '--tools', 'core,mobile'], {
    AGENT_BROWSER_EXECUTABLE_PATH: chromium,
    AGENT_BROWSER_NO_VERSION_CHECK: '1',
    AGENT_BROWSER_SOCKET_DIR: home,
    // Its daemon would outlive an interrupted benchmark by an hour.
    AGENT_BROWSER_IDLE_TIMEOUT_MS: '120000',
  });
  const { call, close } = server;
  const snapshot = () => call('agent_browser_snapshot', { interactive: true });
  const stop = () => call('agent_browser_close').then(close, close);
  const selectorOf = (line: string) => `@${pick(/ref=(\w+)/, line)}`;
  await call('agent_browser_set_viewport', { width, height }).catch((error) =>
    stop().then(() => Promise.reject(error)),
  );
  return {
    server,
    open: (url) => call('agent_browser_open', { url }).then(snapshot),
    snapshot,
    click: (line) => call('agent_browser_click', { selector: selectorOf(line) }).then(snapshot),
    fill: (line, text) => call('agent_browser_fill', { selector: selectorOf(line), text }),
    select: (line, option) => call('agent_browser_select', { selector: selectorOf(line), values: [option] }),
    press: (key) => call('agent_browser_press', { key }).then(snapshot),
    read: () => call('agent_browser_get_text', { selector: 'body' }),
    close: stop,
  };
};

/** A named profile counts as signed in, so that the wire is guarded. A click or a key returns what changed. */
export const startBelay: Start = async ({ home, chromium, origin }) => {
  const args = [belayCommand, 'mcp', '--headless', '--profile', 'Bench', '--allow', origin];
  const server = await connectMcpServer(home, args, { BELAY_HOME: home, BELAY_CHROME: chromium });
  const { call, close } = server;
  const refOf = (line: string) => pick(/^(e\d+)/, line);
  return {
    server,
    open: (url) => call('navigate', { url }),
    snapshot: () => call('snapshot'),
    click: (line) => call('click', { ref: refOf(line) }),
    fill: (line, text) => call('fill', { ref: refOf(line), text }),
    select: (line, option) => call('select', { ref: refOf(line), option }),
    hover: (line) => call('hover', { ref: refOf(line) }),
    press: (key) => call('press', { key }),
    read: () => call('read'),
    query: (query) => call('snapshot', { query }),
    close,
  };
};

export const peers: Record<string, Start> = {
  [`Playwright MCP ${peerVersions['@playwright/mcp']}`]: playwright,
  [`Chrome DevTools MCP ${peerVersions['chrome-devtools-mcp']}`]: devtools,
  [`agent-browser ${peerVersions['agent-browser']}`]: agentBrowser,
};
