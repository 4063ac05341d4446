import source from 'virtual:page-code';
import type { Protocol } from 'devtools-protocol';
import { credentialBinding } from '../contract/page.ts';
import { gone, PageDocument, type World } from './document.ts';
import type { Devtools, Engine } from './port.ts';
import type { TabPolicy } from './types.ts';

/** Finds the page code of each frame of a tab, in whichever process the frame runs. */
export class FrameManager {
  readonly #world: Engine['pageWorld'];
  /**
   * The name of a world that is made for a frame without one. Under the preload's name it would be a second world,
   * and displace the one that has watched the page from its start.
   */
  readonly #spareName: string;
  readonly #policy: TabPolicy;
  readonly #sessions = new Set<Devtools>();
  /** By frame id: the worlds of the page code, and those of the page's own scripts. */
  readonly #isolated = new Map<string, World>();
  readonly #main = new Map<string, World>();
  /**
   * Worlds that were replaced by another session's. When a frame moves to a process of its own, its first, empty
   * document can be reported after the real one, and ends a moment later.
   */
  readonly #displaced = new Map<string, World>();
  readonly #documents = new Map<string, PageDocument>();

  constructor(world: Engine['pageWorld'], policy: TabPolicy) {
    this.#world = world;
    this.#spareName = world.preloaded ? 'belay' : world.name;
    this.#policy = policy;
  }

  get worlds(): World[] {
    return [...this.#isolated.values()];
  }

  mainWorldOf({ frameId = '' }: { frameId?: string }): World | undefined {
    return this.#main.get(frameId);
  }

  watch(devtools: Devtools): (() => void)[] {
    this.#sessions.add(devtools);
    return [
      devtools.on('Runtime.executionContextCreated', ({ context }) => this.#add(devtools, context)),
      devtools.on('Runtime.executionContextDestroyed', ({ executionContextUniqueId }) =>
        this.#drop((world) => world.uniqueId === executionContextUniqueId),
      ),
      devtools.on('Runtime.executionContextsCleared', () => this.#drop((world) => world.devtools === devtools)),
      devtools.on('Page.frameNavigated', ({ frame }) => this.#retire(frame.id)),
      devtools.on('Page.navigatedWithinDocument', ({ frameId, url }) => this.#documents.get(frameId)?.moveTo(url)),
      devtools.on('Runtime.bindingCalled', ({ name, payload }) => {
        if (name === credentialBinding) this.#policy.credential(JSON.parse(payload));
      }),
    ];
  }

  async enable(devtools: Devtools): Promise<void> {
    const { name, preloaded } = this.#world;
    await Promise.all([
      devtools.send('Runtime.enable'),
      ...[...new Set([name, this.#spareName])].map((executionContextName) =>
        devtools.send('Runtime.addBinding', { name: credentialBinding, executionContextName }),
      ),
      preloaded ||
        devtools.send('Page.addScriptToEvaluateOnNewDocument', { source, worldName: name, runImmediately: true }),
    ]);
  }

  forget(devtools: Devtools): void {
    this.#sessions.delete(devtools);
    this.#drop((world) => world.devtools === devtools);
  }

  /** What the frame shows now. It is the same object until the frame loads something else. */
  async documentOf(frameId: string, owner?: PageDocument['owner']): Promise<PageDocument> {
    const known = this.#documents.get(frameId);
    if (known && known.owner?.id === owner?.id) return known;
    const world = this.#isolated.get(frameId) ?? (await this.#createWorld(frameId));
    const document = await PageDocument.open(frameId, world, owner);
    if (this.#isolated.get(frameId) !== world) throw gone();
    const rival = this.#documents.get(frameId);
    if (rival && rival !== known) return rival;
    this.#retire(frameId);
    this.#documents.set(frameId, document);
    return document;
  }

  /** The document of every frame, hidden ones too. They have no owner, so they are good for one question and no refs. */
  async everyDocument(): Promise<PageDocument[]> {
    const idsIn = ({ frame, childFrames = [] }: Protocol.Page.FrameTree): string[] => [
      frame.id,
      ...childFrames.flatMap(idsIn),
    ];
    const open = async (frameId: string): Promise<PageDocument> =>
      PageDocument.open(frameId, this.#isolated.get(frameId) ?? (await this.#createWorld(frameId)), undefined);
    const trees = await Promise.all(
      [...this.#sessions].map((devtools) => devtools.send('Page.getFrameTree').catch(() => Promise.reject(gone()))),
    );
    return Promise.all(trees.flatMap(({ frameTree }) => idsIn(frameTree)).map(open));
  }

  /** Only the session of the process that the frame runs in can do it. */
  async #createWorld(frameId: string): Promise<World> {
    // A new page is announced a moment before its worlds. One too many would be made again for every later page.
    const [top] = this.#sessions;
    await top?.send('Page.getFrameTree').catch(() => {});
    const announced = this.#isolated.get(frameId);
    if (announced) return announced;
    const attempts = [...this.#sessions].map((devtools) =>
      devtools.send('Page.createIsolatedWorld', { frameId, worldName: this.#spareName }),
    );
    await Promise.any(attempts).catch(() => {});
    const world = this.#isolated.get(frameId);
    if (!world) throw gone();
    return world;
  }

  #add(devtools: Devtools, { id, uniqueId, name, auxData }: Protocol.Runtime.ExecutionContextDescription): void {
    const world = { devtools, id, uniqueId };
    if (auxData?.isDefault) this.#main.set(auxData.frameId, world);
    else if (name === this.#world.name || (name === this.#spareName && !this.#isolated.has(auxData?.frameId))) {
      const earlier = this.#isolated.get(auxData?.frameId);
      if (earlier && earlier.devtools !== devtools) this.#displaced.set(auxData?.frameId, earlier);
      this.#retire(auxData?.frameId);
      this.#isolated.set(auxData?.frameId, world);
    }
  }

  #drop(ended: (world: World) => boolean): void {
    for (const [frameId, world] of this.#main) if (ended(world)) this.#main.delete(frameId);
    for (const [frameId, world] of this.#displaced) if (ended(world)) this.#displaced.delete(frameId);
    for (const [frameId, world] of this.#isolated) {
      if (!ended(world)) continue;
      const survivor = this.#displaced.get(frameId);
      this.#displaced.delete(frameId);
      if (survivor) this.#isolated.set(frameId, survivor);
      else this.#isolated.delete(frameId);
      this.#retire(frameId);
    }
  }

  #retire(frameId: string): void {
    this.#documents.get(frameId)?.retire();
    this.#documents.delete(frameId);
  }
}
