import { test as base } from 'vitest';
import { commandFixture } from '../support/command.ts';
import { modelFixture } from '../support/messages-server.ts';
import { siteFixture } from '../support/site.ts';

export const test = base.extend({ site: siteFixture, model: modelFixture, belay: commandFixture });

export const checkout =
  '<title>Checkout</title><form method=post action=/buy>Total: $12.00 <button>Pay now</button></form>';
