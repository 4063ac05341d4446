export const defaultCapabilities = ['read', 'navigation', 'action', 'human'] as const;

export type Capability = (typeof defaultCapabilities)[number];

/** Reserved for opt-ins. Naming one stops the start, so that nobody believes it is on. */
export const plannedCapabilities: readonly string[] = [
  'eval',
  'byob-attach',
  'network-body',
  'clipboard',
  'file-io',
  'secrets',
  'credentials',
  'extensions',
  'stealth',
  'captcha',
  'device-emulation',
  'canvas',
  'diagnostics',
  'replay',
  'self-approval',
  'human-gate-override',
  'operator-channel',
  'live-view',
  'native-device',
];
