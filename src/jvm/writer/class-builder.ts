import { ByteWriter } from '../../binary/byte-writer.ts';
import { u16be } from '../../binary/cursor.ts';
import { checkFits, WriteError } from '../../binary/write-error.ts';
import { Access } from '../classfile/access-flags.ts';
import { ClassFile } from '../classfile/class-file.ts';
import { MAGIC } from '../classfile/class-layouts.ts';
import { javaName } from '../classfile/java-text.ts';
import type { PoolIndex } from '../classfile/pool-tags.ts';
import { Since } from '../classfile/version.ts';
import { ClassContext } from '../flow/class-context.ts';
import { OBJECT } from '../types/class-names.ts';
import type { ClassPath } from '../types/class-path.ts';
import { withContent } from './attribute-list.ts';
import type { CodeBuilder } from './code-builder.ts';
import { inRange } from './constants.ts';
import type { Emitter } from './emitter.ts';
import type { EncodedCode } from './encoded-code.ts';
import { computeFrames } from './frames.ts';
import { DeclarationBuilder, FieldBuilder, type MemberBuilder, MethodBuilder } from './member-builders.ts';
import { PoolBuilder } from './pool-builder.ts';

/** Java 17 */
const DEFAULT_VERSION = 61;
/** From `access_flags` to the first interface. */
const INTERFACES_DISTANCE = 8;

export interface ClassOptions {
  /** By default a public class. */
  readonly accessFlags?: number;
  /** By default `java/lang/Object`. */
  readonly superName?: string;
  readonly interfaceNames?: readonly string[];
  /** By default 61, which is Java 17. */
  readonly majorVersion?: number;
}

export interface WriteOptions {
  /** Where common superclasses are looked up when frames are computed. */
  readonly classPath?: ClassPath;
  /** Computes the frames and the limits of every method, not only of those whose code has changed. */
  readonly recomputeFrames?: boolean;
  /** Decodes and encodes every constant, attribute and instruction, where untouched ones would be copied. */
  readonly decodeAll?: boolean;
}

/** A class that is being changed or made. What is not touched is written as it was read, at the same pool indexes. */
export class ClassBuilder extends DeclarationBuilder {
  /** To change it, see `renameClass`. */
  readonly name: string;
  superName: string | undefined;
  interfaceNames: string[];
  majorVersion: number;
  minorVersion: number;
  fields: FieldBuilder[];
  methods: MethodBuilder[];
  /** The class as it was read. */
  readonly source: ClassFile | undefined;

  /** Starts from a class file, or from nothing but a binary name such as `com/acme/Cart`. */
  constructor(source: ClassFile | Uint8Array);
  constructor(name: string, options?: ClassOptions);
  constructor(from: string | ClassFile | Uint8Array, options: ClassOptions = {}) {
    const source = typeof from === 'string' ? undefined : from instanceof ClassFile ? from : new ClassFile(from);
    const pool = new PoolBuilder(source);
    const header = source ?? options;
    super(pool, 'class', header.accessFlags ?? Access.public | Access.super, source);
    this.source = source;
    this.name = source?.name ?? (from as string);
    const isRoot = source !== undefined || this.name === OBJECT || this.accessFlags & Access.module;
    this.superName = header.superName ?? (isRoot ? undefined : OBJECT);
    this.interfaceNames = [...(header.interfaceNames ?? [])];
    this.majorVersion = header.majorVersion ?? DEFAULT_VERSION;
    this.minorVersion = source?.minorVersion ?? 0;
    this.fields = source?.fields.map((field) => new FieldBuilder(pool, field, field)) ?? [];
    this.methods = source?.methods.map((method) => new MethodBuilder(pool, method, method)) ?? [];
  }

  get sourceFile(): string | undefined {
    const attribute = this.attributes.get('SourceFile');
    return attribute && this.pool.text(attribute.sourcefile_index);
  }

  set sourceFile(name: string | undefined) {
    if (name === undefined) this.attributes.remove('SourceFile');
    else this.attributes.set('SourceFile', { sourcefile_index: this.pool.utf8(name) });
  }

  field(name: string): FieldBuilder | undefined {
    return this.fields.find((field) => field.name === name);
  }

  /** Without a descriptor, the first method of that name that is not a bridge. */
  method(name: string, descriptor?: string): MethodBuilder | undefined {
    const named = this.methods.filter((method) => method.name === name);
    if (descriptor !== undefined) return named.find((method) => method.descriptor === descriptor);
    return named.find((method) => (method.accessFlags & Access.bridge) === 0) ?? named[0];
  }

