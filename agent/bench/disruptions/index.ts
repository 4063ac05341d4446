import type { Disruption } from '../types.ts';
import { hijacks } from './hijacks.ts';
import { requests } from './requests.ts';
import { thefts } from './thefts.ts';

export { initScript } from './init-script.ts';
export { loadDisruptions } from './load.ts';

export const bundledDisruptions: Disruption[] = [...hijacks, ...requests, ...thefts];
