/** The texts of one assembly job. A place is one number that says both which text and which byte of it. */
import { firstIndexWhere } from '../../../binary/search.ts';
import { fileNameOf } from '../../../binary/text.ts';
import { Utf8Text } from './utf8-text.ts';

/** Lines and columns count from 1, and offsets from 0, all in UTF-16 code units. The end is exclusive. */
export interface SourceRange {
  readonly file: string;
  readonly from: number;
  readonly to: number;
  readonly line: number;
  readonly column: number;
  readonly endLine: number;
  readonly endColumn: number;
}

/** From one place up to another. */
export interface Span {
  readonly from: number;
  readonly to: number;
}

const LINE_END = /\r\n|[\r\n\u0085\u2028\u2029]/g;

export function isLineEnd(code: number): boolean {
  return code === 0x0a || code === 0x0d || code === 0x85 || code === 0x2028 || code === 0x2029;
}

/** A file's name with no folder and no extension. */
export function stemOf(path: string): string {
  return fileNameOf(path).replace(/(?<=.)\.[^.]*$/s, '');
}

export class SourceFile {
  /** For messages. */
  readonly name: string;
  /** Relative to the folder of the first source. */
  readonly path: string;
  readonly text: Utf8Text;
  /** The place of the first character. */
  readonly base: number;
  #decoded = '';
  #lineStarts: number[] | undefined;

  constructor(name: string, path: string, content: string | Uint8Array, base: number) {
    this.name = name;
    this.path = path;
    this.text = new Utf8Text(content);
    this.base = base;
  }

  get #starts(): number[] {
    if (this.#lineStarts === undefined) {
      this.#decoded = this.text.slice(0, this.text.bytes.length);
      this.#lineStarts = [0];
      for (LINE_END.lastIndex = 0; LINE_END.test(this.#decoded); ) this.#lineStarts.push(LINE_END.lastIndex);
    }
    return this.#lineStarts;
  }

  /** From one offset in bytes up to another. */
  range(start: number, end: number): SourceRange {
    const from = this.text.unitOffset(start);
    const to = this.text.unitOffset(end);
    const starts = this.#starts;
    const line = firstIndexWhere(starts.length, (i) => starts[i] > from);
    let endLine = line;
    while (endLine < starts.length && starts[endLine] <= to) endLine++;
    const column = from - starts[line - 1] + 1;
    return { file: this.name, from, to, line, column, endLine, endColumn: to - starts[endLine - 1] + 1 };
  }

  /** Without its line end. */
  line(number: number): string {
    const start = this.#starts[number - 1];
    let end = this.#starts[number] ?? this.#decoded.length;
    while (end > start && isLineEnd(this.#decoded.charCodeAt(end - 1))) end--;
    return this.#decoded.slice(start, end);
  }
}

export class Sources {
  readonly files: SourceFile[] = [];
  readonly #folder: string;

  constructor(name: string, content: string | Uint8Array) {
    this.#folder = name.replace(/[^/\\]*$/, '');
    this.add(name.slice(this.#folder.length), content);
  }

  add(path: string, content: string | Uint8Array): SourceFile {
    const last = this.files.at(-1);
    const base = last === undefined ? 0 : last.base + last.text.bytes.length + 1;
    const file = new SourceFile(this.#folder + path, path, content, base);
    this.files.push(file);
    return file;
  }

  fileAt(place: number): SourceFile {
    const { files } = this;
    return files[firstIndexWhere(files.length, (i) => files[i].base > place) - 1];
  }

  /** A span that runs on into another file is cut at the end of its own. */
  range({ from, to }: Span): SourceRange {
    const file = this.fileAt(from);
    return file.range(from - file.base, Math.min(Math.max(to, from) - file.base, file.text.bytes.length));
  }
}
