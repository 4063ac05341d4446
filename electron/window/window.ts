import { BaseWindow, nativeTheme, WebContentsView } from 'electron';
import { windowSession, windowUrl } from './scheme.ts';

interface AppWindow {
  window: BaseWindow;
  /** The tab strip, address bar and panel. It is a view of its own so that working tabs can lie beneath it. */
  chrome: WebContentsView;
  loaded: Promise<void>;
}

const background = (): string => (nativeTheme.shouldUseDarkColors ? '#17181c' : '#f5f5f7');

export function openWindow({ folder, preload }: { folder: string; preload: string }): AppWindow {
  const window = new BaseWindow({
    title: 'Belay',
    width: 1360,
    height: 860,
    minWidth: 900,
    minHeight: 600,
    backgroundColor: background(),
    titleBarStyle: process.platform === 'darwin' ? 'hiddenInset' : 'default',
  });
  const chrome = new WebContentsView({
    webPreferences: { session: windowSession(folder), preload, sandbox: true, contextIsolation: true },
  });
  const contents = chrome.webContents;
  contents.on('will-frame-navigate', (event) => event.preventDefault());
  contents.setWindowOpenHandler(() => ({ action: 'deny' }));
  // All state is in the main process, so a reload loses nothing but a draft.
  contents.on('render-process-gone', (_event, { reason }) => {
    if (reason === 'crashed' || reason === 'oom') setImmediate(() => contents.reload());
  });

  const fit = (): void => chrome.setBounds({ ...window.contentView.getBounds(), x: 0, y: 0 });
  const paint = (): void => chrome.setBackgroundColor(background());
  window.contentView.addChildView(chrome);
  window.contentView.on('bounds-changed', fit);
  nativeTheme.on('updated', paint);
  window.on('closed', () => nativeTheme.off('updated', paint));
  fit();
  paint();
  return { window, chrome, loaded: contents.loadURL(windowUrl) };
}
