/* The sites in a class's own code, with no call followed out of it. */
import { Access } from '../../../jvm/classfile/access-flags.ts';
import type { Method } from '../../../jvm/classfile/members.ts';
import { Refers } from '../../../jvm/classfile/pool-tags.ts';
import type { ClassDefinition, MethodDefinition } from '../../../jvm/types/class-definition.ts';
import { ClassPath } from '../../../jvm/types/class-path.ts';
import type { JvmModuleView } from '../../../workspace/jvm-view.ts';
import { methodsOf } from '../../source/jvm/class-uses.ts';
import { holderOf, writtenNameOf } from '../../source/jvm/source-places.ts';
import type { MethodSites } from '../platform.ts';
import type { Site } from '../site.ts';
import type { Scope } from './dispatch.ts';
import { allocatesByItself } from './instruction-effects.ts';
import { Program } from './program.ts';
import { scanBody } from './scan.ts';

/** The calls that are sites by themselves, by the name of the method. */
const ALLOCATING_CALLS = /^(valueOf|values|clone|toString|copyOf|copyOfRange|newInstance|\w*[iI]terator)$/;

/** Most methods have no site, and this finds that much sooner than their flow would. */
function mayHaveSites({ code, pool }: Method): boolean {
  for (const cursor = code?.cursor(); cursor?.next(); ) {
    if (allocatesByItself(cursor.opcode)) return true;
    if (cursor.info.flow !== 'call') continue;
    const nameAndType = pool.follow(pool.offset(cursor.poolIndex), 3, Refers.NameAndType);
    if (ALLOCATING_CALLS.test(pool.utf8(pool.follow(pool.offset(nameAndType), 1, Refers.Utf8)))) return true;
  }
  return false;
}

export class OwnSites {
  readonly #type: ClassDefinition;
  readonly #scope: Scope;
  #program: Program | undefined;

  constructor(module: JvmModuleView) {
    const alone = new ClassPath().including(module.classFile, module.path);
    this.#type = alone.find(module.classFile.name) as ClassDefinition;
    this.#scope = { classPathOf: () => alone, library: module.classPath, inputs: undefined };
  }

  /** In that very body, in order of offset. */
  sitesIn(member: Method): readonly Site[] {
    const method = mayHaveSites(member) ? this.#type.declaredMethod(member.name, member.descriptor) : undefined;
    if (method === undefined) return [];
    this.#program ??= new Program(this.#scope);
    return scanBody(this.#program, this.#program.node(method), () => {}).sites;
  }

  /** Those of a lambda are under the method that makes it. `chosen` may name either. */
  *methods(chosen?: ReadonlySet<unknown>): Generator<MethodSites> {
    const byHolder = new Map<MethodDefinition, Site[]>();
    for (const body of methodsOf(this.#type)) {
      if (this.#isBoilerplate(body.member)) continue;
      const holder = holderOf(body);
      const sites = byHolder.get(holder) ?? [];
      byHolder.set(holder, sites);
      if (chosen === undefined || chosen.has(holder.member) || chosen.has(body.member))
        sites.push(...this.sitesIn(body.member));
    }
    for (const [holder, sites] of byHolder) {
      if (sites.length === 0) continue;
      const { type, name, method, source } = writtenNameOf(holder);
      yield { type, name, method, source, sites };
    }
  }

  /** The copy that `values()` makes is reported where it is called. */
  #isBoilerplate({ name, descriptor }: Method): boolean {
    const isEnum = (this.#type.classFile.accessFlags & Access.enum) !== 0;
    return name === '$deserializeLambda$' || (isEnum && name === 'values' && descriptor.startsWith('()'));
  }
}
