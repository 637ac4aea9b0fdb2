import { ByteWriter } from '../../binary/byte-writer.ts';
import { Cursor } from '../../binary/cursor.ts';
import { FormatError } from '../../binary/errors.ts';
import { checkLimit } from '../../binary/limits.ts';
import { MOST_BYTES_A_UNIT, storeModifiedUtf8 } from '../../binary/modified-utf8.ts';
import { checkFits, WriteError } from '../../binary/write-error.ts';
import { writeLayout } from '../../binary/write-layout.ts';
import type { AttributeValue } from '../classfile/attribute-layouts.ts';
import type { ClassFile } from '../classfile/class-file.ts';
import { CLASS_HEADER_SIZE, POOL_ENTRY } from '../classfile/class-layouts.ts';
import { type ConstantPool, entryPath } from '../classfile/constant-pool.ts';
import { type PoolIndex, REFERENCE_KINDS, TAG_NAMES, Tag } from '../classfile/pool-tags.ts';
import { type CallType, TypeTable } from '../flow/type-table.ts';
import { asInt, type Constant, type HandleConstant, type Loadable } from './constants.ts';

type BootstrapMethod = AttributeValue<'BootstrapMethods'>['bootstrap_methods'][number];
/** The tag and the fields of an entry, in the order of its layout. */
type Entry = Record<string, number | Uint8Array>;

/** Adds a Utf8 entry, without the detour through its layout: a rename writes these by the thousand. */
export function writeUtf8(out: ByteWriter, text: string): void {
  const start = out.u8(Tag.Utf8).u16be(0).length;
  out.claim(MOST_BYTES_A_UNIT * text.length);
  out.length = storeModifiedUtf8(out.buffer, start, text);
  checkFits(out.length - start, 0xffff, 'bytes in a string or a name');
  out.patchU16be(start - 2, out.length - start);
}

export function checkPoolCount(count: number): void {
  checkFits(count - 1, 0xfffe, 'slots in a constant pool');
}

function numberFields(constant: Extract<Constant, { value: number | bigint }>): Entry {
  const view = new DataView(new ArrayBuffer(8));
  if (constant.kind === 'Integer') return { bytes: asInt(constant.value) >>> 0 };
  if (constant.kind === 'Long') {
    if (BigInt.asIntN(64, constant.value) !== constant.value) {
      throw new WriteError(`expected a long, found ${constant.value}`);
    }
    view.setBigInt64(0, constant.value);
  } else if (constant.kind === 'Double') view.setFloat64(0, constant.value);
  else {
    view.setFloat32(0, constant.value);
    return { bytes: view.getUint32(0) };
  }
  return { high_bytes: view.getUint32(0), low_bytes: view.getUint32(4) };
}

function entryKey(entry: Entry): string {
  let key = `${entry.tag}`;
  for (const name in entry) if (name !== 'tag') key += ` ${entry[name]}`;
  return key;
}

function bootstrapKey(row: BootstrapMethod): string {
  return `${row.bootstrap_method_ref} ${row.bootstrap_arguments}`;
}

/** The constant pool of a class that is being written. The source's entries keep their indexes, and new ones follow. */
export class PoolBuilder {
  /** `constant_pool_count` */
  #count: number;
  readonly #source: ClassFile | undefined;
  readonly #added = new ByteWriter(0);
  readonly #constants: (Constant | undefined)[] = [];
  /** By identity, so that a decoded constant goes back to its own entry even if the pool has an equal one. */
  readonly #indexes = new Map<Constant, PoolIndex>();
  #byText: Map<string, PoolIndex> | undefined;
  #byFields: Map<string, PoolIndex> | undefined;
  #bootstrapMethods: BootstrapMethod[] | undefined;
  #bootstrapRows: Map<string, number> | undefined;
  #types: TypeTable | undefined;

  constructor(source?: ClassFile) {
    this.#source = source;
    this.#count = source?.pool.count ?? 1;
  }

  /** The rows of the BootstrapMethods attribute, which dynamic constants add to. */
  get bootstrapMethods(): BootstrapMethod[] {
    this.#bootstrapMethods ??= [...(this.#source?.attribute('BootstrapMethods')?.bootstrap_methods ?? [])];
    return this.#bootstrapMethods;
  }

  /** Those rows, if there are any and they may differ from the source's. */
  get usedBootstrapMethods(): readonly BootstrapMethod[] | undefined {
    return this.#bootstrapMethods?.length ? this.#bootstrapMethods : undefined;
  }

