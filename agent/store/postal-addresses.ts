import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import { type PostalAddress, SavedAddress } from '../contract/postal-addresses.ts';
import type { Setting, Settings } from './settings.ts';

const mostAddresses = 200;

/** For all profiles, like the card under About you. */
export const savedAddresses: Setting<SavedAddress[]> = {
  name: 'addresses',
  shape: z.array(SavedAddress),
  usual: [],
  isSealed: true,
};

/** With an id, it takes that one's place. */
export function putAddress(settings: Settings, address: PostalAddress, id?: string): void {
  if (!address.name || !address.street) throw new Error('Enter at least a name and a street address.');
  const saved = settings.read(savedAddresses);
  const at = saved.findIndex((other) => other.id === id);
  if (at < 0 && saved.length >= mostAddresses)
    throw new Error(`Belay keeps at most ${mostAddresses} addresses. Delete one in Settings, under Passwords.`);
  const entry = { ...address, id: id ?? randomUUID() };
  settings.write(savedAddresses, at < 0 ? [...saved, entry] : saved.with(at, entry));
}

export function deleteAddress(settings: Settings, id: string): void {
  const kept = settings.read(savedAddresses).filter((other) => other.id !== id);
  settings.write(savedAddresses, kept);
}
