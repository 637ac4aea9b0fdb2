/** The places where a class file refers to its constants. */

import { i32be, u16be } from '../../../binary/cursor.ts';
import { OPCODES, type Opcode, opcodeNamed } from '../../../jvm/bytecode/opcodes.ts';
import type { AnnotationInfo, ElementValueInfo } from '../../../jvm/classfile/annotation-layouts.ts';
import type { AttributeValue } from '../../../jvm/classfile/attribute-layouts.ts';
import { Attribute } from '../../../jvm/classfile/attributes.ts';
import type { ClassFile } from '../../../jvm/classfile/class-file.ts';
import { MEMBER_HEADER_SIZE } from '../../../jvm/classfile/class-layouts.ts';
import { ATTRIBUTE_HEADER_SIZE } from '../../../jvm/classfile/field-layouts.ts';
import type { Member, Method } from '../../../jvm/classfile/members.ts';
import { type PoolIndex, type ReferenceKind, Refers, Tag } from '../../../jvm/classfile/pool-tags.ts';
import { NO_OFFSET, type Site, type SiteVisitor } from '../model.ts';

/** A site's holder: the class, or else one more than a member's place among the fields and then the methods. */
export const CLASS_HOLDER = 0;

export function holderOf({ classFile, location, index }: Member): number {
  return 1 + index + (location === 'method' ? classFile.fields.length : 0);
}

export function memberOf({ fields, methods }: ClassFile, holder: number): Member {
  return holder <= fields.length ? fields[holder - 1] : methods[holder - 1 - fields.length];
}

const KINDS: Readonly<Record<string, Site['kind']>> = {
  getfield: 'read',
  getstatic: 'read',
  putfield: 'write',
  putstatic: 'write',
  invokevirtual: 'call',
  invokespecial: 'call',
  invokestatic: 'call',
  invokeinterface: 'call',
  checkcast: 'cast',
  instanceof: 'cast',
};

/** By opcode, for those that have a pool index. A `new` is only a mention: the call of its constructor says more. */
const KIND_BY_OPCODE = OPCODES.map(({ mnemonic, refers }) =>
  refers === 0 ? undefined : (KINDS[mnemonic] ?? 'mention'),
);

function opcodeOf(name: string): number {
  return (opcodeNamed(name) as Opcode).code;
}

const [NEW, INVOKESPECIAL, LDC] = ['new', 'invokespecial', 'ldc'].map(opcodeOf);

/** The instruction that a method handle behaves as. JVMS table 5.4.3.5-A */
function opcodeFor(kind: ReferenceKind): number {
  return opcodeOf(kind.replace(/^REF_(new)?/, '').toLowerCase());
}

export function isAllocation({ detail }: Pick<Site, 'detail'>): boolean {
  return detail === NEW;
}

type Part = Pick<Site, 'reference' | 'kind' | 'detail'>;

/** Scans code. A site's `detail` is its opcode. */
export class CodeScanner {
  readonly #classFile: ClassFile;
  readonly #parts = new Map<number, Part[]>();
  #rows: AttributeValue<'BootstrapMethods'>['bootstrap_methods'] | undefined;

  constructor(classFile: ClassFile) {
    this.#classFile = classFile;
  }

  scan(method: Method, visit: SiteVisitor): void {
    const { code, pool } = method;
    // It repeats each serialisable lambda and method reference of the class.
    if (code === undefined || pool.isText(method.nameIndex, '$deserializeLambda$')) return;
    const holder = holderOf(method);
    // The objects that await their constructors. A call of one beyond these is `super(…)` or `this(…)`.
    let unconstructed = 0;
    for (const cursor = code.cursor(); cursor.next(); ) {
      const { opcode } = cursor;
      let kind = KIND_BY_OPCODE[opcode];
      if (kind === undefined) continue;
      const { poolIndex: index, offset } = cursor;
      const tag = pool.tag(index);
      if (tag >= Tag.MethodHandle) {
        for (const part of this.#partsOf(index)) visit(part.reference, part.kind, holder, offset, part.detail);
        continue;
      }
      if (tag < Tag.Class) continue;
      if (tag === Tag.String) kind = 'string';
      else if (opcode === NEW) unconstructed++;
      else if (opcode === INVOKESPECIAL && this.#isConstructor(index)) {
        if (unconstructed > 0 || !pool.isText(method.nameIndex, '<init>')) kind = 'new';
        if (unconstructed > 0) unconstructed--;
      }
      visit(index, kind, holder, offset, opcode);
    }
    for (const { catch_type, handler_pc } of code.exceptionTable) {
      if (catch_type !== 0) visit(catch_type, 'catch', holder, handler_pc, LDC);
    }
  }

  #isConstructor(member: PoolIndex): boolean {
    const { pool } = this.#classFile;
    const nameAndType = pool.follow(pool.offset(member), 3, Refers.NameAndType);
    return pool.isText(pool.follow(pool.offset(nameAndType), 1, Refers.Utf8), '<init>');
  }

