// Does a job through Belay or one of its peers in the same way: it looks again only when the last look lacks what it needs.
import { setTimeout as sleep } from 'node:timers/promises';

const bare = (label) => label.replace(/[^\p{L}\p{N}]+/gu, ' ').trim();

function controlsIn(text) {
  return text.split('\n').flatMap((line) => {
    const [, kind, label] = (/^e\d+ |\b(ref|uid)=/.test(line) && /(\w+) "((?:[^"\\]|\\.)*)"/.exec(line)) || [];
    return kind
      ? {
          line,
          kind: kind.replace(/searchbox|spinbutton/, 'textbox'),
          label: bare(label),
          raw: label.replaceAll('\\"', '"'),
        }
      : [];
  });
}

/** The jobs use Belay's words. Its peers word labels and kinds differently, so for them the nearest counts. */
function lineFor(controls, label, kind = /./, isExact = false) {
  const isText = (control) => /^(StaticText|heading|cell|row|generic|LabelText)$/.test(control.kind);
  const tests =
    label instanceof RegExp
      ? [(control) => label.test(control.raw.trim()) || label.test(control.label)]
      : [
          (control) => control.raw.trim() === label,
          (control) => control.label === bare(label),
          (control) => control.label.includes(bare(label)),
          (control) => control.line.includes(`description="${label}"`),
        ];
  const ofKind = controls.filter((control) => control.kind.match(kind) && !isText(control));
  if (isExact) return ofKind.find(tests[0])?.line;
  const pools = kind instanceof RegExp && kind.source !== '.' ? [ofKind] : [ofKind, controls];
  return pools.flatMap((pool) => tests.flatMap((fits) => pool.filter(fits)))[0]?.line;
}

export function peerAgent(contender, app) {
  let known = '';
  const see = (text) => {
    // Belay's actions give only what changed.
    known = /^(What changed|No other control changed)/m.test(text) ? `${text}\n${known}` : text;
    return text;
  };
  async function find(label, { kind, row = '', query = typeof label === 'string' ? label : undefined } = {}) {
    for (let look = 0; look < 10; look++) {
      const line = lineFor(
        controlsIn(known).filter(({ line }) => line.includes(row)),
        label,
        kind,
        !!contender.query,
      );
      if (line) return line;
      if (look > 0) await sleep(500);
      if (query && contender.query) known = `${await contender.query(query)}\n${known}`;
      else see(await contender.snapshot());
    }
    throw new Error(`It lists no control ${label}.`);
  }
  /** A ref that has gone stale costs another look. */
  async function act(label, where, work) {
    return work(await find(label, where)).catch(async () => {
      known = '';
      return work(await find(label, where));
    });
  }
  const field = { kind: /textbox|combobox/ };
  let filled: unknown;
  return {
    find,
    open: async (path) => see(await contender.open(app.url + path)),
    click: async (label, where?) => see(await act(label, where, contender.click)),
    async fill(label, text, where?) {
      await act(label, { ...field, ...where }, (line) => contender.fill(line, text));
      filled = label;
      if (!contender.query) known = '';
    },
    async press(label, key, where?) {
      if (label !== filled) see(await act(label, where, contender.click));
      see(await contender.press(key));
    },
    async use(tool, label, { option } = {}, where?) {
      if (tool === 'select') await act(label, { kind: /select|combobox/ }, (line) => contender.select(line, option));
      else if (tool === 'check') see(await act(label, { ...where, kind: /checkbox/ }, contender.click));
      else if (contender.hover) await act(label, where, contender.hover);
    },
    /** Waiting for a text, which `confirm` does for all. */
    call: async () => {},
    read: async () => (contender.read ? contender.read() : known || see(await contender.snapshot())),
    /** Whether the job's result shows, now or within five seconds. */
    async confirm(text, wanted) {
      const shows = (seen) => (wanted instanceof RegExp ? wanted.test(seen) : bare(seen).includes(bare(wanted)));
      for (let [look, seen] = [0, text]; !shows(seen); look++) {
        if (look === 10) return false;
        await sleep(500);
        const again = await (contender.read ?? contender.snapshot)();
        seen = shows(again) ? again : text + again;
      }
      return true;
    },
  };
}