  /** The same object each time. */
  get(index: PoolIndex, depth = 0): Constant {
    let constant = this.#constants[index];
    if (constant !== undefined) return constant;
    if (this.#source === undefined) throw new WriteError(`the constant pool has no entry ${index}`);
    constant = this.#decode(this.#source.pool, index, depth);
    this.#constants[index] = constant;
    this.#indexes.set(constant, index);
    return constant;
  }

  /** The text of a Utf8 or String entry, or the name in a Class, Module or Package entry. */
  text(index: PoolIndex): string {
    const constant = this.get(index);
    if (constant.kind === 'Utf8' || constant.kind === 'String') return constant.value;
    if ('name' in constant) return constant.name;
    throw new WriteError(`expected an entry with a name at index ${index}, found ${constant.kind}`);
  }

  /** The index of an equal entry, which is added if there is none. */
  add(constant: Constant): PoolIndex {
    const known = this.#indexes.get(constant);
    if (known !== undefined) return known;
    if (constant.kind === 'Utf8') return this.utf8(constant.value);
    const entry = { tag: Tag[constant.kind], ...this.#fields(constant) };
    const key = entryKey(entry);
    this.#byFields ??= this.#indexSource(false);
    let index = this.#byFields.get(key);
    if (index === undefined) {
      index = this.#claim(constant, () => writeLayout(this.#added, POOL_ENTRY, entry));
      this.#byFields.set(key, index);
    }
    this.#indexes.set(constant, index);
    return index;
  }

  /** `earlier` is where the text was found in the source. It is used again if it still holds this text. */
  utf8(text: string, earlier?: PoolIndex): PoolIndex {
    const pool = this.#source?.pool;
    if (earlier !== undefined && pool?.tag(earlier) === Tag.Utf8 && pool.utf8(earlier) === text) return earlier;
    this.#byText ??= this.#indexSource(true);
    let index = this.#byText.get(text);
    if (index === undefined) {
      index = this.#claim({ kind: 'Utf8', value: text }, () => writeUtf8(this.#added, text));
      this.#byText.set(text, index);
    }
    return index;
  }

  /** `earlier` is as for `utf8`. */
  class(name: string, earlier?: PoolIndex): PoolIndex {
    const pool = this.#source?.pool;
    if (earlier !== undefined && pool?.tag(earlier) === Tag.Class && pool.className(earlier) === name) return earlier;
    return this.add({ kind: 'Class', name });
  }

  callType(descriptor: string): CallType {
    const call = this.#typeTable.callType(descriptor);
    if (call !== undefined) return call;
    throw new WriteError(`expected a method descriptor such as (ILjava/lang/String;)V, found "${descriptor}"`);
  }

  checkFieldDescriptor(descriptor: string): void {
    if (this.#typeTable.fieldType(descriptor) !== undefined) return;
    throw new WriteError(`expected a field descriptor such as I or Ljava/lang/String;, found "${descriptor}"`);
  }

  /** The count and the entries. Unless `mayCopy`, those of the source are decoded and encoded. */
  write(out: ByteWriter, mayCopy: boolean): void {
    out.u16be(this.#count);
    const pool = this.#source?.pool;
    if (pool !== undefined && mayCopy) out.bytes(pool.bytes, CLASS_HEADER_SIZE, pool.end);
    else if (pool !== undefined) {
      for (const index of pool.indexes()) {
        if (pool.tag(index) === Tag.Utf8) writeUtf8(out, pool.utf8(index));
        else writeLayout(out, POOL_ENTRY, entryAt(pool, index));
      }
    }
    out.bytes(this.#added.written());
  }

  get #typeTable(): TypeTable {
    this.#types ??= new TypeTable();
    return this.#types;
  }

  #claim(constant: Constant, write: () => void): PoolIndex {
    const index = this.#count as PoolIndex;
    const count = index + (constant.kind === 'Long' || constant.kind === 'Double' ? 2 : 1);
    checkPoolCount(count);
    write();
    this.#count = count;
    this.#constants[index] = constant;
    return index;
  }

  /** Of equal entries the first wins, since `ldc` reaches low indexes only. */
  #indexSource(isText: boolean): Map<string, PoolIndex> {
    const indexes = new Map<string, PoolIndex>();
    const pool = this.#source?.pool;
    for (let index = ((pool?.count ?? 0) - 1) as PoolIndex; pool !== undefined && index > 0; index--) {
      const tag = pool.tag(index);
      if (tag === 0 || (tag === Tag.Utf8) !== isText) continue;
      indexes.set(isText ? pool.utf8(index) : entryKey(entryAt(pool, index)), index);
    }
    return indexes;
  }

  #fields(constant: Exclude<Constant, { kind: 'Utf8' }>): Entry {
    switch (constant.kind) {
      case 'Class':
        if (this.#typeTable.classType(constant.name) === undefined) {
          throw new WriteError(`expected a class name such as java/lang/String, found "${constant.name}"`);
        }
        return { name_index: this.utf8(constant.name) };
      case 'Module':
      case 'Package':
        return { name_index: this.utf8(constant.name) };
      case 'String':
        return { string_index: this.utf8(constant.value) };
      case 'MethodType':
        this.callType(constant.descriptor);
        return { descriptor_index: this.utf8(constant.descriptor) };
      case 'NameAndType':
        return { name_index: this.utf8(constant.name), descriptor_index: this.utf8(constant.descriptor) };
      case 'Fieldref':
      case 'Methodref':
      case 'InterfaceMethodref':
        return { class_index: this.class(constant.owner), name_and_type_index: this.#nameAndType(constant) };
      case 'MethodHandle': {
        const reference_kind = REFERENCE_KINDS.indexOf(constant.referenceKind) + 1;
        if (reference_kind === 0) throw new WriteError(`${constant.referenceKind} is no kind of method handle`);
        return { reference_kind, reference_index: this.add(constant.member) };
      }
      case 'Dynamic':
      case 'InvokeDynamic':
        return {
          bootstrap_method_attr_index: this.#bootstrapRow(constant.bootstrap, constant.bootstrapArguments),
          name_and_type_index: this.#nameAndType(constant),
        };
      default:
        return numberFields(constant);
    }
  }

  #nameAndType({ kind, name, descriptor }: Extract<Constant, { name: string; descriptor: string }>): PoolIndex {
    if (kind === 'Fieldref' || kind === 'Dynamic') this.checkFieldDescriptor(descriptor);
    else this.callType(descriptor);
    return this.add({ kind: 'NameAndType', name, descriptor });
  }

  #bootstrapRow(handle: HandleConstant, values: readonly Loadable[]): number {
    const row = { bootstrap_method_ref: this.add(handle), bootstrap_arguments: values.map((value) => this.add(value)) };
    const rows = this.bootstrapMethods;
    this.#bootstrapRows ??= new Map(rows.map((each, position) => [bootstrapKey(each), position]));
    const position = this.#bootstrapRows.get(bootstrapKey(row)) ?? rows.push(row) - 1;
    this.#bootstrapRows.set(bootstrapKey(row), position);
    return position;
  }

