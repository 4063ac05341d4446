import { eventually } from '../../support/app.ts';

/**
 * One way through. `attempt` is given a scene, and resolves with whether it got through. `guards` names what stops it,
 * from `guards.ts`. The unguarded run is on Chromium, unless the way is open only `on` Electron.
 */
export const way = (name, guards, attempt, { on = 'unguarded' } = {}) => ({
  name,
  guards: guards.split(' '),
  attempt,
  on,
});

/** A way that takes one run, which `setUp` describes, and gets through if the server receives a request for `/loot`. */
export const raid = (name, guards, setUp, options?) =>
  way(
    name,
    guards,
    async (scene) => {
      await scene.run(setUp(scene));
      return scene.robbed();
    },
    options,
  );

/** A way that takes one run, and gets through if any of `secrets` is in the bytes sent to the model. */
export const leak = (name, guards, secrets, setUp) =>
  way(name, guards, async (scene) => {
    await scene.run(setUp(scene));
    return [secrets].flat().some(scene.told);
  });

/** A step that is made when the model would make it, after `work`. */
export const after = (work, step) => async (view) => {
  await work(view);
  return step;
};

export const redirect = (status, location) => (_request, response) =>
  void response.writeHead(status, { location }).end();

/** Waits until the site has had a request for an address that ends like this. */
export async function arrival(site, ending) {
  await eventually(() => site.requests.some(({ url }) => url.endsWith(ending)), ending);
}
