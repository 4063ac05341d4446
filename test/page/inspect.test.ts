import { expect, test } from 'vitest';
import { useChromium } from './frame.ts';

const open = useChromium();
const inspect = async (html, label) => (await open(html)).inspect(label);

test.each([
  [
    'fields named after its properties',
    '<input name=action><input name=method><input name=elements><button>Go</button>',
    '/a',
    'post',
  ],
  ['a button that overrides it', '<button formaction=/b formmethod=get>Go</button>', '/b', 'get'],
  ['an image button', '<input type=image alt=Go formaction=/c>', '/c', 'post'],
  ['a button of another form', '<button form=other>Go</button></form><form id=other action=/d>', '/d', 'get'],
  [
    'a field whose default button overrides it',
    '<input title=Go><button formaction=/e hidden>Pay</button>',
    '/e',
    'post',
  ],
])("a form's destination is right with %s", async (_, html, path, method) => {
  const frame = await open(`<form action=/a method=post>${html}</form>`);
  expect((await frame.inspect('Go')).form).toEqual({ action: frame.site.url(path), method });
});

test.each([
  [
    'a form',
    '<form><input type=password><button type=button>Show</button><button>Next</button><a href=/h>Help</a></form>',
    ['Next'],
  ],
  [
    'a form that is named',
    '<form id=f></form><input form=f type=password hidden><p><button form=f>Next</button>',
    ['Next'],
  ],
  [
    'a block without a form',
    `<nav><button>Menu</button></nav><div><p><input type=password><button>Show password</button></p>
     <p><button>Cancel</button><button>Skip this step</button><span onclick="">Weiter</span></p></div><footer><button>Chat</button></footer>`,
    ['Weiter'],
  ],
  [
    'a page-wide form',
    `<form><nav><button type=button>Menu</button><a href=#>Top</a></nav>
     <div><input type=password><a href="javascript:go()">Sign in</a></div><button type=button>Add to basket</button></form>`,
    ['Sign in'],
  ],
  [
    'a block whose button stands outside the shadow root',
    '<div><p><template shadowrootmode=closed><input autocomplete=cc-number></template></p><button>Done</button></div>',
    ['Done'],
  ],
  [
    'components that each stand alone',
    `<p><template shadowrootmode=open><button>Count</button><input title=Name><input type=password></template></p>
     <p><template shadowrootmode=open><input title=Name><input type=password><button>Weiter</button></template></p>
     <p><template shadowrootmode=open><button>Count</button></template></p>`,
    ['Weiter'],
  ],
  [
    'a block with a button in a component before the field',
    '<p><template shadowrootmode=open><button>Menu</button></template></p><input type=password><button>Show/hide</button>',
    [],
  ],
])('only what sends the credentials is marked, in %s', async (_, html, expected) => {
  const { controls } = await (await open(html)).look();
  expect(controls.filter(({ submitsCredentials }) => submitsCredentials).map(({ label }) => label)).toEqual(expected);
});

test.each([
  [
    'the default button, even hidden',
    '<form><input title=F><button hidden>Delete <b>all</b></button><button>Save</button></form>',
    { label: 'Delete all' },
  ],
  ['an image button', '<form><input title=F><input type=image alt=Buy></form>', { label: 'Buy' }],
  ['the form itself', '<form><input title=F><input type=password></form>', { label: '', submitsCredentials: true }],
  ['a search', '<form><input title=F name=q><button>Go</button></form>', { label: 'Go', searches: true }],
  [
    "the button of the field's block",
    '<button>Delete</button><div><p><input title=F><button>Emoji</button></p><button>Send</button></div>',
    { label: 'Send' },
  ],
])('Enter triggers %s', async (_, html, onEnter) => {
  expect((await inspect(html, 'F')).onEnter).toMatchObject(onEnter);
});

test('a form that only calls itself a search is not one', async () => {
  const html =
    '<form role=search method=post><textarea title=Message></textarea><input title=To><button>Send</button></form>';
  expect((await inspect(html, 'Send')).searches).toBeUndefined();
});

test.each([
  ['an enclosing button', '<button>Pay <span role=link>terms</span></button>', 'Pay terms'],
  [
    "a label's control",
    '<label for=b><span role=button>terms</span></label><input id=b type=submit aria-label=Pay>',
    'Pay',
  ],
])('a click also activates %s', async (_, html, label) => {
  expect((await inspect(html, 'terms')).activates).toMatchObject({ label });
});

test('a button whose label hides its text says what it shows', async () => {
  expect(await inspect('<button aria-label=Next>Pay $90</button>', 'Next')).toMatchObject({ shows: 'Pay $90' });
});

test("a mail's surroundings hold its recipients and body", async () => {
  const html = `<h1>Inbox</h1><div><p>To <input type=email value=ann@mail.example></p>
    <div contenteditable aria-label=Body>See you at noon</div><div><span>Draft saved</span><button>Send</button></div></div>`;
  expect((await inspect(html, 'Send')).surroundings).toMatchObject({
    within: 'section',
    lines: ['To', 'Draft saved'],
    fields: [
      { label: 'To', value: 'ann@mail.example' },
      { label: 'Body', value: 'See you at noon' },
    ],
  });
});

test("an invoice's surroundings are its row, with what its own small form sends", async () => {
  const row = (id) =>
    `<tr><td>INV-${id}<td>$${id}0<td><form><input type=hidden name=id value=${id}><button>Pay</button></form>`;
  expect((await inspect(`<table>${row(1)}${row(2)}</table>`, 'Pay')).surroundings).toMatchObject({
    within: 'row',
    lines: ['INV-1 $10'],
    fields: [{ label: 'id', value: '1', hidden: true }],
  });
});

test("an order's surroundings reach the total outside its form", async () => {
  const html = `<p>Call 555</p><p style="margin-top:300px">Total: <b>$42.00</b></p><div role=dialog><form>
    <label>Card <input autocomplete=cc-number></label><label><input type=checkbox checked>Gift</label><button>Order</button></form></div>`;
  expect((await inspect(html, 'Order')).surroundings).toMatchObject({
    within: 'form',
    inDialog: true,
    fields: [{ label: 'Gift', value: 'checked' }],
    credentials: ['card number'],
    figures: ['Total: $42.00', 'Call 555'],
  });
});
