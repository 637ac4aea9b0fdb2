/** From methods and instructions back to the text. */
import { firstIndexWhere } from '../../binary/search.ts';
import { NIL, type Token } from '../metadata/token.ts';
import type { Member } from './declarations.ts';
import type { SourceRange, Sources, Span } from './sources.ts';

/** What a `.line` says. A column of zero is unknown. */
export interface StatedLine extends Pick<SourceRange, 'line' | 'column' | 'endLine' | 'endColumn'> {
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

/** Each instruction is this many numbers: its offset, and the places where it starts and ends. */
const STRIDE = 3;

export class MappedMethod {
  readonly method: Member;
  readonly localNames: readonly (string | undefined)[];
  codeSize = 0;
  /** Each `.line`, with the IL offset at which it comes into force. */
  readonly statedLines: (StatedLine & { readonly offset: number })[] = [];
  #lastStated: StatedLine | undefined = undefined;
  readonly #numbers: number[] = [];
  readonly #builder: SourceMapBuilder;

  constructor(builder: SourceMapBuilder, method: Member, localNames: readonly (string | undefined)[]) {
    this.#builder = builder;
    this.method = method;
    this.localNames = localNames;
  }

  add(offset: number, from: number, to: number): void {
    this.#numbers.push(offset, from, to);
    const { statedLine } = this.#builder;
    if (statedLine !== undefined && statedLine !== this.#lastStated) this.statedLines.push({ ...statedLine, offset });
    this.#lastStated = statedLine;
  }

  instructions(sources: Sources): MappedInstruction[] {
    const numbers = this.#numbers;
    return Array.from({ length: numbers.length / STRIDE }, (_, index) => ({
      offset: numbers[STRIDE * index],
      ...sources.range(this.#span(index)),
    }));
  }

  /** Of the last instruction that starts at or before `offset`, or else of the method's name. */
  spanAt(offset: number): Span {
    const numbers = this.#numbers;
    const next = firstIndexWhere(numbers.length / STRIDE, (index) => numbers[STRIDE * index] > offset);
    return next === 0 ? this.method.span : this.#span(next - 1);
  }

  #span(index: number): Span {
    return { from: this.#numbers[STRIDE * index + 1], to: this.#numbers[STRIDE * index + 2] };
  }
}

export class SourceMapBuilder {
  readonly methods: MappedMethod[] = [];
  statedLine: StatedLine | undefined = undefined;

  addMethod(method: Member, localNames: readonly (string | undefined)[]): MappedMethod {
    const mapped = new MappedMethod(this, method, localNames);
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
