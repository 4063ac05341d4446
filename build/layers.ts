/**
 * The folders of each part, from the top. A folder imports only from those after it, types included. The files that lie
 * directly in a part are its entry points, above every folder. `npm run lint` holds this.
 */
export const layers = {
  agent: [
    ...['cli', 'mcp', 'bench', 'connect'], // Ways in.
    'import', // Reads other browsers' profiles.
    'link', // The socket to the running app.
    'host', // Puts a process together: store, engine, plug-ins.
    'schedules', // Tasks that the model does on a schedule: their scope and their turns.
    'watches', // Reads a watched page, and tells a change from noise.
    ...['opt-ins', 'routines', 'tour'], // Plug-ins. They use the run, which knows none of them by name.
    'passwords', // The person's own passwords: reading and writing CSV, generating.
    'run', // The loop, the action path, the request policy, resuming.
    ...['tools', 'files'], // One declaration for each tool.
    'blocking', // Adverts and trackers: the filter lists, and what they match.
    ...['store', 'chromium', 'model'], // SQLite, the headless engine, providers.
    ...['secrets', 'config', 'library', 'programs'],
    'gate', // Pure: facts in; allow, ask or refuse out.
    'browser', // Tabs, input and waiting, written once over the engine port.
    'page', // Runs in each frame's isolated world.
    ...['contract', 'base'], // What crosses processes; small helpers.
  ],

  electron: [
    'preload', // Runs in the UI's and the pages' processes.
    'startup', // Puts the app together, and hands each part what it uses.
    'handlers', // IPC calls: one file for each file of agent/contract/calls, with the same name.
    'menus', // Native menus, shortcuts and commands.
    'passwords', // Offers to save a password, and fills passwords and addresses.
    'updates', // New versions of the app.
    'blocking', // Adverts and trackers in the window's tabs; refreshing the lists.
    ...['settings', 'profiles', 'library', 'page'], // Browser features: history, zoom, find, printing, sign-in.
    'downloads', // The person's downloads.
    'agent', // Hosts runs in the app: the model, approvals, notifications, schedules.
    'engine', // The agent's engine port, over the tabs.
    'tabs', // Tabs, their views, sessions and permissions.
    'window', // The window, its UI view, the IPC channel and native dialogs.
    'base', // Small helpers.
  ],

  renderer: [
    'window', // The layout, tab strip and toolbar; keeps the stores in step with the main process.
    ...['address-bar', 'page'], // The address bar; bars and error pages around a web page.
    'panel', // The side panel's frame, welcome screens and list of conversations.
    ...['message', 'story'], // The panel's message box, and its account of a conversation.
    'watches', // Their sheet, and the before-and-after view.
    'settings', // Each page of Settings is a file in `settings/pages`.
    'schedules', // Scheduled tasks, and the offers under an answer.
    ...['routines', 'library', 'downloads', 'profiles', 'import', 'clients'], // One feature each, with its sheet and controls.
    'passwords', // The autofill button, the offer to save, and the list in Settings.
    'ui', // Buttons, fields and other components that belong to no feature.
    'state', // The zustand stores, and what changes them. No components.
    'ipc', // Calls to the main process, and its pushes.
    'styles', // CSS. `index.css` lists the files in cascade order.
  ],
} satisfies Record<string, string[]>;

/** The folders of `agent` that the other parts may import. */
export const openTo: Record<string, string[]> = { electron: layers.agent, renderer: ['contract', 'base'] };
