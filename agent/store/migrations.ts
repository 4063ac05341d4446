import type Sqlite from 'better-sqlite3';
import { attachments } from './schema/attachments.ts';
import { browsing } from './schema/browsing.ts';
import { conversations } from './schema/conversations.ts';
import { library } from './schema/library.ts';
import { maskedValues } from './schema/masked-values.ts';
import { passwords } from './schema/passwords.ts';
import { pictures } from './schema/pictures.ts';
import { profiles } from './schema/profiles.ts';
import { routines } from './schema/routines.ts';
import { scheduledTasks } from './schema/scheduled-tasks.ts';
import { sealedConversations } from './schema/sealed-conversations.ts';
import { sealedLibrary } from './schema/sealed-library.ts';
import { signIns } from './schema/sign-ins.ts';
import { typedPermissions } from './schema/typed-permissions.ts';
import { vault } from './schema/vault.ts';
import { visitsByTime } from './schema/visits-by-time.ts';
import { watches } from './schema/watches.ts';

/** Entry N takes a database from version N to N + 1. Only append: released entries have run on people's data. */
export const migrations: readonly (string | ((sqlite: Sqlite.Database) => void))[] = [
  conversations,
  library + browsing + profiles + pictures + routines + vault + attachments,
  (sqlite) => {
    typedPermissions(sqlite);
    sqlite.exec(maskedValues);
    sealedConversations(sqlite);
    sqlite.exec(signIns);
  },
  (sqlite) => {
    sqlite.exec(scheduledTasks);
    sqlite.exec(watches);
    sealedLibrary(sqlite);
    sqlite.exec(passwords);
    sqlite.exec(visitsByTime);
  },
];
