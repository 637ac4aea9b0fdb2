/* The methods that the inputs name, from their constant pools alone. */
import { unlessDamaged } from '../../../binary/errors.ts';
import { addTo } from '../../../binary/maps.ts';
import type { MemberReference } from '../../../jvm/classfile/constant-pool.ts';
import { type PoolIndex, Tag } from '../../../jvm/classfile/pool-tags.ts';
import type { ClassDefinition } from '../../../jvm/types/class-definition.ts';
import { methodsOf } from '../../source/jvm/class-uses.ts';

export interface NamedMethod {
  readonly reference: MemberReference;
  readonly user: ClassDefinition;
}

function methodsNamedBy(user: ClassDefinition): NamedMethod[] {
  const { pool } = user.classFile;
  const named: NamedMethod[] = [];
  for (let index = 1 as PoolIndex; index < pool.count; index++) {
    const tag = pool.tag(index);
    if (tag === Tag.Methodref || tag === Tag.InterfaceMethodref) named.push({ reference: pool.member(index), user });
  }
  return named;
}

/** Each `X.class` in its code. */
function classLiteralsIn(type: ClassDefinition): string[] {
  const { pool } = type.classFile;
  const literals: string[] = [];
  for (const { member } of methodsOf(type)) {
    for (const cursor = member.code?.cursor(); cursor?.next(); ) {
      const isLiteral = cursor.info.mnemonic.startsWith('ldc') && pool.tag(cursor.poolIndex) === Tag.Class;
      if (isLiteral) literals.push(pool.className(cursor.poolIndex));
    }
  }
  return literals;
}

export class NamedMethods {
  readonly all: readonly NamedMethod[];
  readonly owners = new Set<string>();
  readonly #byName = new Map<string, MemberReference[]>();
  readonly #proxied: ReadonlySet<string>;

  constructor(inputs: readonly ClassDefinition[]) {
    this.all = inputs.flatMap((type) => unlessDamaged(() => methodsNamedBy(type)) ?? []);
    for (const { reference } of this.all) {
      this.owners.add(reference.owner);
      addTo(this.#byName, reference.name, reference);
    }
    const searched = this.#byName.has('newProxyInstance') ? inputs : [];
    this.#proxied = new Set(searched.flatMap((type) => unlessDamaged(() => classLiteralsIn(type)) ?? []));
  }

  /** Of whichever class. */
  has(name: string, descriptor: string): boolean {
    return this.#byName.get(name)?.some((reference) => reference.descriptor === descriptor) ?? false;
  }

  /** The inputs make proxies, and have the `Class` of this interface to make one with. */
  mayBeProxied(name: string): boolean {
    return this.#proxied.has(name);
  }
}
