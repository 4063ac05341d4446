/** What each program's export looks like. All hold the same two accounts. */
export const exportsOf = {
  chrome: `name,url,username,password,note
shop.example,https://shop.example/login?next=1,ann@mail.example,"p,a""ss 007",
git.example,http://git.example:3000/user/login,änn,=Kx7-blue-9,"two
lines"
app,android://aGFzaA==@com.example.app/,ann,app-Pass-1,
`,
  firefox: `"url","username","password","httpRealm","formActionOrigin","guid","timeCreated","timeLastUsed","timePasswordChanged"\r
"https://shop.example","ann@mail.example","p,a""ss 007",,"https://shop.example","{1}","1700000000000","1700000000000","1700000000000"\r
"http://git.example:3000","änn","=Kx7-blue-9","Git",,"{2}","1700000000000","1700000000000","1700000000000"\r
"chrome://FirefoxAccounts","1","{}","Firefox Accounts credentials",,"{3}","1","1","1"`,
  bitwarden: `folder,favorite,type,name,notes,fields,reprompt,login_uri,login_username,login_password,login_totp
,1,login,Shop,,,0,"shop.example,https://shop.example/account,androidapp://com.example.shop",ann@mail.example,"p,a""ss 007",
Work,,login,Git,,,0,http://git.example:3000,änn,=Kx7-blue-9,JBSWY3DPEHPK3PXP
,,note,Safe,"The code is 1, 2, 3",,0,,,,
`,
  '1password': `\ufeffTitle,Url,Username,Password,OTPAuth,Favorite,Archived,Tags,Notes
Shop,https://shop.example,ann@mail.example,"p,a""ss 007",,false,false,,
Git,http://git.example:3000,änn,=Kx7-blue-9,,true,false,work;code,
Router,,admin,router-Pass-1,,false,false,,
`,
};

export const sampleAccounts = [
  { origin: 'https://shop.example', user: 'ann@mail.example', password: 'p,a"ss 007' },
  { origin: 'http://git.example:3000', user: 'änn', password: '=Kx7-blue-9' },
];
