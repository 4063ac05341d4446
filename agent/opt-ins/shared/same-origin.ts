import type { Config } from '../../config/environment.ts';
import { Refusal } from '../../contract/failure.ts';
import { isTemporary } from '../../contract/profiles.ts';
import type { Action } from '../../gate/action.ts';

/** Without the same-origin policy, any page can read another origin's fields, so origin binding protects nothing. */
export function requireSameOriginPolicy({ page }: Action, { sameOriginOff }: Config): void {
  if (sameOriginOff && page && isTemporary(page.profile))
    throw new Refusal(
      'unavailable',
      'The same-origin policy is off in this profile, so nothing from the vault is typed here. Tell the person.',
    );
}
