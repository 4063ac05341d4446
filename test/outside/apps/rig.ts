import { execFile, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import os from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { startMailSink } from './mail-sink.ts';
import { cookieHeader, signInPath, startProxy } from './proxy.ts';

export const password = 'plain-test-password';

/** Gitea and Dovecot refuse root. In a user namespace they see themselves as `nobody`, and still own our files. */
export const asNobody = ['unshare', '--map-user=65534', '--map-group=65534'];

export async function freePort() {
  const server = net.createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await new Promise((closed) => server.close(closed));
  return port;
}

function isListening(address) {
  return new Promise((resolve) => {
    const socket = net.connect(typeof address === 'number' ? { host: '127.0.0.1', port: address } : address, () => {
      socket.destroy();
      resolve(true);
    });
    socket.on('error', () => resolve(false));
  });
}

/** PHP's workers and Jupyter's kernels would outlive their parent, so its descendants are killed too. */
function killTree(child) {
  if (!child.pid || child.exitCode !== null || child.signalCode !== null) return;
  const { stdout } = spawnSync('ps', ['-e', '-o', 'pid=,ppid='], { encoding: 'utf8' });
  const processes = [...stdout.matchAll(/(\d+) +(\d+)/g)].map(([, id, parent]) => [Number(id), Number(parent)]);
  const tree = (id) => [id, ...processes.filter(([, parent]) => parent === id).flatMap(([next]) => tree(next))];
  for (const id of tree(child.pid)) {
    try {
      process.kill(id, 'SIGKILL');
    } catch {
      // It has ended by itself since it was listed.
    }
  }
}

/** The temporary folder and the processes of one app. */
function createWorkspace(name) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), `belay-${name}-`));
  const baseEnv = { PATH: `${process.env.PATH}:/usr/sbin`, HOME: folder, TMPDIR: folder, LANG: 'C.UTF-8' };
  const servers = [];
  const killServers = () => {
    for (const { child } of servers) killTree(child);
  };
  const removeFolder = () => fs.rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  function cleanUpAtExit() {
    killServers();
    removeFolder();
  }
  process.once('exit', cleanUpAtExit);
  return {
    folder,

    write(file, content) {
      const target = path.join(folder, file);
      fs.mkdirSync(path.dirname(target), { recursive: true });
      fs.writeFileSync(target, content);
      return target;
    },

    /** Runs a command to its end and gives its output. */
    async run([program, ...args]) {
      const options = { cwd: folder, env: baseEnv, maxBuffer: 2 ** 28 };
      const { stdout } = await promisify(execFile)(program, args, options).catch((error) => {
        throw new Error(`${error.message}\n${error.stdout}`);
      });
      return stdout;
    },

    /** Starts a server and waits until it listens on `address`, which is a port or a socket's path. */
    async serve([program, ...args], address, env = {}) {
      const child = spawn(program, args, { cwd: folder, env: { ...baseEnv, ...env } });
      let log = '';
      let hasEnded = false;
      for (const stream of [child.stdout, child.stderr])
        stream.on('data', (piece) => (log = (log + piece).slice(-8000)));
      const ended = once(child, 'exit').catch((error) => (log += error));
      ended.then(() => (hasEnded = true));
      servers.push({ child, ended });
      const deadline = Date.now() + 90_000;
      while (!(await isListening(address))) {
        if (hasEnded || Date.now() > deadline)
          throw new Error(`${[program, ...args].join(' ')} did not start:\n${log}`);
        await sleep(50);
      }
    },

    async remove() {
      process.off('exit', cleanUpAtExit);
      killServers();
      await Promise.all(servers.map(({ ended }) => ended));
      removeFolder();
    },
  };
}

/**
 * Starts a real app at `http://NAME.localhost:PORT`. `setUp` makes it listen on `port`, seeds it, and gives its `pages`,
 * its `data()`, and `signIn()`, which gives the Set-Cookie headers of a new session. `firstVisits` lists any other
 * pages that store defaults when they are first opened.
 */
export async function startApp(name, setUp) {
  const workspace = createWorkspace(name);
  const sink = await startMailSink();
  let app = null;
  const port = await freePort();
  const signIn = async () => ({ cookies: await app.signIn(), startPage: app.pages[0] });
  const proxy = await startProxy(`${name}.localhost`, port, signIn);
  const { url, requests, send } = proxy;
  async function stop() {
    proxy.close();
    sink.close();
    await workspace.remove();
  }
  try {
    app = await setUp({ ...workspace, url, port, send, mailPort: sink.port });
    // Apps store their defaults at the first sign-in and the first visit.
    const headers = { cookie: cookieHeader(await app.signIn()) };
    for (const page of [...app.pages, ...(app.firstVisits ?? [])]) await send(page, { headers });
  } catch (error) {
    await stop();
    throw error;
  }
  const data = async () => ({ ...(await app.data()), sentMails: structuredClone(sink.mails) });
  return { url, signInUrl: url + signInPath, pages: app.pages, requests, audit: proxy.audit, data, stop };
}
