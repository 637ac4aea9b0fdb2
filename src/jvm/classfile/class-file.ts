import { Cursor, i32be, u16be } from '../../binary/cursor.ts';
import { flagNames } from '../../binary/flags.ts';
import { checkLimit } from '../../binary/limits.ts';
import { ACCESS_FLAGS, Access } from './access-flags.ts';
import { ATTRIBUTES } from './attribute-layouts.ts';
import { type Attribute, checkNothingLeft, skipAttributes } from './attributes.ts';
import { CLASS_BODY, CLASS_HEADER, CLASS_HEADER_SIZE, MAGIC, MEMBER_HEADER_SIZE } from './class-layouts.ts';
import { ConstantPool } from './constant-pool.ts';
import { ATTRIBUTE_HEADER_SIZE } from './field-layouts.ts';
import { Declaration, Field, Method, RecordComponent } from './members.ts';
import { type ModuleDescriptor, moduleDescriptor } from './module-descriptor.ts';
import { OR_ZERO, type PoolIndex, Refers } from './pool-tags.ts';
import { type ClassSignature, classType, parseClassSignature, parseIfWellFormed } from './signatures.ts';
import { type ClassVersion, classVersion } from './version.ts';

export type ClassKind = 'class' | 'interface' | 'enum' | 'record' | 'annotation' | 'module';

/** A row of the InnerClasses attribute. */
export interface InnerClass {
  readonly name: string;
  /** Undefined for a local or anonymous class. */
  readonly outerName: string | undefined;
  /** Undefined for an anonymous class. */
  readonly simpleName: string | undefined;
  /** As declared in the source, so they may say `private` or `static`. */
  readonly accessFlags: number;
}

/** From `access_flags` to `interfaces_count`. */
const INTERFACES_DISTANCE = 6;

/** The offset of each member of the table at `at`, and then the offset after the table. That is past a cut. */
function indexMembers(bytes: Uint8Array, at: number): number[] {
  const end = bytes.length;
  const count = Math.min(u16be(bytes, at), end);
  const offsets = new Array<number>(count + 1);
  offsets[0] = at + 2;
  for (let i = 0; i < count; i++) offsets[i + 1] = skipAttributes(bytes, offsets[i] + MEMBER_HEADER_SIZE, end);
  return offsets;
}

/**
 * One class file. Opening it finds where each constant, field and method lies, and fails with a `FormatError` if the
 * file is cut off or has bytes after its end. All else is decoded when asked for, and may fail the same way then.
 * Classes are named as the file names them, with slashes: `java/util/Map$Entry`.
 */
export class ClassFile extends Declaration {
  readonly bytes: Uint8Array;
  readonly #fieldOffsets: number[];
  readonly #methodOffsets: number[];
  #fields: Field[] | undefined;
  #methods: Method[] | undefined;
  #innerClasses: InnerClass[] | undefined;
  #enclosingClassName: string | undefined | null = null;
  #name: string | undefined;

  /** Keeps `bytes`, which must not change afterwards. */
  constructor(bytes: Uint8Array) {
    checkLimit('classFileSize', bytes.length, 0);
    // Here and below a quick test finds that something is wrong, and the layout then says what.
    if (bytes.length < CLASS_HEADER_SIZE || i32be(bytes, 0) !== (MAGIC | 0)) CLASS_HEADER.read(new Cursor(bytes));
    const pool = new ConstantPool(bytes);
    const interfaces = pool.end + INTERFACES_DISTANCE;
    const fieldOffsets = indexMembers(bytes, interfaces + 2 + 2 * u16be(bytes, interfaces));
    const methodOffsets = indexMembers(bytes, fieldOffsets.pop() as number);
    const attributes = methodOffsets.pop() as number;
    const end = skipAttributes(bytes, attributes, bytes.length);
    if (end > bytes.length) CLASS_BODY.read(new Cursor(bytes, pool.end));
    checkNothingLeft(end, bytes.length, 'file', 'ClassFile');
    super(pool, attributes);
    this.bytes = bytes;
    this.#fieldOffsets = fieldOffsets;
    this.#methodOffsets = methodOffsets;
  }

  get location(): 'class' {
    return 'class';
  }

  get path(): string {
    return '';
  }

  get minorVersion(): number {
    return u16be(this.bytes, 4);
  }

  get majorVersion(): number {
    return u16be(this.bytes, 6);
  }

  get version(): ClassVersion {
    return classVersion(this.majorVersion, this.minorVersion);
  }

  /** Test it against `Access`. */
  get accessFlags(): number {
    return u16be(this.bytes, this.pool.end);
  }

  /** `['ACC_PUBLIC', 'ACC_SUPER']` */
  get flagNames(): string[] {
    return flagNames(this.accessFlags, ACCESS_FLAGS.class);
  }

  get isInterface(): boolean {
    return (this.accessFlags & Access.interface) !== 0;
  }

