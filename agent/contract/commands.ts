/** What a menu item, a shortcut or a button can set off. Each acts on the tab in front, or on the panel. */
export const commandNames = [
  'focus-address',
  'focus-next',
  'show-menu',
  'reopen-tab',
  'bookmark',
  'autofill',
  'find',
  'find-next',
  'find-previous',
  'zoom-in',
  'zoom-out',
  'zoom-reset',
  'print',
  'save-pdf',
  'developer-tools',
  'focus-message',
  'ask-about-page',
  'ask-about-selection',
  'watch-page',
  'toggle-panel',
  'new-conversation',
] as const;

export type CommandName = (typeof commandNames)[number];
