// The engine port: all that differs between Electron and Chromium. It holds no policy.
import type { ProtocolMapping } from 'devtools-protocol/types/protocol-mapping.js';
import type { Rect } from '../contract/page.ts';
import type { ProfileRef } from '../contract/profiles.ts';

type Commands = ProtocolMapping.Commands;
type Events = ProtocolMapping.Events;

export interface Devtools {
  send<Method extends keyof Commands>(
    method: Method,
    ...params: Commands[Method]['paramsType']
  ): Promise<Commands[Method]['returnType']>;
  /** Returns the function that stops listening. */
  on<Event extends keyof Events>(event: Event, listener: (...params: Events[Event]) => void): () => void;
}

export interface Cookie {
  name: string;
  value: string;
  /** With a leading dot when subdomains get it too. */
  domain: string;
  path: string;
  /** Seconds since 1970; -1 for a session cookie. */
  expires: number;
  httpOnly: boolean;
  secure: boolean;
  sameSite?: 'Strict' | 'Lax' | 'None';
}

export interface PermissionRule {
  origin: string;
  permission: 'geolocation' | 'notifications' | 'camera' | 'microphone';
  policy: 'allow' | 'deny' | 'ask';
}

export interface Engine {
  readonly name: 'electron' | 'chromium';
  /** The isolated world that page code lives in, and whether a preload has made it and added the first listeners. */
  readonly pageWorld: { name: string; preloaded: boolean };
  /** For a browser that is the person's own: the one profile that there is, which stands in for the fresh one. */
  readonly soleProfile?: ProfileRef;
  /** For a browser that may first ask the person whether to let Belay in. It keeps its own time limit. */
  connect?(): Promise<unknown>;
  /** Opens a profile, and creates it on first use. A fresh one lives in memory only. */
  profile(ref: ProfileRef): Promise<ProfilePort>;
  /** For work that needs a web API, such as encoding video. */
  openHiddenPage?(): Promise<HiddenPage>;
  /** Only where there is a system clipboard. Nothing ever reads it. */
  writeClipboard?(text: string): void;
  /** For a browser that is the person's own: lets go of it after a run. */
  leave?(keepsTabs: boolean): Promise<void>;
  close(): Promise<void>;
}

/** A blank page that is no tab and belongs to no profile. Only Belay's own code runs in it. */
export interface HiddenPage {
  /** Waits for a promise, and rejects if the expression throws. */
  evaluate(expression: string): Promise<unknown>;
  close(): Promise<void>;
}

/** Unpacked extensions, by their folders. None is loaded again by itself after a restart. */
export interface Extensions {
  loaded(): string[];
  /** Also reloads. */
  load(folder: string): Promise<void>;
  unload(folder: string): Promise<void>;
}

export interface ProfilePort {
  readonly ref: ProfileRef;
  /** Only in a named profile of Belay's. */
  readonly extensions?: Extensions;
  /** What the person must know of a tab opened now, where the engine's own output does not reach them. */
  warning?(): string | undefined;
  /** A blank tab that takes input and can be captured, though it need not be in front. */
  openTab(): Promise<TabPort>;
  cookies(): Promise<Cookie[]>;
  addCookies(cookies: Cookie[]): Promise<void>;
  /** Erases what these origins have stored. Only in a headless profile. */
  clearStorage?(origins: string[]): Promise<void>;
  /** The origins that the person has given an HTTP password, which leaves no cookie. */
  httpSignIns?(): string[];
  /** Answers a permission for a driven tab, in memory only. Missing where that would reach tabs that the person uses. */
  permit?(tab: TabPort, rule: PermissionRule): Promise<void>;
  /** Erases a fresh profile, as soon as none of its tabs is open. */
  discard(): Promise<void>;
}

export interface TabPort {
  readonly id: string;
  readonly profile: ProfilePort;
  url(): string;
  /** Hands the tab's requests, pop-ups, dialogs and downloads to `driver` from this call on. One at a time. */
  attach(driver: TabDriver): Promise<TabAttachment>;
  /** Brings the tab forward. It does not take the keyboard. */
  show(): void;
  /** Marks the control being used, in the top frame's CSS pixels, for a person who is watching. */
  highlight(rect: Rect): void;
  close(): Promise<void>;
}

export interface TabAttachment {
  /** The top frame's DevTools session, which is also the channel to its page code. */
  readonly devtools: Devtools;
  /** Resolves once `frameSession` has been called for every frame that there is now. */
  sync(): Promise<void>;
  /** Gives the tab back to the person. */
  detach(): Promise<void>;
}

/** A message that has not left yet: a request, each hop of a redirect, or a WebSocket frame. */
export interface HeldRequest {
  /** A socket's address is given with http or https. */
  url: string;
  /** `SOCKET` for a WebSocket frame. */
  method: string;
  /** `page` is a top-level load, `frame` a child frame's, `resource` an image, script or the like, `socket` a handshake. */
  kind: 'page' | 'frame' | 'resource' | 'beacon' | 'socket' | 'socket-frame' | 'other';
  /** For a `resource`, the engine's own word, such as `image` or `script`. */
  resourceType?: string;
  referrer?: string;
  /** Set by the driver as it refuses an advert or tracker, which no page needs. */
  isAdvert?: boolean;
  hasAuthorization: boolean;
  body?: string;
  /** There is more than `body`: it is longer than `longestBody`, or holds a file or blob that the engine does not show. */
  isPartial?: boolean;
  /** A driver sets this before it allows the request, to hear the server's HTTP status, or that none came. */
  onStatus?(status: number | undefined): void;
}

export interface PageDialog {
  kind: 'alert' | 'confirm' | 'prompt' | 'beforeunload';
  message: string;
  /** The address of the frame that opened it. */
  url: string;
}

export interface DialogReply {
  accept: boolean;
  text?: string;
}

/** A download that gets no byte for this long has lost its connection, and the engine gives it up. */
export const downloadSilenceMs = 120_000;

export interface TabDriver {
  /**
   * Whether an http(s) request may leave. Refusing a top-level load leaves the current page in place. A worker's
   * request belongs to no tab, so it goes to every driver in its profile and needs a yes from all.
   */
  request(request: HeldRequest): boolean | Promise<boolean>;
  /** The page opened a tab. The driver calls its `attach` before returning, so that no request goes unseen. */
  popup(tab: TabPort): void;
  /** The page waits for the reply. `person` shows the dialog to the person, as if there were no driver. */
  dialog(dialog: PageDialog): Promise<DialogReply | 'person'>;
  /** Resolves with the path to save to, or with nothing to cancel. `done` tells whether the file arrived. */
  download(download: { url: string; filename: string; done: Promise<boolean> }): Promise<string | undefined>;
  /** A frame in another process, with its own session, which ends when `gone` resolves. */
  frameSession(devtools: Devtools, gone: Promise<void>): Promise<void>;
  /** The same for a worker. It starts in the next turn, after the commands that this has sent. */
  workerSession(devtools: Devtools, gone: Promise<void>): void;
  /** The person clicked or typed in the tab, or sent it somewhere. Never the agent's own input. */
  touched(): void;
  ended(how: 'closed' | 'crashed'): void;
}
