import { z } from 'zod';
import { browserIds, type ImportProgress, type ImportReport, type ImportSource, type SourceSite } from '../import.ts';
import { call, None, ProfileName } from './call.ts';

/** Only a profile that Belay has found, or that the person has picked in the system's dialog. */
const Source = z.object({ browser: z.enum(browserIds), folder: z.string() });

export const importCalls = {
  'import.sources': call(None).gives<ImportSource[]>(),
  /** Gives the profiles in the folder that the person picks, or none if they cancel. */
  'import.chooseFolder': call(Source.pick({ browser: true })).gives<ImportSource[]>(),
  'import.sites': call(Source).gives<SourceSite[]>(),
  'import.run': call(Source.extend({ profile: ProfileName, sites: z.array(z.string()) })).gives<ImportReport>(),
};

export type ImportPush = { type: 'import-progress'; progress: ImportProgress };
