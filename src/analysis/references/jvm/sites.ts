/** The places where the code of a class refers to its constants. */

import { OPCODES, type Opcode, opcodeNamed } from '../../../jvm/bytecode/opcodes.ts';
import type { AttributeValue } from '../../../jvm/classfile/attribute-layouts.ts';
import type { ClassFile } from '../../../jvm/classfile/class-file.ts';
import type { Member, Method } from '../../../jvm/classfile/members.ts';
import { type PoolIndex, type ReferenceKind, Refers, Tag } from '../../../jvm/classfile/pool-tags.ts';
import type { Site, SiteVisitor } from '../model.ts';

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
