/** Belay's own pages, with their titles. The window draws them in a tab's place, so no address leads to one. */
export const sheets = {
  settings: 'Settings',
  history: 'History',
  bookmarks: 'Bookmarks',
  downloads: 'Downloads',
  profiles: 'Profiles',
  routines: 'Routines',
  schedules: 'Scheduled tasks',
  watches: 'Watches',
} as const;

export type Sheet = keyof typeof sheets;
