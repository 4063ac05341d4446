import type { Socket } from 'node:net';
import path from 'node:path';
import { send } from '../base/json-lines.ts';
import { quote } from '../base/text.ts';
import type { RunSummary } from '../contract/events.ts';
import { writePicture } from '../opt-ins/operator-channel/picture-files.ts';
import {
  type FromDaemon,
  type Nonces,
  newNonce,
  outOfTurn,
  proofOf,
  readFrames,
  ToDaemon,
  verifyProof,
} from '../opt-ins/operator-channel/protocol.ts';
import { complain } from '../programs/output.ts';
import { sayIndented } from './progress.ts';
import { terminalPerson } from './terminal.ts';

type Frame<Type> = ToDaemon & { type: Type };

/** All runs share one terminal, so their questions take turns. */
let questionQueue: Promise<unknown> = Promise.resolve();

async function answerTo(
  { id, question }: Frame<'question'>,
  run: RunSummary,
  signal: AbortSignal,
): Promise<string | undefined> {
  if (question.kind === 'prompt') return (await terminalPerson.reply({ ...question, id }, run, signal))?.text;
  const answer = await terminalPerson.approve({ ...question, id }, run, signal);
  // The channel carries a batch as plain lines, so nothing can be unticked.
  return answer === 'unanswered' || typeof answer === 'object' ? 'not_now' : answer;
}

/** The daemon's side of one run's connection. */
export class RunConnection {
  readonly #socket: Socket;
  readonly #token: string;
  readonly #folder: string | undefined;
  readonly #open = new Map<string, AbortController>();
  #nonces: Nonces | undefined;
  #isProven = false;
  #run: Frame<'run'> | undefined;
  #pieces: string[] = [];

  constructor(socket: Socket, token: string, folder: string | undefined) {
    this.#socket = socket;
    this.#token = token;
    this.#folder = folder;
    readFrames(socket, 'The caller', ToDaemon, (frame) => this.#handle(frame), complain);
    socket.once('close', () => {
      for (const question of this.#open.values()) question.abort();
      if (this.#run) sayIndented(`Run ${this.#run.run} has left.`);
    });
  }

  #handle(frame: ToDaemon): void {
    if (frame.type === 'error')
      sayIndented(`${this.#isProven ? 'Belay' : 'A caller'} says: ${quote(frame.message, 300)}`);
    else if (!this.#isProven) this.#shakeHands(frame);
    else if (frame.type === 'run' && !this.#run) this.#greet(frame);
    else if (frame.type === 'question' && this.#run) this.#ask(frame, this.#run);
    else if (frame.type === 'withdraw') this.#open.get(frame.id)?.abort();
    else if (frame.type === 'picture' && this.#file) this.#receivePicture(frame, this.#file);
    else throw outOfTurn(frame);
  }

  get #file(): string | undefined {
    return this.#folder && this.#run?.liveView ? path.join(this.#folder, `${this.#run.run}.jpg`) : undefined;
  }

  #shakeHands(frame: ToDaemon): void {
    if (frame.type === 'hello' && !this.#nonces) {
      const nonces = { belay: frame.nonce, daemon: newNonce() };
      this.#nonces = nonces;
      this.#send({ type: 'challenge', nonce: nonces.daemon, proof: proofOf('daemon', nonces, this.#token) });
    } else if (frame.type === 'proof' && this.#nonces) {
      verifyProof(frame.proof, 'belay', this.#nonces, this.#token);
      this.#isProven = true;
      this.#send({ type: 'ready' });
    } else throw outOfTurn(frame);
  }

  #greet(run: Frame<'run'>): void {
    this.#run = run;
    sayIndented(`Run ${run.run} is here: ${quote(run.task, 200)}`);
    if (this.#folder) sayIndented(this.#file ? `Its latest picture is ${this.#file}` : 'It has live-view off.');
    if (this.#file) this.#send({ type: 'watch', on: true });
  }

  #ask(frame: Frame<'question'>, run: Frame<'run'>): void {
    const { id } = frame;
    const withdrawn = new AbortController();
    const { signal } = withdrawn;
    const put = async (): Promise<void> => {
      if (signal.aborted) return;
      sayIndented(`From run ${run.run}, for the task ${quote(run.task)}:`);
      const answer = await answerTo(frame, { ...run, status: 'waiting' }, signal);
      if (signal.aborted) sayIndented('That question is no longer open.');
      else if (answer !== undefined) this.#send({ type: 'answer', id, answer });
    };
    this.#open.set(id, withdrawn);
    questionQueue = questionQueue
      .then(put)
      .catch(complain)
      .finally(() => this.#open.delete(id));
  }

  #receivePicture({ number, data, last }: Frame<'picture'>, file: string): void {
    this.#pieces.push(data);
    if (!last) return;
    try {
      writePicture(file, Buffer.from(this.#pieces.splice(0).join(''), 'base64'));
    } catch (error) {
      complain(`No more pictures are kept for this run. ${(error as Error).message}`);
      this.#send({ type: 'watch', on: false });
    }
    this.#send({ type: 'seen', number });
  }

  #send(frame: FromDaemon): void {
    send(this.#socket, frame);
  }
}
