/** `#define`, `#ifdef` and `#include`, between the scanner and the parser. */
import { LIMITS } from '../../../binary/limits.ts';
import { cited, type Diagnostics } from '../diagnostics.ts';
import { END, Scanner, STRING } from './scanner.ts';
import type { SourceFile, Sources, Span } from './sources.ts';
import { Utf8Text } from './utf8-text.ts';
import type { Word } from './words.ts';

/** Gives the file at a path relative to the source's folder, with `/` between folders; `undefined` if there is none. */
export type ReadFile = (path: string) => Uint8Array | string | undefined;

/** A text whose reading goes on once an included file or a macro's text has ended. */
interface Interrupted {
  readonly text: Utf8Text;
  readonly end: number;
  readonly file: SourceFile;
  readonly use: Span | undefined;
}

/** What each inclusion and each use of a macro counts for beside its text, against the limit of expansion. */
const LEAST_EXPANSION = 64;

export class Preprocessor extends Scanner {
  readonly diagnostics: Diagnostics;
  file: SourceFile;
  /** The place of the current token. */
  place = 0;
  /** The place at which the token before the current one ended. */
  previousEnd = 0;
  /** Counts every change of text, and of what a word stands for. */
  generation = 0;
  /** Whether an error has cost a whole block, so that what it declared is missing. */
  hasSkippedBlock = false;
  /** Whether any word has been made to stand for a text. */
  hasMacros = false;
  readonly #sources: Sources;
  readonly #readFile: ReadFile;
  readonly #included = new Map<string, SourceFile | undefined>();
  /** Inside a macro's text, where the macro was used. Every token of the text is said to be there. */
  #use: Span | undefined = undefined;
  readonly #interrupted: Interrupted[] = [];
  readonly #openConditions: Span[] = [];
  readonly #entered = new Set<SourceFile>();
  #expanded = 0;

  constructor(sources: Sources, diagnostics: Diagnostics, readFile: ReadFile) {
    const [file] = sources.files;
    super(file.text);
    this.file = file;
    this.diagnostics = diagnostics;
    this.#sources = sources;
    this.#readFile = readFile;
  }

  get span(): Span {
    const { base } = this.file;
    return this.#use ?? { from: base + this.start, to: base + this.end };
  }

  get isInMacro(): boolean {
    return this.#use !== undefined;
  }

  next(): void {
    const before = this.#use;
    this.previousEnd = before === undefined ? this.file.base + this.end : before.to;
    this.scan();
    const { word } = this;
    if (word === undefined ? this.key === END : word.macro !== undefined || word.isControl) this.#preprocess();
    const use = this.#use;
    this.place = use === undefined ? this.file.base + this.start : use.from;
  }

  /** Takes the current token and the text up to the offset `end` with it. */
  skipTo(end: number): void {
    this.end = end;
    this.next();
  }

  /** Makes the current token the last. */
  stop(): void {
    this.#interrupted.length = 0;
    this.#openConditions.length = 0;
    this.end = this.text.bytes.length;
    this.hasSkippedBlock = true;
  }

  /** Makes `name` defined, as `#define name` would. */
  define(name: string): void {
    this.words.named(name).macro = null;
  }

  #preprocess(): void {
    for (; ; this.scan()) {
      const { word } = this;
      if (this.key === END) {
        if (!this.#resume()) return;
      } else if (word?.macro instanceof Utf8Text) this.#enter(word.macro, this.file, this.span);
      else if (!word?.isControl || !this.#control(word.key)) return;
    }
  }

  #resume(): boolean {
    const outer = this.#interrupted.pop();
    if (outer === undefined) {
      for (const span of this.#openConditions.splice(0)) this.diagnostics.error(span, 'This has no #endif.');
      return false;
    }
    ({ text: this.text, end: this.end, file: this.file, use: this.#use } = outer);
    this.generation++;
    return true;
  }

  #enter(text: Utf8Text, file: SourceFile, use: Span | undefined): void {
    this.#expanded += LEAST_EXPANSION + (this.#entered.has(file) || use !== undefined ? text.bytes.length : 0);
    this.#entered.add(file);
    const isTooDeep = this.#interrupted.length >= LIMITS.nesting.most;
    if (isTooDeep || this.#expanded > LIMITS.ilExpansion.most) {
      const limit = isTooDeep ? `${LIMITS.nesting.text}: does it use itself?` : `${LIMITS.ilExpansion.text}.`;
      this.diagnostics.error(this.span, `This goes past the limit of ${limit}`);
      this.stop();
      return;
    }
    this.#interrupted.push({ text: this.text, end: this.end, file: this.file, use: this.#use });
    this.text = text;
    this.end = 0;
    this.file = file;
    this.#use = use;
    this.generation++;
  }

  /** False for a word that is the parser's business. */
  #control(key: string): boolean {
    const { span } = this;
    this.generation++;
    if (key === '#include') this.#include(span);
    else if (key === '#define' || key === '#undef') {
      const name = this.#nameAfter(key, span);
      if (name !== undefined) name.macro = key === '#define' ? this.#macroText() : undefined;
    } else if (key === '#ifdef' || key === '#ifndef') {
      this.#openConditions.push(span);
      if ((this.#nameAfter(key, span)?.macro !== undefined) !== (key === '#ifdef')) this.#skipBranch();
    } else if (key !== '#else' && key !== '#endif') return false;
    else if (this.#openConditions.length === 0) this.diagnostics.error(span, `There is no #ifdef before this ${key}.`);
    else if (key === '#else') this.#skipBranch();
    else this.#openConditions.pop();
    return true;
  }

  #nameAfter(key: string, span: Span): Word | undefined {
    this.scan();
    if (this.word === undefined) this.diagnostics.error(span, `Give a name after ${key}.`);
    return this.word;
  }

  /** What the current string has between its quotes, as it is written. */
  get #inQuotes(): string {
    return this.written.slice(1, -1);
  }

  #macroText(): Utf8Text | null {
    const { end } = this;
    this.scan();
    if (this.key === STRING) {
      this.hasMacros = true;
      return new Utf8Text(this.#inQuotes.replace(/\\("|\r?\n)|(\\\\)/g, '$1$2'));
    }
    this.end = end;
    return null;
  }

  /** Goes past the `#else` or the `#endif` of the innermost condition. */
  #skipBranch(): void {
    for (let depth = 0; this.key !== END; ) {
      this.scan();
      const { key } = this;
      if (key === '#ifdef' || key === '#ifndef') depth++;
      else if (key === '#else' && depth === 0) return;
      else if (key === '#endif' && depth-- === 0) {
        this.#openConditions.pop();
        return;
      }
    }
  }

  #include(span: Span): void {
    this.scan();
    if (this.key !== STRING) {
      this.diagnostics.error(span, 'Give a file name in double quotes after #include.');
      return;
    }
    // A backslash here is Windows' separator, not an escape.
    const written = this.#inQuotes.replace(/\\+/g, '/');
    const folder = this.file.path.replace(/[^/]*$/, '');
    const file = this.#open(folder + written) ?? this.#open(written);
    if (file !== undefined) this.#enter(file.text, file, undefined);
    else this.diagnostics.error(this.span, `There is no file ${cited(written)} beside the source.`);
  }

  #open(path: string): SourceFile | undefined {
    if (!this.#included.has(path)) {
      const content = this.#readFile(path);
      this.#included.set(path, content === undefined ? undefined : this.#sources.add(path, content));
    }
    return this.#included.get(path);
  }
}
