import path from 'node:path';
import { build, type Plugin } from 'vite';

const id = 'virtual:page-code';

/** Offers `agent/page` as one script in a string, for frames that no preload reaches. */
export function pageCode(): Plugin {
  return {
    name: 'page-code',
    resolveId: (source) => (source === id ? `\0${id}` : undefined),
    async load(resolved) {
      if (resolved !== `\0${id}`) return undefined;
      const entry = path.resolve(import.meta.dirname, '../agent/page/install.ts');
      const built = await build({
        configFile: false,
        logLevel: 'warn',
        build: { write: false, lib: { entry, formats: ['iife'], name: 'pageCode' } },
      });
      const [bundle] = [built].flat();
      if (!bundle || !('output' in bundle)) throw new Error('The page code did not build.');
      return `export default ${JSON.stringify(bundle.output[0].code)};`;
    },
  };
}