  /** The bootstrap method and arguments of a Dynamic or InvokeDynamic entry. */
  bootstrapOf(index: PoolIndex): AttributeValue<'BootstrapMethods'>['bootstrap_methods'][number] | undefined {
    this.#rows ??= this.#classFile.attribute('BootstrapMethods')?.bootstrap_methods ?? [];
    return this.#rows[this.#classFile.pool.dynamic(index).bootstrapMethod];
  }

  /** The class of the bootstrap method of such an entry. */
  factoryOf(index: PoolIndex): string | undefined {
    const row = this.bootstrapOf(index);
    return row && this.#classFile.pool.methodHandle(row.bootstrap_method_ref).member.owner;
  }

  isLambda(index: PoolIndex): boolean {
    return (
      this.#classFile.pool.tag(index) === Tag.InvokeDynamic &&
      this.factoryOf(index) === 'java/lang/invoke/LambdaMetafactory'
    );
  }

  /** All that a method handle or a dynamic constant or call is made of. Constants may be shared, or form a cycle. */
  #partsOf(start: PoolIndex): Part[] {
    const known = this.#parts.get(start);
    if (known !== undefined) return known;
    const { pool } = this.#classFile;
    const parts: Part[] = [];
    const bootstraps = new Set<PoolIndex>();
    const reached = new Set([start]);
    for (const index of reached) {
      const tag = pool.tag(index);
      if (tag === Tag.MethodHandle) {
        const detail = opcodeFor(pool.referenceKind(index));
        const kind = KIND_BY_OPCODE[detail] as Site['kind'];
        const asMethod = bootstraps.has(index) ? 'bootstrap' : 'reference';
        parts.push({ reference: pool.handleTarget(index), kind: kind === 'call' ? asMethod : kind, detail });
      } else if (tag >= Tag.Class) {
        const kind = tag === Tag.String ? 'string' : this.isLambda(index) ? 'lambda' : 'mention';
        parts.push({ reference: index, kind, detail: index === start ? LDC : 0 });
      }
      const row = tag === Tag.Dynamic || tag === Tag.InvokeDynamic ? this.bootstrapOf(index) : undefined;
      if (row === undefined) continue;
      bootstraps.add(row.bootstrap_method_ref);
      for (const constant of [row.bootstrap_method_ref, ...row.bootstrap_arguments]) reached.add(constant);
    }
    this.#parts.set(start, parts);
    return parts;
  }
}

function scanValue(value: ElementValueInfo, holder: number, visit: SiteVisitor): void {
  if ('values' in value) for (const element of value.values) scanValue(element, holder, visit);
  else if ('annotation_value' in value) scanAnnotation(value.annotation_value, holder, visit);
  else if ('type_name_index' in value) visit(value.type_name_index, 'attribute', holder, NO_OFFSET, 0);
  else if ('class_info_index' in value) visit(value.class_info_index, 'attribute', holder, NO_OFFSET, 0);
}

function scanAnnotation(annotation: AnnotationInfo, holder: number, visit: SiteVisitor): void {
  visit(annotation.type_index, 'attribute', holder, NO_OFFSET, 0);
  for (const { value } of annotation.element_value_pairs) scanValue(value, holder, visit);
}

/** Those of an attribute that has a table of annotations, or one such for each parameter. */
function annotationsIn(attribute: Attribute): readonly AnnotationInfo[] {
  type Table = { readonly annotations: readonly AnnotationInfo[] };
  const value = attribute.decode() as Table | { readonly parameter_annotations: Table[] } | undefined;
  if (value === undefined) return [];
  return 'annotations' in value
    ? value.annotations
    : value.parameter_annotations.flatMap(({ annotations }) => annotations);
}