  get isSynthetic(): boolean {
    return (this.accessFlags & Access.synthetic) !== 0 || this.findAttribute('Synthetic') !== undefined;
  }

  get kind(): ClassKind {
    const flags = this.accessFlags;
    if (flags & Access.module) return 'module';
    if (flags & Access.interface) return flags & Access.annotation ? 'annotation' : 'interface';
    if (flags & Access.enum) return 'enum';
    return this.findAttribute('Record') ? 'record' : 'class';
  }

  get thisClass(): PoolIndex {
    return this.indexAt(this.pool.end + 2, Refers.Class, 'this_class');
  }

  /** Zero for `java.lang.Object` and for a module. */
  get superClass(): PoolIndex {
    return this.indexAt(this.pool.end + 4, Refers.Class | OR_ZERO, 'super_class');
  }

  get name(): string {
    this.#name ??= this.pool.utf8Once(this.pool.classNameIndex(this.thisClass));
    return this.#name;
  }

  get superName(): string | undefined {
    return this.#optionalText(this.superClass);
  }

  get interfaces(): PoolIndex[] {
    const table = this.pool.end + INTERFACES_DISTANCE;
    const interfaces: PoolIndex[] = [];
    for (let position = 0; position < u16be(this.bytes, table); position++) {
      interfaces.push(this.indexAt(table + 2 + 2 * position, Refers.Class, `interfaces[${position}]`));
    }
    return interfaces;
  }

  get interfaceNames(): string[] {
    return this.interfaces.map((index) => this.pool.className(index));
  }

  /** The type parameters and supertypes, from the generic signature if there is a well-formed one. */
  get genericType(): ClassSignature {
    return (
      parseIfWellFormed(parseClassSignature, this.signature) ?? {
        typeParameters: [],
        superclass: this.superName === undefined ? undefined : classType(this.superName),
        interfaces: this.interfaceNames.map(classType),
      }
    );
  }

  /** Where each field starts and then each method, for a pass that makes no object for them. */
  get memberOffsets(): number[] {
    return this.#fieldOffsets.concat(this.#methodOffsets);
  }

  get fieldCount(): number {
    return this.#fieldOffsets.length;
  }

  get fields(): readonly Field[] {
    this.#fields ??= this.#fieldOffsets.map((offset, index) => new Field(this, index, offset));
    return this.#fields;
  }

  get methods(): readonly Method[] {
    this.#methods ??= this.#methodOffsets.map((offset, index) => new Method(this, index, offset));
    return this.#methods;
  }

  field(name: string, descriptor?: string): Field | undefined {
    return this.fields.find((field) => field.name === name && (descriptor ?? field.descriptor) === field.descriptor);
  }

  /** Without a descriptor, the first method of that name that is not a bridge. */
  method(name: string, descriptor?: string): Method | undefined {
    const named = this.methods.filter((method) => method.name === name);
    if (descriptor !== undefined) return named.find((method) => method.descriptor === descriptor);
    return named.find((method) => !method.isBridge) ?? named[0];
  }

  get sourceFile(): string | undefined {
    return this.#optionalText(this.attribute('SourceFile')?.sourcefile_index);
  }

  /** Every nested class that this class declares, uses or is. */
  get innerClasses(): readonly InnerClass[] {
    this.#innerClasses ??= (this.attribute('InnerClasses')?.classes ?? []).map((row) => ({
      name: this.pool.className(row.inner_class_info_index),
      outerName: this.#optionalText(row.outer_class_info_index),
      simpleName: this.#optionalText(row.inner_name_index),
      accessFlags: row.inner_class_access_flags,
    }));
    return this.#innerClasses;
  }

  /** The class in whose source this member, local or anonymous class is declared. */
  get enclosingClassName(): string | undefined {
    if (this.#enclosingClassName === null) {
      const { name } = this;
      this.#enclosingClassName =
        this.#optionalText(this.attribute('EnclosingMethod')?.class_index) ??
        this.innerClasses.find((inner) => inner.name === name)?.outerName;
    }
    return this.#enclosingClassName;
  }

  /** Undefined unless the class is a record. */
  get recordComponents(): RecordComponent[] | undefined {
    const record = this.findAttribute('Record');
    return record && recordComponents(this, record);
  }

  /** Undefined unless this is a `module-info.class`. */
  get module(): ModuleDescriptor | undefined {
    return moduleDescriptor(this);
  }

  #optionalText(index: PoolIndex | undefined): string | undefined {
    return index ? this.pool.text(index) : undefined;
  }
}

export function recordComponents(classFile: ClassFile, record: Attribute): RecordComponent[] {
  let offset = record.offset + ATTRIBUTE_HEADER_SIZE + 2;
  return record.read(ATTRIBUTES.Record.layout).components.map((_, index) => {
    const component = new RecordComponent(classFile, record, index, offset);
    offset += component.size;
    return component;
  });
}
