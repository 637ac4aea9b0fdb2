/* Where compiled code came from: its file and line, and the method that the user wrote. */
import { oncePer } from '../../../binary/maps.ts';

import { firstIndexWhere } from '../../../binary/search.ts';
import { decodeUtf8 } from '../../../binary/text.ts';
import { Access } from '../../../jvm/classfile/access-flags.ts';
import type { ClassDefinition, MethodDefinition } from '../../../jvm/types/class-definition.ts';
import type { SymbolicReference } from '../../../jvm/types/resolution.ts';
import { DEFINITION, type MethodName, type Place, type SourceLine } from '../place.ts';
import { usesOf } from './class-uses.ts';
import { classText, methodText } from './descriptors.ts';

/** The classes that Kotlin makes for lambdas, references and `suspend` functions. */
const KOTLIN_BODY = /^kotlin\/(jvm\/internal\/(Lambda|\w+Reference\d?Impl)|coroutines\/jvm\/internal\/\w+)$/;

export function isKotlinBody({ superName }: ClassDefinition): boolean {
  return KOTLIN_BODY.test(superName ?? '');
}

interface InlinedLines {
  readonly first: number;
  readonly count: number;
  /** The line of the call. */
  readonly line: number;
}

/** Kotlin numbers the lines of an inlined function past the end of the file, and maps them back in JSR 45's format. */
function inlinedLines({ classFile }: ClassDefinition): InlinedLines[] {
  const bytes = classFile.findAttribute('SourceDebugExtension')?.bytes;
  if (bytes === undefined) return [];
  const text = decodeUtf8(bytes);
  const [, section = ''] = text.split('*S KotlinDebug');
  return Array.from(
    section.matchAll(/^(\d+)(?:#\d+)?(?:,(\d+))?:(\d+)(?:,(\d+))?$/gm),
    ([, line, repeat, first, step]) => ({
      first: Number(first),
      count: Number(repeat ?? 1) * Number(step ?? 1),
      line: Number(line),
    }),
  );
}

/** By the body of each lambda: the method that makes it. */
function makersOf(type: ClassDefinition): Map<MethodDefinition, MethodDefinition> {
  const makers = new Map<MethodDefinition, MethodDefinition>();
  for (const { maker, call } of usesOf(type).lambdas) {
    const { owner, name, descriptor } = call.lambda.implementation.member;
    const body = owner === type.name ? type.declaredMethod(name, descriptor) : undefined;
    const isMade = body !== undefined && isCompilerMade(body) && maker.member.name !== '$deserializeLambda$';
    if (isMade && !makers.has(body)) makers.set(body, maker);
  }
  return makers;
}

/** Kotlin does not mark the bodies of its lambdas as synthetic. */
export function isCompilerMade({ member }: MethodDefinition): boolean {
  return (member.accessFlags & Access.synthetic) !== 0 || member.name.includes('$lambda');
}

/** Lambdas are nested no deeper than this, except in a cycle. */
const DEEPEST_LAMBDA = 64;

class ClassSource {
  readonly #type: ClassDefinition;
  readonly #file: string | undefined;
  #lines: Map<MethodDefinition, readonly { start_pc: number; line_number: number }[]> | undefined;
  #inlined: InlinedLines[] | undefined;
  #makers: Map<MethodDefinition, MethodDefinition> | undefined;

  constructor(type: ClassDefinition) {
    const { sourceFile } = type.classFile;
    this.#type = type;
    this.#file = sourceFile && (type.packageName === '' ? sourceFile : `${type.packageName}/${sourceFile}`);
  }

  line(method: MethodDefinition, offset: number): SourceLine | null {
    if (!this.#file) return null;
    this.#lines ??= new Map();
    const lines = this.#lines.get(method) ?? method.member.code?.lineNumbers ?? [];
    this.#lines.set(method, lines);
    const row = firstIndexWhere(lines.length - 1, (at) => lines[at + 1].start_pc > offset);
    const line = lines.at(row)?.line_number;
    if (!line) return null;
    this.#inlined ??= inlinedLines(this.#type);
    const call = this.#inlined.find(({ first, count }) => line >= first && line < first + count);
    return { file: this.#file, line: call?.line ?? line };
  }

  /** The method of this class in whose source the code of `body` stands. */
  holder(body: MethodDefinition): MethodDefinition {
    if (body.member.name === '$values') return this.#type.declaredMethod('<clinit>', '()V') ?? body;
    let holder = body;
    for (let depth = 0; depth < DEEPEST_LAMBDA && isCompilerMade(holder); depth++) {
      this.#makers ??= makersOf(this.#type);
      const maker = this.#makers.get(holder);
      if (maker === undefined) break;
      holder = maker;
    }
    return holder;
  }

  written(body: MethodDefinition): SymbolicReference {
    const { classFile } = this.#type;
    const { pool } = classFile;
    const around = isKotlinBody(this.#type) ? classFile.attribute('EnclosingMethod') : undefined;
    const owner = around?.method_index ? pool.className(around.class_index) : this.#type.name;
    const { name, descriptor } = around?.method_index
      ? pool.nameAndType(around.method_index)
      : this.holder(body).member;
    return { owner, name, descriptor };
  }

  writtenName(body: MethodDefinition): Omit<MethodName, 'source'> {
    const { owner, name, descriptor } = this.written(body);
    return { type: classText(owner), name, method: methodText(owner, name, descriptor) };
  }
}

const classSourceOf = oncePer((type: ClassDefinition) => new ClassSource(type));

function withSource<Result>({ owner }: MethodDefinition, use: (source: ClassSource) => Result): Result {
  return owner.read(() => use(classSourceOf(owner)));
}

export function holderOf(body: MethodDefinition): MethodDefinition {
  return isCompilerMade(body) || body.member.name === '$values'
    ? withSource(body, (source) => source.holder(body))
    : body;
}

/** The method that the user wrote, which for Kotlin may be in another class. */
export function writtenMethodOf(body: MethodDefinition): SymbolicReference {
  return withSource(body, (source) => source.written(body));
}

export function lineOf(body: MethodDefinition, offset: number): SourceLine | null {
  return withSource(body, (source) => source.line(body, offset));
}

/** Of the method that the user wrote. */
export function writtenNameOf(body: MethodDefinition): MethodName {
  return withSource(body, (source) => {
    const { type, name, method } = source.writtenName(body);
    return { type, name, method, source: source.line(source.holder(body), 0) };
  });
}

/** Gives the place of any offset in one body. */
export function placesIn(method: MethodDefinition): (offset: number) => Place {
  let names: Pick<Place, 'method' | 'body'> | undefined;
  return (offset) =>
    withSource(method, (source) => {
      const { owner, member } = method;
      names ??= {
        method: source.writtenName(method).method,
        body: methodText(owner.name, member.name, member.descriptor),
      };
      const place: Place = { method: names.method, body: names.body, offset, source: source.line(method, offset) };
      place[DEFINITION] = method;
      return place;
    });
}
