import { expect, test } from 'vitest';
import { isSameAddress } from '../../agent/contract/postal-addresses.ts';

const at = (street) => ({ name: 'Bo Ek', street, postcode: '2000', town: '', country: '', email: '', phone: '' });

test('punctuation makes a new address only where it parts the numbers differently', () => {
  expect(isSameAddress(at('1/12 High St'), at('1-12 high st.'))).toBe(true);
  expect(isSameAddress(at('1/12 High St'), at('11/2 High St'))).toBe(false);
});
