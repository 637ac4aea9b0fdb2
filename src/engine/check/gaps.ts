/** What reachable code needs and the engine cannot give, each with the first place that needs it. */
import { hasFlag } from '../../binary/flags.ts';
import { MethodAttributes } from '../../dotnet/metadata/flags.ts';
import type { Failure } from '../../dotnet/types/resolution.ts';
import { lineage } from '../../dotnet/types/system/casting.ts';
import { type Field, type Method, typeArgumentsOf } from '../../dotnet/types/system/members.ts';
import type { Type } from '../../dotnet/types/system/types.ts';
import type { Runtime } from '../runtime/runtime.ts';
import type { Site } from '../runtime/sites.ts';

/** Its `caller` is the call that first reached its method. */
export interface ReachedSite extends Site {
  /** The method to run cannot return without coming here. */
  readonly isCertain: boolean;
}

/** `undefined` for the method to run itself. */
export type Origin = ReachedSite | undefined;

export function isCertain(origin: Origin): boolean {
  return origin?.isCertain ?? true;
}

export function uncertain(origin: Origin): Origin {
  return origin?.isCertain ? { ...origin, isCertain: false } : origin;
}

interface Gap {
  readonly name: string;
  readonly reason: string;
  readonly site: Origin;
}

/** A program that generates code names a hundred members to do so, and the engine will never have any. */
const CODE_GENERATION = { name: 'System.Reflection.Emit', reason: 'the engine generates no code at run time' };

export class Gaps {
  readonly #runtime: Runtime;
  readonly #byName = new Map<string, Gap>();
  /** The references that have been listed, so that a generic member is listed for one instance alone. */
  readonly #listed = new Set<object>();

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
  }

  get all(): Gap[] {
    return [...this.#byName.values()];
  }

  add(name: string, reason: string, site: Origin): void {
    const gap = name.startsWith(`${CODE_GENERATION.name}.`) ? { ...CODE_GENERATION, site } : { name, reason, site };
    const known = this.#byName.get(gap.name);
    if (known === undefined || (isCertain(site) && !isCertain(known.site))) this.#byName.set(gap.name, gap);
  }

  addMember(member: Method | Field, site: Origin): void {
    if (this.#listed.has(member.source) && !isCertain(site)) return;
    this.#listed.add(member.source);
    this.add(`${member}`, this.#reasonFor(member.failure as Failure), site);
  }

  /** For a method outside the class library that has no CIL. The runtime supplies a delegate's. */
  checkBodiless(method: Method, site: Origin): void {
    const { definition } = method;
    if (definition === undefined || definition.isAbstract || definition.declaringType.typeKind === 'delegate') return;
    const isImport = hasFlag(definition.flags, MethodAttributes.PInvokeImpl);
    this.add(`${method}`, isImport ? 'it is native code, called through P/Invoke' : 'it has no CIL', site);
  }

  checkFound(type: Type, site: Origin): boolean {
    if (type.kind !== 'unresolved') return true;
    const name = typeArgumentsOf(type).length === 0 ? `${type}` : type.fullName;
    this.add(name, this.#reasonFor(type.failure), site);
    return false;
  }

  /** An object or a value cannot be made unless its base types and the structs in its fields are all found. */
  checkLayout(type: Type, site: Origin): boolean {
    if (type.kind === 'array') return !type.element.isValueType || this.checkLayout(type.element, site);
    if (type.isOpen || this.#runtime.layouts.objectSize(type) !== undefined) return true;
    for (const each of lineage(type)) {
      if (!this.checkFound(each, site) || each.kind !== 'defined') continue;
      for (const field of each.fields)
        if (field.type.isValueType && !field.definition?.isStatic) this.checkLayout(field.type, site);
    }
    return false;
  }

  #reasonFor({ reason, message }: Failure): string {
    if (!message.includes(this.#runtime.classLibrary.path)) return message;
    return `the class library has no such ${reason === 'memberNotFound' ? 'member' : 'type'}`;
  }
}
