import { listenFirst } from './actions/guard.ts';
import { pageActions } from './actions/index.ts';
import { autofill } from './autofill/index.ts';
import { pageVault } from './credentials/vault.ts';
import { watchCredentials } from './credentials/watch.ts';
import { isWithheld } from './fields.ts';
import { giveFiles } from './files.ts';
import { pageReader } from './reader.ts';
import { frameElement } from './refs.ts';
import { selection } from './selection.ts';

// A frame's first page can inherit the window of the empty document before it, so the mark is on the document.
if (!('belayPage' in document)) {
  Object.assign(document, { belayPage: true });
  Object.assign(globalThis, {
    belayPage: {
      ...pageReader,
      ...pageActions,
      ...pageVault,
      autofill,
      frameElement,
      giveFiles,
      isWithheld,
      selection,
    },
  });
  watchCredentials(document);
  listenFirst();
}