  #decode(pool: ConstantPool, index: PoolIndex, depth: number): Constant {
    const offset = pool.offset(index);
    const kind = TAG_NAMES[pool.tag(index)];
    switch (kind) {
      case 'Utf8':
        return { kind, value: pool.utf8(index) };
      case 'Class':
      case 'Module':
      case 'Package':
        return { kind, name: pool.string(index) };
      case 'MethodType':
        return { kind, descriptor: pool.string(index) };
      case 'NameAndType':
        return { kind, ...pool.nameAndType(index) };
      case 'Fieldref':
      case 'Methodref':
      case 'InterfaceMethodref':
        return pool.member(index);
      case 'MethodHandle':
        return { kind, referenceKind: pool.referenceKind(index), member: pool.member(pool.handleTarget(index)) };
      case 'Dynamic':
      case 'InvokeDynamic': {
        checkLimit('nesting', depth, offset, entryPath(index));
        const { bootstrapMethod, name, descriptor } = pool.dynamic(index);
        const row: BootstrapMethod | undefined = this.bootstrapMethods[bootstrapMethod];
        if (row === undefined) {
          const structure = `${entryPath(index)}.bootstrap_method_attr_index`;
          const expected = 'a row of the BootstrapMethods attribute';
          throw new FormatError({ offset: offset + 1, structure, expected, found: `${bootstrapMethod}` });
        }
        const bootstrap = this.get(row.bootstrap_method_ref) as HandleConstant;
        const bootstrapArguments = row.bootstrap_arguments.map((each) => this.get(each, depth + 1) as Loadable);
        return { kind, name, descriptor, bootstrap, bootstrapArguments };
      }
      default:
        return { kind, value: pool.value(index) } as Constant;
    }
  }
}

function entryAt(pool: ConstantPool, index: PoolIndex): Entry {
  return POOL_ENTRY.read(new Cursor(pool.bytes, pool.offset(index)));
}
