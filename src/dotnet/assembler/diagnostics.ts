import { distance, Suggestions } from '../../binary/nearest.ts';
import { escapeControls } from '../../binary/text.ts';
import type { WriteError } from '../../binary/write-error.ts';
import type { SourceRange, Sources, Span } from './text/sources.ts';

export interface Diagnostic extends SourceRange {
  readonly severity: 'error' | 'warning';
  /** What is wrong and what to do about it. It is safe to print. */
  readonly message: string;
  /** The line on which the range starts, as the file has it. */
  readonly sourceLine: string;
}

/** Of each severity. More would help nobody, and a text that is not IL at all has one on every line. */
const MOST_REPORTED = 100;
const MOST_COMPARED = 2000;
const WIDEST_EXCERPT = 160;
const LONGEST_QUOTED = 80;

/** Thrown to give up the statement being read, once its error has been reported. */
export const ABANDONED = Symbol('abandoned');

export class Diagnostics {
  errorCount = 0;
  readonly #sources: Sources;
  readonly #all: Diagnostic[] = [];
  /** Of each of those. A range counts other units. */
  readonly #places: number[] = [];
  #warningCount = 0;
  readonly #errorPlaces = new Set<number>();

  constructor(sources: Sources) {
    this.#sources = sources;
  }

  /** Errors and warnings. */
  get count(): number {
    return this.errorCount + this.#warningCount;
  }

  /** Whether reading on would report nothing more. */
  get isFull(): boolean {
    return this.errorCount >= MOST_REPORTED;
  }

  /** In the order of the text, less any warning that an error at its place repeats. */
  get all(): Diagnostic[] {
    const files = this.#sources.files.map(({ name }) => name);
    const shown = this.#all.filter(
      ({ severity, file }, i) => severity === 'error' || file !== files[0] || !this.#errorPlaces.has(this.#places[i]),
    );
    return shown.toSorted((a, b) => files.indexOf(a.file) - files.indexOf(b.file) || a.from - b.from);
  }

  /** A second error at one place only follows from the first. A costly message can be given as a function. */
  error(span: Span, message: string | (() => string)): void {
    if (this.#errorPlaces.has(span.from)) return;
    this.#errorPlaces.add(span.from);
    this.#add('error', span, message);
  }

  warning(span: Span, message: string | (() => string)): void {
    this.#add('warning', span, message);
  }

  fail(span: Span, message: string | (() => string)): never {
    this.error(span, message);
    throw ABANDONED;
  }

  cannotWrite(span: Span, { message }: WriteError): void {
    this.error(span, `This cannot be written: ${message}.`);
  }

  #add(severity: Diagnostic['severity'], span: Span, message: string | (() => string)): void {
    const count = severity === 'error' ? ++this.errorCount : ++this.#warningCount;
    if (count > MOST_REPORTED) return;
    const range = this.#sources.range(span);
    const last = count === MOST_REPORTED ? ` No more than ${MOST_REPORTED} ${severity}s are reported.` : '';
    const text = escapeControls(typeof message === 'string' ? message : message()) + last;
    this.#places.push(span.from);
    this.#all.push({ severity, message: text, ...range, sourceLine: this.#sources.fileAt(span.from).line(range.line) });
  }
}

/** Text from the source, for a message. */
export function cited(text: string): string {
  return `'${text.length > LONGEST_QUOTED ? `${text.slice(0, LONGEST_QUOTED)}...` : text}'`;
}

/** The end of a message: the nearest of the names, or `advice` when none is near. */
export function suggestion(typed: string, names: Iterable<string>, advice = ''): string {
  const suggestions = new Suggestions();
  let least = Math.max(2, typed.length / 2);
  const all = [...names];
  const likely =
    all.length <= MOST_COMPARED
      ? all
      : all.filter(({ length }) => Math.abs(length - typed.length) <= 1).slice(0, MOST_COMPARED);
  const near = likely.map((name) => ({ name, far: distance(typed, name) }));
  for (const { far } of near) least = Math.min(least, far);
  for (const { name, far } of near) if (far < least + 0.5) suggestions.offer(name, far);
  const found = `${suggestions}`;
  return found === '' ? advice && ` ${advice}` : `${found}.`;
}

/** On a terminal an East Asian character takes two cells, as an emoji takes two code units, and a combining mark none. */
function cellsOf(text: string): number {
  return text.replace(/\p{Mn}/gu, '').replace(/[\u2e80-\ua4cf\uac00-\ud7a3\uf900-\ufaff\uff01-\uff60]/g, '  ').length;
}

/** As compilers print it: `a.il:3:5: error: ...`, the source line, and a mark under the range. */
export function formatDiagnostic(diagnostic: Diagnostic): string {
  const { file, line, column, endLine, endColumn, severity, message, sourceLine } = diagnostic;
  const first = Math.max(0, Math.min(column - 1 - WIDEST_EXCERPT / 2, sourceLine.length - WIDEST_EXCERPT));
  const last = first + WIDEST_EXCERPT;
  const shown = (from: number, to: number): string =>
    escapeControls(sourceLine.slice(from, Math.min(to, last)).replaceAll('\t', '    '));
  const marked = shown(column - 1, endLine === line ? endColumn - 1 : last);
  const mark = ' '.repeat(cellsOf(shown(first, column - 1))) + '^'.repeat(cellsOf(marked) || 1);
  const head = `${escapeControls(file)}:${line}:${column}: ${severity}: ${message}`;
  return `${head}\n  ${line} | ${shown(first, last)}\n  ${' '.repeat(`${line}`.length)} | ${mark}`;
}
