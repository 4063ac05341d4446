import { z } from 'zod';
import { call, Id, None, OfTab } from './call.ts';
import type { AutofillChoice, SaveOffer } from './passwords.ts';

/** What a site can be allowed, in the words of the question. All else is denied, such as a USB device. */
export const sitePermissions = {
  audio: 'use your microphone',
  video: 'use your camera',
  geolocation: 'know your location',
  notifications: 'show notifications',
  'clipboard-read': 'read your clipboard',
  downloads: 'download several files',
} as const;

export type SitePermission = keyof typeof sitePermissions;

export interface SiteChoice {
  /** The profile's key. */
  profile: string;
  /** An origin; for zoom, a host name. */
  site: string;
  name: SitePermission | 'zoom';
  /** 1 to allow and 0 to block; for zoom, a percentage. */
  value: number;
}

export interface PagePrompt {
  kind: 'prompt';
  host: string;
  message: string;
  suggestion: string;
  isRepeat: boolean;
}

export interface SignInRequest {
  kind: 'sign-in';
  host: string;
  isProxy: boolean;
  isEncrypted: boolean;
  isRepeat: boolean;
}

/** With no text, the form was cancelled. */
const FormReply = z.object({
  text: z.string().optional(),
  password: z.string().optional(),
  silence: z.boolean().optional(),
});
export type FormReply = z.infer<typeof FormReply>;

/** What the window shows around one tab's page. */
export interface PageState {
  /** In percent. */
  zoom?: number;
  /** How many adverts and trackers have been blocked since the page loaded. */
  blocked?: number;
  found?: { current: number; total: number };
  form?: (PagePrompt | SignInRequest) & { id: string; takesKeyboard: boolean };
  unresponsive?: boolean;
  autofill?: AutofillChoice[];
  offer?: SaveOffer;
  /** An offer to keep the address that the person has just sent. */
  addressOffer?: { id: string; line: string };
  /** The page waits for a security key, or has asked for one that is not there or that Belay cannot use. */
  securityKey?: 'waiting' | 'absent' | 'unsupported';
  /** Why the page's certificate was refused. */
  certificate?: { faults: string[]; isFinal: boolean };
}

export interface Download {
  id: string;
  name: string;
  host: string;
  status: 'running' | 'paused' | 'done' | 'cancelled' | 'failed' | 'missing';
  received: number;
  /** 0 when the server does not say. */
  total: number;
  startedAt: number;
  byAgent: boolean;
  /** Where a download of the agent's is, as its notice in the story gives it. */
  heldAt?: string;
  canRetry: boolean;
}

const downloadActions = ['pause', 'resume', 'cancel', 'retry', 'open', 'show', 'save-as', 'remove'] as const;
export type DownloadAction = (typeof downloadActions)[number];

export const pageCalls = {
  /** By tab. */
  'page.states': call(None).gives<Record<string, PageState>>(),
  /** With a step, moves to the next or the previous match. */
  'page.find': call(OfTab.extend({ text: z.string().max(1000), step: z.literal([1, -1]).optional() })),
  'page.endFind': call(OfTab),
  'page.dismissKey': call(OfTab),
  'page.reply': call(FormReply.extend({ form: Id })),
  'page.unresponsive': call(OfTab.extend({ choice: z.enum(['wait', 'end']) })),
  /** Only opens the native question. */
  'page.askToProceed': call(OfTab),
  'sites.list': call(None).gives<(SiteChoice & { profileName: string })[]>(),
  'sites.forget': call(z.object({ profile: z.string(), site: z.string(), name: z.string() })),
  'downloads.list': call(None).gives<Download[]>(),
  'downloads.act': call(z.object({ download: Id, action: z.enum(downloadActions) })),
  'downloads.clear': call(None),
  'downloads.place': call(None).gives<{ folder: string; ask: boolean }>(),
  'downloads.setAsk': call(z.object({ ask: z.boolean() })),
  'downloads.chooseFolder': call(None),
};

export type PagePush =
  | { type: 'pages'; pages: Record<string, PageState> }
  | { type: 'downloads'; downloads: Download[] }
  | { type: 'page-problem'; text: string };