/** Where each annotation of an attribute starts, provided that none has arguments. Most have none. */
function markersIn(bytes: Uint8Array, attribute: number, isByParameter: boolean): number[] | undefined {
  const offsets: number[] = [];
  let at = attribute + ATTRIBUTE_HEADER_SIZE;
  const end = at + i32be(bytes, attribute + 2);
  for (let tables = isByParameter ? bytes[at++] : 1; tables > 0; tables--) {
    let count = u16be(bytes, at);
    for (at += 2; count > 0; count--, at += 4) {
      if (at + 4 > end || u16be(bytes, at + 2) !== 0) return undefined;
      offsets.push(at);
    }
  }
  return at === end ? offsets : undefined;
}

type Content = 'signature' | 'exceptions' | 'annotations' | 'parameters' | 'hints' | 'nothing';

const CONTENTS: readonly (readonly [name: string, content: Content])[] = [
  ['Signature', 'signature'],
  ['Exceptions', 'exceptions'],
  ['RuntimeVisibleAnnotations', 'annotations'],
  ['RuntimeVisibleParameterAnnotations', 'parameters'],
  ['RuntimeInvisibleAnnotations', 'hints'],
  ['RuntimeInvisibleParameterAnnotations', 'hints'],
  ['RuntimeVisibleTypeAnnotations', 'hints'],
  ['RuntimeInvisibleTypeAnnotations', 'hints'],
];
/** No two of the names are equally long. */
const CONTENT_BY_LENGTH = Array.from({ length: 64 }, (_, length) => CONTENTS.find(([name]) => name.length === length));

/**
 * References are Class entries, and the Utf8 entries of descriptors and signatures. `deps` spends most of its own time
 * here, so it steps over the tables by offset, and makes objects only for what has a structure inside.
 */
export function scanDeclarations(classFile: ClassFile, visit: SiteVisitor, withHints: boolean): void {
  const { pool, bytes, superClass } = classFile;

  function contentAt(at: number): Content {
    const name = pool.indexAt(at, Refers.Utf8, 'attribute_name_index');
    const row = CONTENT_BY_LENGTH[u16be(bytes, pool.offset(name) + 1)];
    return row !== undefined && pool.isText(name, row[0]) ? row[1] : 'nothing';
  }

  function scanAttributes(table: number, holder: number): void {
    for (let index = 0, at = table + 2; index < u16be(bytes, table); index++) {
      const content = contentAt(at);
      const isByParameter = content === 'parameters';
      const markers = content === 'annotations' || isByParameter ? markersIn(bytes, at, isByParameter) : undefined;
      if (markers !== undefined) {
        for (const marker of markers)
          visit(pool.indexAt(marker, Refers.Utf8, 'type_index'), 'attribute', holder, NO_OFFSET, 0);
      } else if (content === 'signature') {
        visit(
          pool.indexAt(at + ATTRIBUTE_HEADER_SIZE, Refers.Utf8, 'signature_index'),
          'signature',
          holder,
          NO_OFFSET,
          0,
        );
      } else if (content !== 'nothing' && (withHints || content !== 'hints')) {
        const attribute = new Attribute(holder === CLASS_HOLDER ? classFile : memberOf(classFile, holder), index, at);
        if (content === 'exceptions') {
          const thrown = (attribute.decode() as AttributeValue<'Exceptions'> | undefined)?.exception_index_table;
          for (const type of thrown ?? []) visit(type, 'signature', holder, NO_OFFSET, 0);
        } else for (const annotation of annotationsIn(attribute)) scanAnnotation(annotation, holder, visit);
      }
      at += ATTRIBUTE_HEADER_SIZE + i32be(bytes, at + 2);
    }
  }

  if (superClass !== 0) visit(superClass, 'extends', CLASS_HOLDER, NO_OFFSET, 0);
  const kind = classFile.isInterface ? 'extends' : 'implements';
  for (const index of classFile.interfaces) visit(index, kind, CLASS_HOLDER, NO_OFFSET, 0);
  scanAttributes(classFile.attributesOffset, CLASS_HOLDER);
  const { memberOffsets } = classFile;
  for (let holder = 1; holder <= memberOffsets.length; holder++) {
    const table = memberOffsets[holder - 1] + MEMBER_HEADER_SIZE;
    visit(pool.indexAt(table - 2, Refers.Utf8, 'descriptor_index'), 'signature', holder, NO_OFFSET, 0);
    scanAttributes(table, holder);
  }
}
