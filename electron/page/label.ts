import { type BaseWindow, type Rectangle, WebContentsView } from 'electron';

const escaped = (text: string): string => text.replace(/[&<]/g, (letter) => `&#${letter.charCodeAt(0)};`);

/** Fills an HTML template with values that stay text. */
export const html = (parts: TemplateStringsArray, ...values: string[]): string =>
  String.raw({ raw: parts }, ...values.map(escaped));

/** A long host is cut at its start, since its end names the real site. */
export const shortHost = (host: string): string => (host.length > 48 ? `…${host.slice(-47)}` : host);

/** A few words of Belay's over a page, where React cannot draw. It runs no script. */
export class PageLabel {
  readonly #view = new WebContentsView({
    webPreferences: { partition: 'notice', javascript: false, spellcheck: false, focusOnNavigation: false },
  });
  readonly #contents = this.#view.webContents;
  #window: BaseWindow | undefined;

  constructor() {
    this.#view.setBackgroundColor('#00000000');
  }

  /** It appears once it has loaded, so that earlier words never show. */
  show(window: BaseWindow, markup: string, bounds: Rectangle): void {
    this.hide();
    this.#window = window;
    this.place(bounds);
    const page = `<!doctype html><meta name=color-scheme content="light dark">${markup}`;
    this.#contents.loadURL(`data:text/html;charset=utf-8,${encodeURIComponent(page)}`).then(
      () => this.#window === window && !window.isDestroyed() && window.contentView.addChildView(this.#view),
      // Later words have taken its place.
      () => {},
    );
  }

  place(bounds: Rectangle): void {
    this.#view.setBounds(bounds);
  }

  hide(): void {
    if (this.#window?.isDestroyed() === false) this.#window.contentView.removeChildView(this.#view);
    this.#window = undefined;
  }

  /** Ends its process. */
  close(): void {
    this.hide();
    if (!this.#contents.isDestroyed()) this.#contents.close();
  }
}
