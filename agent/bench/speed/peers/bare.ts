// The limit: Chromium on a pipe, with no MCP, no gate and no check, asked for the least that a look must know.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import type { Readable, Writable } from 'node:stream';
import type { Devtools } from '../../../browser/port.ts';
import { BrowserConnection } from '../../../chromium/connection.ts';
import { pageSize, switches } from '../../../chromium/launch.ts';
import type { Contender, Place } from './contenders.ts';

/** Asks each drawn element for its style and box, and gives the text of the first 200 links and buttons. */
const bareLook = `{
  const lines = [];
  for (const waiting = [document.body]; waiting.length > 0; ) {
    const element = waiting.pop();
    if (getComputedStyle(element).display === 'none') continue;
    const { width } = element.getBoundingClientRect();
    if (width > 0 && lines.length < 200 && element.matches('a[href], button') && element.checkVisibility({ visibilityProperty: true }))
      lines.push(\`e\${lines.length} \${element.href ? 'link' : 'button'} "\${element.textContent.trim().replace(/\\s+/g, ' ').slice(0, 80)}"\`);
    for (let child = element.lastElementChild; child; child = child.previousElementSibling) waiting.push(child);
  }
  lines.join('\\n');
}`;

const nextFrame = 'new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)))';

async function evaluate(devtools: Devtools, expression: string) {
  return (await devtools.send('Runtime.evaluate', { expression, awaitPromise: true, returnByValue: true })).result
    .value;
}

/** Moves to the first button, presses, releases, and waits for the frame that shows the effect. */
export async function bareClick(devtools: Devtools): Promise<void> {
  const find = `{ const { x, y } = document.querySelector('button').getBoundingClientRect(); ({ x: x + 5, y: y + 5 }) }`;
  const point = await evaluate(devtools, find);
  const moved = devtools.send('Input.dispatchMouseEvent', { type: 'mouseMoved', ...point });
  for (const type of ['mousePressed', 'mouseReleased'] as const)
    await devtools.send('Input.dispatchMouseEvent', { type, ...point, button: 'left', clickCount: 1 });
  await Promise.all([moved, evaluate(devtools, nextFrame)]);
}

export async function startBare({ home, chromium }: Place): Promise<Contender> {
  const child = spawn(chromium, [...switches, `--user-data-dir=${home}`, '--no-startup-window'], {
    stdio: ['ignore', 'ignore', 'ignore', 'pipe', 'pipe'],
  });
  const [input, output] = child.stdio.slice(3) as [Writable, Readable];
  const connection = new BrowserConnection({
    send: (message) => void input.write(`${message}\0`),
    listen(onMessage, onClose) {
      let rest = '';
      output.setEncoding('utf8').once('close', onClose);
      output.on('data', (text: string) => {
        const messages = (rest + text).split('\0');
        rest = messages.pop() ?? '';
        messages.forEach(onMessage);
      });
    },
    close: () => void input.end(),
  });
  const { targetId } = await connection.browser.send('Target.createTarget', { url: 'about:blank' });
  const page = await connection.attachTo(targetId);
  await page.send('Page.enable', {});
  await page.send('Emulation.setDeviceMetricsOverride', { ...pageSize, deviceScaleFactor: 1, mobile: false });
  const snapshot = (): Promise<string> => evaluate(page, bareLook);
  return {
    async open(url) {
      const loaded = Promise.withResolvers();
      const stopListening = page.on('Page.loadEventFired', loaded.resolve);
      await Promise.all([page.send('Page.navigate', { url }), loaded.promise]).finally(stopListening);
      return snapshot();
    },
    snapshot,
    click: () => bareClick(page).then(snapshot),
    async close() {
      connection.close();
      if (child.exitCode === null) await once(child, 'exit');
    },
  };
}
