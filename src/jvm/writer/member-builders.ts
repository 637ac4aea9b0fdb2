import type { ByteWriter } from '../../binary/byte-writer.ts';
import { checkFits, WriteError } from '../../binary/write-error.ts';
import { Access } from '../classfile/access-flags.ts';
import type { Annotation } from '../classfile/annotations.ts';
import type { AttributeLocation } from '../classfile/attribute-layouts.ts';
import type { NameAndType } from '../classfile/constant-pool.ts';
import type { Declaration, Field, Member, Method } from '../classfile/members.ts';
import { FIELD_NAME, METHOD_NAME } from '../verify/names.ts';
import { annotationInfo } from './annotation-info.ts';
import { type AttributeItem, AttributeList, withContent } from './attribute-list.ts';
import { CodeBuilder } from './code-builder.ts';
import { inRange, type Literal, type ValueConstant } from './constants.ts';
import type { Emitter } from './emitter.ts';
import { EncodedCode } from './encoded-code.ts';
import type { PoolBuilder } from './pool-builder.ts';

/** What a class, a field and a method all have. */
export abstract class DeclarationBuilder {
  /** Made of `Access` bits. */
  accessFlags: number;
  readonly pool: PoolBuilder;
  readonly attributes: AttributeList;

  constructor(pool: PoolBuilder, location: AttributeLocation, accessFlags: number, source?: Declaration) {
    this.pool = pool;
    this.accessFlags = accessFlags;
    this.attributes = new AttributeList(pool, location, source);
  }

  /** The generic signature. */
  get signature(): string | undefined {
    const attribute = this.attributes.get('Signature');
    return attribute && this.pool.text(attribute.signature_index);
  }

  set signature(signature: string | undefined) {
    if (signature === undefined) this.attributes.remove('Signature');
    else this.attributes.set('Signature', { signature_index: this.pool.utf8(signature) });
  }

  /** Takes an annotation as the reader gives it. By default it is visible and has no elements. */
  addAnnotation({ type, isVisible = true, elements = [] }: Partial<Annotation> & { readonly type: string }): this {
    const name = isVisible ? 'RuntimeVisibleAnnotations' : 'RuntimeInvisibleAnnotations';
    const earlier = this.attributes.get(name)?.annotations ?? [];
    this.attributes.set(name, { annotations: [...earlier, annotationInfo(this.pool, { type, elements })] });
    return this;
  }

  removeAnnotations(type: string): this {
    for (const name of ['RuntimeVisibleAnnotations', 'RuntimeInvisibleAnnotations'] as const) {
      const all = this.attributes.get(name)?.annotations ?? [];
      const annotations = all.filter(({ type_index }) => this.pool.text(type_index) !== `L${type};`);
      if (annotations.length === all.length) continue;
      if (annotations.length === 0) this.attributes.remove(name);
      else this.attributes.set(name, { annotations });
    }
    return this;
  }

  protected writeFlags(out: ByteWriter): void {
    out.u16be(inRange(this.accessFlags, 0, 0xffff, 'access flags'));
  }
}

type Header = NameAndType & { readonly accessFlags: number };

export abstract class MemberBuilder<Source extends Member = Member> extends DeclarationBuilder {
  /** Changing it changes no reference to the member. */
  name: string;
  descriptor: string;
  /** The member as it was read. */
  readonly source: Source | undefined;

  constructor(pool: PoolBuilder, location: Source['location'], header: Header, source?: Source) {
    super(pool, location, header.accessFlags, source);
    this.name = header.name;
    this.descriptor = header.descriptor;
    this.source = source;
  }

  /** Whether it is new, or has another name or descriptor than in the source. */
  get isRedeclared(): boolean {
    return this.name !== this.source?.name || this.descriptor !== this.source.descriptor;
  }

  /** Fails if the JVM would refuse the name or the descriptor. */
  abstract check(): void;

  write(out: ByteWriter, mayCopy: boolean, items?: readonly AttributeItem[]): void {
    const { pool, source } = this;
    this.writeFlags(out);
    out.u16be(pool.utf8(this.name, source?.nameIndex)).u16be(pool.utf8(this.descriptor, source?.descriptorIndex));
    this.attributes.write(out, mayCopy, items);
  }
}

export class FieldBuilder extends MemberBuilder<Field> {
  constructor(pool: PoolBuilder, header: Header, source?: Field) {
    super(pool, 'field', header, source);
  }

