import { BaseWindow, nativeImage, nativeTheme, type Rectangle, type WebContentsView } from 'electron';
import { onScreen } from './bounds.ts';
import { windows } from './windows.ts';

export const background = (): string => (nativeTheme.shouldUseDarkColors ? '#17181c' : '#f5f5f7');

export function openWindow(
  uiView: WebContentsView,
  { icon, bounds }: { icon?: string; bounds?: Rectangle } = {},
): BaseWindow {
  const window = new BaseWindow({
    title: 'Belay',
    width: 1360,
    height: 860,
    ...(bounds && onScreen(bounds)),
    minWidth: 640,
    minHeight: 600,
    backgroundColor: background(),
    titleBarStyle: process.platform === 'darwin' ? 'hiddenInset' : 'default',
  });
  const fit = (): void => uiView.setBounds({ ...window.contentView.getBounds(), x: 0, y: 0 });
  const paint = (): void => window.setBackgroundColor(background());
  window.setMenuBarVisibility(false);
  window.contentView.addChildView(uiView);
  window.contentView.on('bounds-changed', fit);
  nativeTheme.on('updated', paint);
  window.on('closed', () => nativeTheme.off('updated', paint));
  fit();
  paint();
  // Setting the icon costs a frame, so it is put off until after the start. On macOS the Dock shows the icon.
  if (icon && process.platform !== 'darwin')
    setTimeout(() => window.isDestroyed() || window.setIcon(nativeImage.createFromPath(icon)), 500);
  return window;
}

/** From behind other windows, the taskbar or the tray. */
export function bringForward(window = windows.front): void {
  windows.use(window);
  if (window.isMinimized()) window.restore();
  if (!window.isVisible()) window.show();
  window.focus();
}
