import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { Command, Option } from 'commander';
import { measureAdverts } from './adverts.ts';
import { measureFeatures } from './features.ts';
import type { SpeedFigure } from './figure.ts';
import { measureLargePages } from './page/measure.ts';
import { measurePeers } from './peers/measure.ts';
import { measureGrowth } from './run/growth.ts';
import { measurePromptCache } from './run/prompt-cache.ts';
import { measureChurn } from './window/churn.ts';
import { measureLoads } from './window/loads.ts';
import { measureScale } from './window/scale.ts';
import { measureStart } from './window/start.ts';
import { measureWire } from './wire.ts';

/** The parts that `--only` chooses from. */
const parts = {
  features: [measureFeatures],
  page: [measureLargePages],
  peers: [measurePeers],
  run: [measurePromptCache, measureGrowth],
  adverts: [measureAdverts],
  wire: [measureWire],
  window: [measureStart, measureLoads, measureScale, measureChurn],
};

async function report(shopPages: string, { only, quick }: { only?: string[]; quick?: boolean }): Promise<void> {
  const figures: SpeedFigure[] = [];
  const rounds = (usual: number): number => (quick ? 1 : usual);
  for (const [name, measurements] of Object.entries(parts)) {
    if (only && !only.includes(name)) continue;
    console.log(`\n${name}`);
    const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'belay-speed-'));
    try {
      for (const measure of measurements) figures.push(...(await measure({ shopPages, scratch, rounds })));
    } finally {
      fs.rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
    }
  }
  console.log();
  for (const { what, measured, target, holds } of figures)
    console.log(`${holds ? 'holds ' : 'MISSED'}  ${what}: ${measured} (target: ${target})`);
  if (figures.some(({ holds }) => !holds)) process.exitCode = 1;
}

const command = new Command('bench:speed')
  .description('Measures Belay against its peers, against bare Electron, and at ten times the usual size.')
  .argument('[dir]', 'the folder of saved shop pages', path.join('..', 'shared', 'data', 'shop-pages'))
  .addOption(new Option('--only <parts...>', 'measure these parts alone').choices(Object.keys(parts)))
  .option('--quick', 'measure each thing once, for a rough figure')
  .action(report);

await command.parseAsync(process.argv, { from: 'node' }).catch((error: Error) => command.error(error.message));