  /** A `boolean` or a `char` is a number. The field's descriptor decides the kind of constant. */
  get constantValue(): Literal | undefined {
    const attribute = this.attributes.get('ConstantValue');
    return attribute && (this.pool.get(attribute.constantvalue_index) as ValueConstant).value;
  }

  set constantValue(value: Literal | undefined) {
    if (value === undefined) this.attributes.remove('ConstantValue');
    else this.attributes.set('ConstantValue', { constantvalue_index: this.pool.add(this.#constant(value)) });
  }

  check(): void {
    if (!FIELD_NAME.test(this.name)) throw new WriteError(`"${this.name}" is no name for a field`);
    this.pool.checkFieldDescriptor(this.descriptor);
  }

  #constant(value: Literal): ValueConstant {
    const { descriptor } = this;
    if (typeof value === 'string' && descriptor === 'Ljava/lang/String;') return { kind: 'String', value };
    if (descriptor === 'J' && (typeof value === 'bigint' || Number.isInteger(value))) {
      return { kind: 'Long', value: BigInt(value) };
    }
    if (typeof value === 'number' && /^[BCSZIFD]$/.test(descriptor)) {
      return { kind: descriptor === 'F' ? 'Float' : descriptor === 'D' ? 'Double' : 'Integer', value };
    }
    throw new WriteError(`a field of type ${descriptor} cannot have the constant value ${value}`, this.name);
  }
}

export class MethodBuilder extends MemberBuilder<Method> {
  /** Null while the source's code is undecoded. */
  #code: CodeBuilder | undefined | null = null;

  constructor(pool: PoolBuilder, header: Header, source?: Method) {
    super(pool, 'method', header, source);
  }

  /** Decoded on first use. Undefined for an abstract or native method. */
  get code(): CodeBuilder | undefined {
    if (this.#code === null) {
      const source = this.source?.code;
      this.#code = source && new CodeBuilder(this.pool, () => this.#parameterSlots, source);
    }
    return this.#code;
  }

  /** The binary names in the `throws` clause. */
  get exceptions(): readonly string[] {
    return this.attributes.get('Exceptions')?.exception_index_table.map((index) => this.pool.text(index)) ?? [];
  }

  set exceptions(names: readonly string[]) {
    if (names.length === 0) this.attributes.remove('Exceptions');
    else this.attributes.set('Exceptions', { exception_index_table: names.map((name) => this.pool.class(name)) });
  }

  /** Gives the method a new body. */
  setCode(write: (emit: Emitter, code: CodeBuilder) => unknown): CodeBuilder {
    const code = new CodeBuilder(this.pool, () => this.#parameterSlots);
    this.#code = code;
    return code.append((emit) => write(emit, code));
  }

  removeCode(): void {
    this.#code = undefined;
    this.attributes.remove('Code');
  }

  check(): void {
    if (!METHOD_NAME.test(this.name)) throw new WriteError(`"${this.name}" is no name for a method`);
    checkFits(this.#parameterSlots, 0xff, 'slots of parameters');
  }

  /** Undefined if there is no code, or if the source's can be copied. */
  encodeCode(mayCopy: boolean, mayKeepFrames: boolean): EncodedCode | undefined {
    const { source } = this;
    const changedFlags = this.accessFlags ^ (source?.accessFlags ?? 0);
    const keepsFrames = mayKeepFrames && !this.isRedeclared && (changedFlags & Access.static) === 0;
    const needsCode = (this.accessFlags & (Access.abstract | Access.native)) === 0 || this.name === '<clinit>';
    const isAsRead = this.#code === null && (changedFlags & (Access.abstract | Access.native)) === 0;
    if (isAsRead && mayCopy && keepsFrames) return undefined;
    const { code } = this;
    if (needsCode !== (code !== undefined)) {
      throw new WriteError(needsCode ? 'it needs code, or to be abstract or native' : 'it cannot have code');
    }
    return code && new EncodedCode(code, this.pool, keepsFrames);
  }

  writeWith(out: ByteWriter, mayCopy: boolean, code: EncodedCode | undefined): void {
    this.write(out, mayCopy, code && withContent(this.attributes.items, 'Code', code.toBytes(mayCopy)));
  }

  get #parameterSlots(): number {
    return this.pool.callType(this.descriptor).slots + (this.accessFlags & Access.static ? 0 : 1);
  }
}
