/** From methods and instructions back to the text. */
import { firstIndexWhere } from '../../binary/search.ts';
import { NIL, type Token } from '../metadata/token.ts';
import { type CodeStore, STRIDE } from './code/code-store.ts';
import type { Member } from './declarations.ts';
import type { SourceRange, Sources, Span } from './text/sources.ts';

/** What a `.line` says. A column of zero is unknown. */
interface StatedLine extends Pick<SourceRange, 'line' | 'column' | 'endLine' | 'endColumn'> {
  readonly file: string | undefined;
}

export interface MappedInstruction extends SourceRange {
  /** The IL offset. */
  readonly offset: number;
}

export interface SourceMap {
  /** The methods that the text has, in its order. A range is that of the method's name. */
  methods(): { readonly token: Token; readonly name: string; readonly range: SourceRange }[];
  /** Each range covers the mnemonic and the operand. */
  instructions(method: Token): MappedInstruction[];
  /** The instruction at an IL offset of a MethodDef. */
  rangeAt(method: Token, offset: number): SourceRange | undefined;
}

/** One method's part of a `CodeStore`. */
export class MappedMethod {
  readonly method: Member;
  readonly localNames: readonly (string | undefined)[];
  codeSize = 0;
  /** Each `.line`, with the IL offset at which it comes into force. */
  readonly statedLines: (StatedLine & { readonly offset: number })[] = [];
  readonly #store: CodeStore;
  readonly #codeStart: number;
  readonly #first: number;
  #count = 0;

  constructor(method: Member, localNames: readonly (string | undefined)[], store: CodeStore) {
    this.method = method;
    this.localNames = localNames;
    this.#store = store;
    this.#codeStart = store.out.length;
    this.#first = store.instructionCount;
  }

  state(offset: number, stated: StatedLine | undefined): void {
    if (stated === undefined) return;
    const { file, line, column, endLine, endColumn } = stated;
    if (this.statedLines.at(-1)?.offset === offset) this.statedLines.pop();
    this.statedLines.push({ offset, file, line, column, endLine, endColumn });
  }

  /** Takes all that the store has gained for this method's own. */
  close(codeSize: number): void {
    this.codeSize = codeSize;
    this.#count = this.#store.instructionCount - this.#first;
    if (this.statedLines.at(-1)?.offset === codeSize) this.statedLines.pop();
  }

  /** Once every handle has its token. */
  code(): Uint8Array {
    this.#store.fillInTokens();
    return this.#store.out.buffer.subarray(this.#codeStart, this.#codeStart + this.codeSize);
  }

  instructions(sources: Sources): MappedInstruction[] {
    return Array.from({ length: this.#count }, (_, index) => ({
      offset: this.#cell(index, 0),
      ...sources.range(this.#span(index)),
    }));
  }

  /** Of the last instruction that starts at or before `offset`, or else of the method's name. */
  spanAt(offset: number): Span {
    const next = firstIndexWhere(this.#count, (index) => !(this.#cell(index, 0) <= offset));
    return next === 0 ? this.method.span : this.#span(next - 1);
  }

  #cell(index: number, column: number): number {
    return this.#store.places[STRIDE * (this.#first + index) + column];
  }

  #span(index: number): Span {
    return { from: this.#cell(index, 1), to: this.#cell(index, 2) };
  }
}

export class SourceMapBuilder {
  readonly methods: MappedMethod[] = [];
  /** The last `.line`, until the method that it is in or before has ended. */
  statedLine: StatedLine | undefined = undefined;
  /** The last file that a `.line` named. */
  statedFile: string | undefined = undefined;

  addMethod(method: Member, localNames: readonly (string | undefined)[], store: CodeStore): MappedMethod {
    const mapped = new MappedMethod(method, localNames, store);
    mapped.state(0, this.statedLine);
    this.methods.push(mapped);
    return mapped;
  }

  spanAt(method: Member, offset: number): Span {
    return this.methods.find((mapped) => mapped.method === method)?.spanAt(offset) ?? method.span;
  }

  /** Once the methods have their tokens. */
  build(sources: Sources): SourceMap {
    const byToken = new Map(this.methods.map((mapped) => [mapped.method.token, mapped]));
    byToken.delete(NIL);
    return {
      methods: () =>
        Array.from(byToken, ([token, { method }]) => ({ token, name: method.name, range: sources.range(method.span) })),
      instructions: (method) => byToken.get(method)?.instructions(sources) ?? [],
      rangeAt(method, offset) {
        const mapped = byToken.get(method);
        return mapped === undefined || !(offset >= 0 && offset < mapped.codeSize)
          ? undefined
          : sources.range(mapped.spanAt(offset));
      },
    };
  }
}
