/** A pattern for any of these, separated by white space. An underscore stands for an optional space or dash. */
const anyOf = (words: string) => `(?:${words.trim().split(/\s+/).join('|').replaceAll('_', '[ _-]?')})`;

/** Scripts that put spaces between words. In the others, any character can start one. */
export const wordCharacter = '[\\p{sc=Latin}\\p{sc=Cyrillic}\\p{sc=Greek}\\d]';
const letter = '[\\p{sc=Latin}\\p{sc=Cyrillic}]';
const word = (words: string) => `(?<!${letter})${anyOf(words)}(?:(?<!${letter})|(?!${letter}))`;

export const password = word(`
  pass_(?:word|phrase|code) passwd pwd? pass(?=\\s*[:=]) passwort kennwort mot_de_passe mdp contraseña contrasena clave
  senha palavra_passe wachtwoord hasło heslo lösenord passord adgangskode salasana jelszó şifre(?:m|si)? parol[ae]m?
  kata_sandi mật_khẩu пароль パスワード 密码 密碼 비밀번호 पासवर्ड كلمة_(?:المرور|السر)
`);

export const pin = word(`
  pin(?:_(?:code|number))? otp (?:one_time|verification|2fa|mfa|sms|auth(?:entication)?|login|access)_code geheimzahl
  bestätigungscode code_secret пин(?:_код)? 暗証番号 验证码 驗證碼 인증번호
`);

export const key = word(`
  (?:api|access|secret|private|licen[cs]e)_key (?:api|access|auth|refresh)_token (?:client|api)_secret token secret key(?=\\s*[:=])
  bearer api_schlüssel clé_(?:d['’])?api clave_(?:de_)?api chave_(?:de_)?api токен api_(?:キー|密钥|키)
`);

export const card = word(
  'card visa mastercard amex maestro (?:kredit)?karte(?:nnummer)? carte tarjeta cartão carta карт[аыу] カード番号 卡号',
);

export const securityCode = word(`
  cv[vc]2? csc (?:security|card)_code prüf(?:nummer|ziffer) sicherheitscode cryptogramme código_de_segur(?:idad|ança)
  codice_di_sicurezza セキュリティコード 安全码
`);

export const phone = word(`
  (?:tele)?phone tel mobile cell call(?!_of) text sms whatsapp fax my_number reach_me telefon\\p{L}* handy(?:nummer)? rufnummer
  téléphone tél portable teléfono móvil celular cellulare telefoon\\p{L}* телефон\\p{L}* 電話(?:番号)? 电话 手机号?码? 전화번호
`);

/** Introduces a number or code that only looks like a secret. */
export const identifier = word(`
  order invoice isbn(?:_1[03])? ean upc sku asin part item model serial tracking parcel ticket booking ref(?:erence)? id
  commit sha\\d* md5 hash checksum bestell\\p{L}* rechnung\\p{L}* artikel\\p{L}* commande facture pedido factura
`);

export const signIn = word(
  'log_(?:in|on) sign_in cred(?:ential)?s user(?:_name)? anmelden zugangsdaten identifiants usuario',
);
export const is = `(?:${word('is was (?:sh|w)ould_be will_be ist lautet est es é è är er jest je là это है هي')}|['’]s\\b|[は是为為은는])`;
export const becomes = word('to as auf en por');
export const belongingTo = word('for of on at to that I we für bei von pour de du para do da per voor от для');
export const using = word('with and using use enter type mit und avec et con y com e met');

/** Words that follow "the password is" without being one. */
export const ordinary = anyOf(`
  a an the my your our his her their its this that it i you we and or but if so then to of for on in at by as with from
  not no now too very still also just only always never already being what where how same there here please is was
  wrong right correct incorrect invalid valid weak strong long short old new empty blank secure safe secret private good bad
  ok okay fine case(?:-sensitive)? different unknown lost forgotten stolen hidden broken shown sent set reset change below above
  required expired changed saved stored needed rejected accepted leaked compromised locked protected managed written
  \\p{L}{4,}ly missing working expiring failing visible optional mandatory
  field box manager managers page form link policy rules requirements protection recovery strength generator hint settings
  login sign click go open find buy check help instead again first
  nicht falsch abgelaufen zu das der die ein im und vergessen ändern zurücksetzen
  pas trop le la un une dans et faux expiré oublié
  el muy en y incorrecta demasiado não está errada incorreta non sbagliata scaduta niet verlopen не неверный
`);
