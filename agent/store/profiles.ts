import { randomUUID } from 'node:crypto';
import { plain } from '../base/text.ts';
import { UsageError } from '../base/usage-error.ts';
import {
  type NamedProfile,
  type Profile,
  type ProfileColour,
  type ProfileRef,
  personalProfile,
  profileColours,
  profileKey,
  sameProfile,
} from '../contract/profiles.ts';
import { Table } from './table.ts';

const personalKey = profileKey(personalProfile);
const keyOf = (name: string): string => profileKey({ kind: 'named', name });
const refOf = (key: string, name: string): NamedProfile => ({
  kind: 'named',
  name,
  ...(key !== keyOf(name) && { key }),
});

/** What the window calls a profile that is not the person's. */
const reserved = ['Temporary', 'Signed out'].map(keyOf);

function refuseReserved(typed: string): void {
  const name = plain(typed).trim();
  if (reserved.includes(keyOf(name)))
    throw new UsageError(`Belay uses "${name}" for tasks with no profile. Choose another.`);
}

/**
 * The person's profiles. Cookies and grants hang on a profile's key, which outlasts a change of name and is never
 * given out twice: a deleted profile keeps its row for that.
 */
export class Profiles extends Table {
  /** Personal first, then by name. */
  all(): Profile[] {
    const rows = this.database.all<{ key: string; name: string; colour: ProfileColour | null }>(
      'SELECT key, name, colour FROM profiles WHERE NOT deleted ORDER BY fold(name)',
    );
    const colour = rows.find(({ key }) => key === personalKey)?.colour ?? 'blue';
    const others = rows.filter(({ key }) => key !== personalKey);
    return [
      { ref: personalProfile, colour },
      ...others.map(({ key, name, colour }) => ({ ref: refOf(key, name), colour: colour ?? 'grey' })),
    ];
  }

  names(): string[] {
    return this.all().map(({ ref }) => ref.name);
  }

  /** The profile that the person now calls so. */
  find(name: string): NamedProfile | undefined {
    return this.all().find(({ ref }) => keyOf(ref.name) === keyOf(name))?.ref;
  }

  /** Nothing, once it has been deleted. */
  withKey(key: string): NamedProfile | undefined {
    return this.all().find(({ ref }) => profileKey(ref) === key)?.ref;
  }

  /** The same profile, under its present name. */
  current(profile: ProfileRef): ProfileRef {
    return (profile.kind === 'named' && this.withKey(profileKey(profile))) || profile;
  }

  /** The profile of that name, made on first use. */
  add(name: string): NamedProfile {
    return this.database.transaction(() => this.find(name) ?? this.#insert(name));
  }

  create(name: string): NamedProfile {
    return this.database.transaction(() => this.#insert(this.#free(name)));
  }

  rename(profile: NamedProfile, name: string): void {
    if (sameProfile(profile, personalProfile)) throw new Error('Personal keeps its name.');
    this.database.transaction(() =>
      this.database.run('UPDATE profiles SET name = ? WHERE key = ?', this.#free(name, profile), profileKey(profile)),
    );
  }

  setColour(profile: NamedProfile, colour: ProfileColour): void {
    this.database.run(
      'INSERT INTO profiles (key, name, colour) VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET colour = excluded.colour',
      profileKey(profile),
      profile.name,
      colour,
    );
  }

  /** Its watches go with it: signed out, they would see other pages. */
  delete(profile: NamedProfile): void {
    this.database.transaction(() => {
      this.database.run("UPDATE profiles SET name = '', deleted = 1 WHERE key = ?", profileKey(profile));
      for (const table of ['watches', 'passwords', 'never_saved_origins'])
        this.database.run(`DELETE FROM ${table} WHERE profile = ?`, profileKey(profile));
    });
  }

  #free(typed: string, owner?: NamedProfile): string {
    const name = plain(typed).trim();
    if (!name) throw new Error('A profile needs a name.');
    refuseReserved(name);
    const holder = this.find(name);
    if (holder && !(owner && sameProfile(holder, owner)))
      throw new Error(`There is a profile named "${holder.name}" already.`);
    return name;
  }

  #insert(name: string): NamedProfile {
    refuseReserved(name);
    const wasUsed = this.database.all('SELECT 1 FROM profiles WHERE key = ?', keyOf(name)).length > 0;
    const key = wasUsed ? keyOf(randomUUID()) : keyOf(name);
    const taken = this.all().map(({ colour }) => colour);
    const colour = profileColours.find((colour) => !taken.includes(colour)) ?? 'grey';
    this.database.run('INSERT INTO profiles (key, name, colour) VALUES (?, ?, ?)', key, name, colour);
    return refOf(key, name);
  }
}
