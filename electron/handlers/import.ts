import { dialog } from 'electron';
import type { importCalls } from '../../agent/contract/calls/import.ts';
import { browserNames, type ImportReport, type ImportSource, type SourceSite } from '../../agent/contract/import.ts';
import type { HandlersFor, Ipc } from '../window/ipc.ts';
import { windows } from '../window/windows.ts';

const loadFinder = () => import('../../agent/import/find-profiles.ts');
const loadImporter = () => import('../library/importer-process.ts');

interface Options {
  home: string;
  ipc: Ipc;
  /** Brings what has been stored to the window. */
  showImported(): Promise<void>;
}

/** For Settings, under Import. */
export function importHandlers({ home, ipc, showImported }: Options): HandlersFor<typeof importCalls> {
  const offered = new Map<string, ImportSource>();
  const keyOf = ({ browser, folder }: Omit<ImportSource, 'name'>): string => `${browser} ${folder}`;
  function offer(sources: ImportSource[]): ImportSource[] {
    for (const source of sources) offered.set(keyOf(source), source);
    return sources;
  }
  function sourceFor(asked: Omit<ImportSource, 'name'>): ImportSource {
    const source = offered.get(keyOf(asked));
    if (!source) throw new Error('Choose a profile from the list.');
    return source;
  }

  return {
    'import.sources': async () => offer((await loadFinder()).findAllProfiles()),
    'import.chooseFolder': async ({ browser }) => {
      const title = `Choose a profile folder of ${browserNames[browser]}`;
      const picked = await dialog.showOpenDialog(windows.front, {
        title,
        properties: ['openDirectory', 'showHiddenFiles'],
      });
      const [folder] = picked.filePaths;
      return folder ? offer((await loadFinder()).findProfiles(browser, folder)) : [];
    },
    'import.sites': async (asked) =>
      (await loadImporter()).runImporter<SourceSite[]>({ kind: 'sites', source: sourceFor(asked) }),
    'import.run': async ({ profile, sites, ...asked }) => {
      const order = { source: sourceFor(asked), profile, sites };
      const { runImporter } = await loadImporter();
      return runImporter<ImportReport>({ kind: 'import', home, order }, (progress) =>
        ipc.push({ type: 'import-progress', progress }),
      ).finally(showImported);
    },
  };
}
