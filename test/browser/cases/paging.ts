import { expect } from 'vitest';

const ticking = `<p id=count>0</p><button>Go</button><script>setInterval(() => count.textContent++, 5)</script>`;

export function paging(test) {
  test('later parts of a text come from one reading, until it is begun again or the tab acts', async ({ tab }) => {
    const { Go } = await tab.open(ticking);
    const first = await tab.read({ page: 1 });
    await expect.poll(() => tab.read({ page: 1 })).not.toBe(first);

    const text = await tab.read({ page: 1 });
    const { prose } = await tab.look();
    await expect.poll(async () => (await tab.look()).prose).not.toEqual(prose);
    expect([await tab.read({ page: 2 }), await tab.read({ page: 3 })]).toEqual([text, text]);

    await tab.click(Go);
    expect(await tab.read({ page: 4 })).not.toBe(text);
    await tab.open('<p>Another page');
    expect(await tab.read({ page: 5 })).toBe('Another page');
  });

  test('a listener or a closed shadow root that comes after a snapshot is in the next one', async ({ tab }) => {
    const { Go } = await tab.open(`<span id=plain>Open</span><div id=host></div><button id=go>Go</button><script>
      go.onclick = () => {
        plain.addEventListener('click', () => {});
        host.attachShadow({ mode: 'closed' }).innerHTML = '<button>New</button>';
      };
    </script>`);
    await tab.click(Go);
    expect(Object.keys(await tab.refs())).toEqual(['Open', 'New', 'Go']);
  });

  const declared = `'<p><template shadowrootmode=closed shadowrootclonable><button>New</button></template></p>'`;
  const detached = `const early = document.createElement('p');
    early.attachShadow({ mode: 'closed' }).innerHTML = '<button>New</button>'`;
  for (const [way, script, markup = ''] of [
    ['attached', `go.onclick = () => (host.attachShadow({ mode: 'closed' }).innerHTML = '<button>New</button>')`],
    ['made before it', `${detached}; go.onclick = () => host.append(early)`],
    ['set as markup', `go.onclick = () => host.setHTMLUnsafe(${declared})`],
    ['parsed', `go.onclick = () => host.append(Document.parseHTMLUnsafe(${declared}).body.firstChild)`],
    ...['head', 'body'].map((part) => [
      `cloned from a template in the ${part}`,
      'go.onclick = () => host.append(pattern.content.cloneNode(true))',
      `<${part}><template id=pattern>${declared.slice(1, -1)}</template>`,
    ]),
  ])
    test(`a closed shadow root with no listener is in the next snapshot: ${way}`, async ({ tab }) => {
      const { Go } = await tab.open(`${markup}<div id=host></div><button id=go>Go</button><script>${script}</script>`);
      expect(Object.keys(await tab.refs())).toEqual(['Go']);
      await tab.click(Go);
      expect(Object.keys(await tab.refs())).toEqual(['New', 'Go']);
    });
}