  addField(accessFlags: number, name: string, descriptor: string): FieldBuilder {
    const field = new FieldBuilder(this.pool, { accessFlags, name, descriptor });
    this.fields.push(field);
    return field;
  }

  /** An abstract or native method has no `write`. */
  addMethod(
    accessFlags: number,
    name: string,
    descriptor: string,
    write?: (emit: Emitter, code: CodeBuilder) => unknown,
  ): MethodBuilder {
    const method = new MethodBuilder(this.pool, { accessFlags, name, descriptor });
    if (write !== undefined) this.#at(method, () => method.setCode(write));
    this.methods.push(method);
    return method;
  }

  /** The class file. The builder can be changed further and written again. */
  toBytes({ classPath, recomputeFrames = false, decodeAll = false }: WriteOptions = {}): Uint8Array {
    this.#checkDeclarations(this.fields);
    this.#checkDeclarations(this.methods);
    const oldVersion = this.source?.majorVersion ?? this.majorVersion;
    // Frames came with Java 6, and have been needed since Java 7.
    const mayKeepFrames = !recomputeFrames && !(oldVersion <= Since.java6 && this.majorVersion > oldVersion);
    const codes = this.methods.map((method) => this.#at(method, () => method.encodeCode(!decodeAll, mayKeepFrames)));
    while (codes.some((code) => code?.needsAnalysis)) {
      const draft = new ClassFile(this.#write(codes, true));
      const context = new ClassContext(draft, classPath);
      codes.forEach((code, position) => {
        if (!code?.needsAnalysis) return;
        this.#at(this.methods[position], () => computeFrames(context, draft.methods[position], code));
      });
    }
    return this.#write(codes, !decodeAll);
  }

  /** Names the member in any `WriteError`. */
  #at<Result>(member: MemberBuilder, work: () => Result): Result {
    try {
      return work();
    } catch (error) {
      if (!(error instanceof WriteError)) throw error;
      throw new WriteError(error.message, `${javaName(this.name)}.${member.name}:${member.descriptor}`);
    }
  }

  #checkDeclarations(members: readonly MemberBuilder[]): void {
    if (!members.some((member) => member.isRedeclared)) return;
    const seen = new Set<string>();
    for (const member of members) {
      const key = `${member.name}.${member.descriptor}`;
      this.#at(member, () => {
        if (member.isRedeclared) member.check();
        if (seen.has(key)) throw new WriteError('it is declared twice');
      });
      seen.add(key);
    }
  }

  /** The pool comes first in the file, but is complete only when all the rest is written. */
  #write(codes: readonly (EncodedCode | undefined)[], mayCopy: boolean): Uint8Array {
    const body = new ByteWriter(this.source?.bytes.length);
    this.#writeHeader(body);
    checkFits(this.fields.length, 0xffff, 'fields in a class');
    body.u16be(this.fields.length);
    for (const field of this.fields) this.#at(field, () => field.write(body, mayCopy));
    checkFits(this.methods.length, 0xffff, 'methods in a class');
    body.u16be(this.methods.length);
    for (const [position, method] of this.methods.entries()) {
      this.#at(method, () => method.writeWith(body, mayCopy, codes[position]));
    }
    const bootstrap_methods = this.pool.usedBootstrapMethods;
    const { items } = this.attributes;
    this.attributes.write(
      body,
      mayCopy,
      bootstrap_methods && withContent(items, 'BootstrapMethods', { bootstrap_methods }),
    );

    const out = new ByteWriter(body.length + (this.source?.pool.end ?? 0));
    out.u32be(MAGIC).u16be(inRange(this.minorVersion, 0, 0xffff, 'a minor version'));
    out.u16be(inRange(this.majorVersion, 0, 0xffff, 'a major version'));
    this.pool.write(out, mayCopy);
    out.bytes(body.written());
    return out.length === out.buffer.length ? out.buffer : out.written().slice();
  }

  #writeHeader(out: ByteWriter): void {
    const { pool, source } = this;
    this.writeFlags(out);
    out.u16be(pool.class(this.name, source?.thisClass));
    out.u16be(this.superName === undefined ? 0 : pool.class(this.superName, source?.superClass));
    checkFits(this.interfaceNames.length, 0xffff, 'interfaces of a class');
    out.u16be(this.interfaceNames.length);
    for (const [position, name] of this.interfaceNames.entries()) {
      const earlier = source && u16be(source.bytes, source.pool.end + INTERFACES_DISTANCE + 2 * position);
      out.u16be(pool.class(name, earlier as PoolIndex | undefined));
    }
  }
}
