import { app, type BaseWindow, type Session, session, type WebContents } from 'electron';
import { type ProfileRef, profileKey } from '../../agent/contract/profiles.ts';
import { hostOf } from './addresses.ts';
import { guardPermissions } from './permissions.ts';
import type { Tab } from './tab.ts';

type TabOf = (contents: WebContents | null) => Tab | undefined;

/** One Electron session for each profile: on disk if it is named, in memory if it is fresh. */
export class Sessions {
  readonly #prepared = new WeakSet<Session>();
  readonly #window: BaseWindow;
  readonly #tabOf: TabOf;

  constructor(window: BaseWindow, tabOf: TabOf) {
    this.#window = window;
    this.#tabOf = tabOf;
    // Electron would hand the person's first certificate to any site that asks, from a fresh profile too.
    app.on('select-client-certificate', (event, _contents, _url, _certificates, choose) => {
      event.preventDefault();
      choose();
    });
  }

  of(profile: ProfileRef): Session {
    const found = session.fromPartition(`${profile.kind === 'named' ? 'persist:' : ''}${profileKey(profile)}`);
    if (!this.#prepared.has(found)) this.#prepare(found);
    return found;
  }

  #prepare(created: Session): void {
    this.#prepared.add(created);
    guardPermissions(created, this.#window, this.#tabOf);
    // The spelling checker would download its dictionary.
    created.setSpellCheckerLanguages([]);
    // Loads that start in the main process or in DevTools pass no navigation event.
    created.protocol.handle('file', () => Response.error());
    created.on('will-download', (event, item, contents) => {
      const tab = this.#tabOf(contents);
      if (!tab) event.preventDefault();
      else if (tab.guard) tab.guard.download(item);
      else item.setSaveDialogOptions({ title: `Save a file from ${hostOf(item.getURL())}` });
    });
  }
}
