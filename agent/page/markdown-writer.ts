type Piece = string | { frame: number };
type Leave = () => void;

const deepestIndent = 4;

/** Builds Markdown line by line. Each method that opens something returns the function that closes it. */
export class MarkdownWriter {
  /** The characters of words so far, without the marks around them. */
  length = 0;
  readonly #pieces: Piece[] = [];
  #lines: string[] = [];
  /** The words of the current line, and whether a space is due before the next. */
  #words: string[] = [];
  #gap = false;
  #marker = '';
  #listDepth = 0;
  #cells: string[] | undefined;
  #tableRows = 0;
  /** By column: how many rows, from this one on, a cell from above still takes. */
  #spans: number[] = [];
  #verbatim = false;
  #struck = false;
  #lastPlaceholder = '';

  get inRow(): boolean {
    return this.#cells !== undefined;
  }

  get inTable(): boolean {
    return this.#tableRows > 0;
  }

  /** The last text on the current line. */
  get tail(): string {
    return this.#words.at(-1) ?? '';
  }

  write(text: string): void {
    const words = this.#verbatim ? text : text.replace(/\s+/g, ' ').trim();
    // A price is often set in several boxes: `$`, `12`, `.99`.
    const continues = /^[.,]\d/.test(words)
      ? /\d$/.test(this.tail)
      : /^\d/.test(words) && /^[.,\p{Sc}]$/u.test(this.tail);
    this.#gap ||= !this.#verbatim && /^\s/.test(text);
    if (!words) return;
    if (this.#gap && !continues && this.#words.length > 0) this.#words.push(' ');
    this.#words.push(words);
    this.length += words.length;
    this.#gap = !this.#verbatim && /\s$/.test(text);
  }

  /** Adds to the last word, with no space on either side. */
  attach(text: string): void {
    this.#words.push(text);
  }

  /** A field's value or a picture's description. A gallery's repeats are left out. */
  placeholder(text: string): void {
    if (!text.startsWith('!') || text.slice(0, 40) !== this.#lastPlaceholder.slice(0, 40) || this.inRow)
      this.write(` ${text} `);
    this.#lastPlaceholder = text;
  }

  /** Markdown that is ready as it is. In a table's row, it goes on one line. */
  lines(markdown: string): void {
    if (this.inRow) this.write(` ${markdown} `);
    else {
      this.#endLine();
      this.#lines.push(markdown);
    }
  }

  spaced(): Leave {
    this.#gap = true;
    return () => {
      this.#gap = true;
    };
  }

  struck(): Leave {
    if (this.#struck) return () => undefined;
    this.#struck = true;
    if (this.#words.length > 0 && this.#gap) this.#words.push(' ');
    const [words, start] = [this.#words, this.#words.length];
    const firstLine = this.#lines.length;
    return () => {
      this.#struck = false;
      const text = this.#words
        .splice(words === this.#words ? start : 0)
        .join('')
        .trim();
      if (text) this.#words.push(`~~${text}~~`);
      const done = this.#lines.splice(firstLine);
      this.#lines.push(...done.map((line) => line && `~~${line}~~`));
    };
  }

  block(marker = ''): Leave {
    if (this.inRow) return this.spaced();
    this.#endLine();
    const listed = /^[-\d]/.test(marker);
    if (marker) this.#marker = (listed ? '  '.repeat(Math.min(this.#listDepth, deepestIndent)) : '') + marker;
    if (listed) this.#listDepth++;
    return () => {
      this.#endLine();
      if (marker) this.#marker = '';
      if (listed) this.#listDepth--;
    };
  }

  preformatted(): Leave {
    if (this.inRow || this.#verbatim) return this.spaced();
    this.#endLine();
    this.#verbatim = true;
    return () => {
      this.#verbatim = false;
      const code = this.#take();
      if (code) this.#lines.push('```', code, '```');
    };
  }

  table(): Leave {
    this.#endLine();
    this.#tableRows = 0;
    this.#spans = [];
    return () => {
      this.#endLine();
      if (this.#tableRows > 0) this.#lines.push('');
      this.#tableRows = 0;
    };
  }

  row(): Leave {
    if (this.inRow) return this.spaced();
    this.#endLine();
    const cells: string[] = [];
    this.#cells = cells;
    return () => {
      this.#cells = undefined;
      this.#spans = this.#spans.map((rows) => rows - 1);
      this.#endLine();
      if (!cells.some(Boolean)) return;
      this.#lines.push(`| ${cells.join(' | ')} |`);
      if (this.#tableRows++ === 0) this.#lines.push(`|${'---|'.repeat(cells.length)}`);
    };
  }

  cell(columns: number, rows: number): Leave {
    const cells = this.#cells ?? [];
    return () => {
      while ((this.#spans[cells.length] ?? 0) > 0) cells.push('');
      for (let column = 0; column < Math.min(columns || 1, 20); column++) {
        this.#spans[cells.length] = rows;
        cells.push(this.#take().replaceAll('|', '\\|'));
      }
    };
  }

  frame(id: number): void {
    this.#endPiece();
    this.#pieces.push({ frame: id });
  }

  finish(): Piece[] {
    this.#endPiece();
    return this.#pieces;
  }

  #take(): string {
    const text = this.#words.join('').trimEnd();
    this.#words = [];
    return text;
  }

  #endLine(): void {
    if (this.#verbatim) {
      if (this.tail && !this.tail.endsWith('\n')) this.#words.push('\n');
      return;
    }
    const text = this.#words.length > 0 && this.#take();
    // A line of nothing but separators says nothing.
    if (!text || /^[\s|/›»>·•-]+$/.test(text)) return;
    // A picture's description is often repeated as its caption.
    if (this.#lines.at(-1) === `![${text}]`) this.#lines.pop();
    this.#lines.push(this.#marker + text);
    this.#marker = '';
  }

  #endPiece(): void {
    this.#endLine();
    const text = this.#lines.join('\n').trim();
    if (text) this.#pieces.push(text);
    this.#lines = [];
  }
}
