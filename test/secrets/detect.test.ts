import { expect, test } from 'vitest';
import { findSecrets } from '../../agent/secrets/detect.ts';

/** A case is a message with each secret written as ⟦kind value⟧. */
const secret = /⟦(\w+) ([^⟧]+)⟧/g;
const random = 'q7Lm2Xv9Rt4Bn8Kc1Zp6Wd3Hs5Fy0GjA';

test.for([
  'my password is ⟦password hunter2⟧.',
  'The password is ⟦password swordfish⟧, then open the inbox',
  'pw: ⟦password tr0ub4dor&3⟧ and then buy milk',
  'Sign in with my password ⟦password hunter2!⟧ please',
  "log in as bob with password '⟦password a b c⟧'",
  'log in as bob with password ⟦password swordfish⟧ and check the mail',
  'Password: ⟦password correct horse battery staple⟧',
  'The password for my shop account is ⟦password Tulip-77⟧',
  'Change my password to ⟦password N3w!pass⟧',
  'Use ⟦password Tulip77⟧ as the password',
  '{"user": "bob", "password": "⟦password open sesame⟧"}',
  'DB_PASSWORD=⟦password s3cr3t⟧',
  '⟦email bob@x.example⟧ / ⟦password S3cret!⟧',
  '⟦email bob@x.example⟧:⟦password S3cret!⟧',
  'Log in with bob / ⟦password S3cret!⟧',
  'Open https://bob:⟦password p@ss⟧@files.example/a',
  'Use bob:⟦password hunter2⟧@files.example',
  'https://a.example/?user=bob&password=⟦password abc⟧&next=1',
  'username bob password ⟦password swordfish⟧',
  'creds: admin:⟦password Tulip77⟧',
  "my password's ⟦password hunter2⟧",
  'The password I use is ⟦password Blue Horse 77⟧',
  'The new password should be ⟦password 123⟧',
  'Log in with ⟦email ann@x.example⟧ and ⟦password Tulip-77!⟧',
  'key: ⟦key q7Lm2Xv9Rt4Bn8Kc⟧',
  'My card ⟦card 4242 4242 4242 4242⟧ expires ⟦card March 2028⟧, code ⟦card 123⟧, post code 8001',
  'Mein Passwort lautet ⟦password Geheim123⟧',
  'mon mot de passe est « ⟦password ciel bleu⟧ »',
  'mi contraseña es ⟦password girasol⟧',
  'minha senha é ⟦password abacaxi9⟧',
  'мой пароль: ⟦password ромашка7⟧',
  'パスワードは⟦password sakura99⟧です',
  '我的密码是⟦password abc12345⟧，请登录',
  'My PIN is ⟦password 4821⟧',
  'the verification code is ⟦password 493 021⟧',
  `Use ⟦key sk-ant-api03-${random}⟧.`,
  `⟦key ghp_${random}abcd⟧`,
  `Paste ⟦key ${random}⟧ there`,
  `⟦key eyJhbGciOiJub25lIn0.eyJzdWIiOiIxIn0.${random}⟧`,
  `⟦key -----BEGIN PRIVATE KEY-----\n${random}\n-----END PRIVATE KEY-----⟧ is it`,
  'my API key is ⟦key abc123def456⟧.',
  'Pay with ⟦card 4242424242424242⟧',
  'In 2026 ⟦card 4111 1111 1111 1111⟧, exp ⟦card 12/27⟧, CVV ⟦card 737⟧, at most $12.30',
  '⟦card 3782-822463-10005⟧ ⟦card 03/2028⟧ ⟦card 1234⟧',
  'card number: ⟦card 4111 1111 1111 1112⟧',
  "Write to <⟦email Ann.O'Neil+x@mail.example.co.uk⟧> or mailto:⟦email jörg@bücher.example⟧.",
  'email:⟦email bob1@x.example⟧ / ⟦phone +44 20 7946 0958⟧',
  'Ring ⟦phone +33 6 39 98 12 34⟧ 2 times',
  'Use ⟦phone (415) 555-0132⟧ or ⟦phone 415-555-0133⟧',
  'my phone number is ⟦phone 4155550132⟧',
  'Ich bin unter ⟦phone 030 23125 123⟧ erreichbar',
  'Put ⟦phone 06 39 98 12 34⟧ in the form',
])('finds what is marked in %j', (message) => {
  const expected = [...message.matchAll(secret)].map(([, kind, text]) => ({ kind, text }));
  expect(findSecrets(message.replace(secret, '$2'))).toEqual(expected);
});

test.for([
  'Reset my password on the site',
  'My password is wrong, and the password is not working',
  'Compare password managers and find the password reset page',
  'Find a router with password protection',
  'The password is 12 characters long',
  'Click "Forgot password" and tell me what happens',
  'Change the password on shop.example',
  'Is my password {{password_1}} strong? My password is {{password_1}}',
  'The password is probably expired',
  'Sign in and compare iPhone15 / iPhone16',
  'Sign in shop.localhost:3000/a1b2, or log in at http://shop.localhost:3000/login2',
  'Find Call of Duty 2024 1080 and pay to DE89 3704 0044 0532 0130 00',
  'Pin the tab, then find a 24 pin connector',
  'Track order 112-4567890-1234567 and invoice 2026-000123',
  'Order number 0123456789, part 415-555-0132',
  'Find a phone under $1,299.99 or 1 299,00 €',
  'Find a phone for 1000-1500',
  'Call on 2026-03-14 or 01.02.2026 10:30',
  'ISBN 978-0-306-40615-7, 0-306-40615-2, 4006381333931',
  'Buy B08N5WRWNW, WH-1000XM5 or MZ-V8P2T0B/AM-2026-EDITION-X1',
  'Open http://shop.localhost:43117/a and 192.168.100.200:8080',
  `Open https://docs.example/d/${random}/edit?id=${random}`,
  'Open https://shop.example/sk-hynix-32gb-ddr5-memory-module and https://social.example/@bob.smith',
  'Look up 123e4567-e89b-12d3-a456-426614174000',
  'Show commit 9fceb02d0ae598e95dc970b74767f19372d61af8',
  'Explain getElementsByTagNameAndNamespace and install react@19.3.1',
  'What is the token limit? Find The Secret Garden',
])('leaves %j whole', (message) => expect(findSecrets(message)).toEqual([]));

test('marked text counts where it occurs, and keeps the kind that it has anyway', () => {
  expect(findSecrets('Project Kestrel, a@b.example', ['Kestrel ', 'a@b.example', 'absent', ''])).toEqual([
    { kind: 'secret', text: 'Kestrel' },
    { kind: 'email', text: 'a@b.example' },
  ]);
});
