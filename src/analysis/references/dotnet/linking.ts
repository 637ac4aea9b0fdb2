/** What .NET would throw when it loads each type of a module and compiles each method. */

import { cached } from '../../../binary/maps.ts';
import { OPCODE_AT_SLOT } from '../../../dotnet/cil/opcodes.ts';
import { OBJECT_METHODS } from '../../../dotnet/metadata/core-names.ts';
import type { Token } from '../../../dotnet/metadata/token.ts';
import { isFrameworkAssembly } from '../../../dotnet/types/binding.ts';
import { entityText } from '../../../dotnet/types/csharp/token-text.ts';
import type { MemberReference } from '../../../dotnet/types/member-reference.ts';
import type { FieldDefinition } from '../../../dotnet/types/members.ts';
import type { MethodDefinition } from '../../../dotnet/types/method-definition.ts';
import type { ModuleDefinition } from '../../../dotnet/types/module-definition.ts';
import { owedMethods } from '../../../dotnet/types/system/completeness.ts';
import { finalOverride, inheritedSlot, startsSlot } from '../../../dotnet/types/system/overrides.ts';
import type { TypeDefinition } from '../../../dotnet/types/type-definition.ts';
import type { TypeReference } from '../../../dotnet/types/type-reference.ts';
import { mayUse } from '../../../dotnet/types/visibility.ts';
import { fault, inDoubt, MOST_ALTERNATIVES } from '../link-fault.ts';
import { type FaultAt, type Item, NO_OFFSET, type Site, type SiteVisitor } from '../model.ts';
import type { LinkFault } from '../results.ts';
import { Surroundings } from './frameworks.ts';
import type { DotnetMemberItem, DotnetTypeItem } from './items.ts';
import { contrast, otherCopy, type SignedMember } from './member-contrast.ts';
import { eachTypeOf, namedBy } from './token-types.ts';
import type { DotnetUnit } from './unit.ts';

const TYPE_LOAD = 'TypeLoadException';

function isOfFramework({ module: { assembly } }: TypeDefinition): boolean {
  return assembly !== undefined && isFrameworkAssembly(assembly.name);
}

class ModuleLinker {
  readonly #unit: DotnetUnit;
  readonly #surroundings: Surroundings;
  readonly #ofTypes = new Map<TypeReference, LinkFault | null>();
  readonly #ofReferences = new Map<
    number,
    { readonly fault?: LinkFault; readonly hidden: readonly TypeDefinition[] }
  >();

  constructor(unit: DotnetUnit) {
    this.#unit = unit;
    this.#surroundings = new Surroundings(unit);
  }

  faults(): FaultAt[] {
    const unit = this.#unit;
    const faults: FaultAt[] = [];
    const visit: SiteVisitor = (reference, kind, holder, offset, detail) => {
      // An attribute is loaded only for whoever asks for it by reflection.
      if (kind === 'string' || kind === 'attribute') return;
      const found = this.#ofSite({ reference, kind, holder, offset, detail });
      if (found !== undefined) faults.push({ fault: found, holder: unit.holder(holder), offset });
    };
    unit.scanDeclarations(visit);
    unit.scanCode(visit);
    for (const type of unit.types) {
      for (const [found, holder] of this.#ofDerivation(type)) faults.push({ fault: found, holder, offset: NO_OFFSET });
    }
    return faults;
  }

  /** `through` is the reference that led there. */
  #unlessInDoubt(through: TypeReference, found: LinkFault): LinkFault {
    const { scope } = through;
    const doubt =
      scope?.kind === 'assemblyReference' && this.#surroundings.doubtAbout(scope.name, found.kind !== 'assembly');
    return doubt ? inDoubt(found, doubt) : found;
  }

  /** For a fault that lies in how `home` declares something. */
  #unlessOtherBuild(home: ModuleDefinition, found: LinkFault): LinkFault {
    const doubt = home.assembly && this.#surroundings.doubtAbout(home.assembly.name, true);
    return doubt ? inDoubt(found, doubt) : found;
  }

  #ofType(type: TypeReference): LinkFault | undefined {
    const { failure, caveat } = type.resolution;
    const { scope, fullName } = type;
    const assembly = scope?.kind === 'assemblyReference' ? scope.name.name : fullName;
    let found: LinkFault;
    if (failure === undefined) {
      if (caveat === undefined) return undefined;
      found = fault('assembly', assembly, caveat, 'FileNotFoundException');
    } else if (failure.reason === 'typeNotFound' || failure.reason === 'forwarderCycle') {
      found = fault('type', fullName, failure.message, TYPE_LOAD);
    } else found = fault('assembly', failure.subject, failure.message, 'FileNotFoundException');
    return this.#unlessInDoubt(type, found);
  }

  /** What does not depend on who has the reference, and the types of other modules that not everybody may use. */
  #ofReference(reference: number): { readonly fault?: LinkFault; readonly hidden: readonly TypeDefinition[] } {
    let found: LinkFault | undefined;
    const hidden: TypeDefinition[] = [];
    eachTypeOf(this.#unit.module, reference, (type, role, isValueType) => {
      if (type.kind === 'type') return;
      let own = cached(this.#ofTypes, type, () => this.#ofType(type) ?? null) ?? undefined;
      const definition = type.resolve();
      if (own === undefined && definition !== undefined && isValueType === !definition.isValueType) {
        const message = `${type.fullName} is ${isValueType ? 'a class, but is used as a struct' : 'a struct, but is used as a class'}`;
        own = this.#unlessInDoubt(type, fault('incompatible', type.fullName, message, TYPE_LOAD));
      }
      // What is known to fail counts for more than what is not known.
      if (own !== undefined && (found === undefined || (found.isUnknown && !own.isUnknown))) found = own;
      if (definition?.isPublic === false && role !== 'signature' && reference > 0) hidden.push(definition);
    });
    const { module } = this.#unit;
    if (found?.isUnknown !== false && module.tables.MemberRef.has(reference as Token)) {
      const absent = this.#ofAbsent(module.entity('MemberRef', reference as Token));
      if (found === undefined || absent?.isUnknown === false) found = absent;
    }
    return { fault: found, hidden };
  }

  #ofAbsent(reference: MemberReference): LinkFault | undefined {
    const { failure, definition } = reference.resolution;
    const named = reference.declaringType && namedBy(reference.declaringType);
    const type = named?.resolve();
    if (named === undefined || type === undefined) return undefined;
    // Unlike a method, a field is not looked for in base classes, and a constant has no storage.
    const isUnusable = definition?.kind === 'field' && (definition.isLiteral || definition.declaringType !== type);
    if (failure === undefined && !isUnusable) return undefined;
    const { name, signature } = reference;
    const lineage = [type, ...(name === '.ctor' || signature.kind === 'field' ? [] : type.baseTypes)];
    const lost = lineage.at(-1)?.resolve() === undefined ? namedBy(lineage[lineage.length - 1]) : undefined;
    // Whoever derives from the missing class reports it. `object` is known to have no other members than these.
    const mayInherit = lost !== undefined && (lost.fullName !== 'System.Object' || OBJECT_METHODS.includes(name));
    if (mayInherit) return lost.kind === 'typeReference' ? this.#ofType(lost) : undefined;
    const isField = signature.kind === 'field';
    const namesakes = lineage.flatMap((level): SignedMember[] => {
      const members = isField ? level.resolve()?.fieldsNamed(name) : level.resolve()?.methodsNamed(name);
      return members?.slice(0, MOST_ALTERNATIVES) ?? [];
    });
    const [wanted, ...others] = contrast([reference, ...namesakes.slice(0, MOST_ALTERNATIVES)]);
    const copies = otherCopy(reference, namesakes);
    const apart =
      copies && `${copies.theirs.fullName} of ${copies.theirs.module.path}, not of ${copies.ours.module.path}`;
    const instead = apart
      ? `; it has one with the ${apart}`
      : others.length === 0
        ? ''
        : `; it has ${others.join(', ')}`;
    const message = `${type.fullName} in ${type.module.path} has no ${signature.kind} ${wanted}${instead}`;
    const subject = this.#unit.memberAt(reference.token)?.describe().text ?? entityText(reference);
    const found = fault('member', subject, message, isField ? 'MissingFieldException' : 'MissingMethodException');
    if (copies !== undefined && [copies.ours, copies.theirs].every(isOfFramework)) {
      return inDoubt(found, 'references lead to two builds of the framework, of which a runtime would load one');
    }
    return named.kind === 'typeReference' ? this.#unlessInDoubt(named, found) : found;
  }

  #ofSite(site: Site): LinkFault | undefined {
    const { reference, holder, detail } = site;
    const unit = this.#unit;
    const { module } = unit;
    const { fault: found, hidden } = cached(this.#ofReferences, reference, () => this.#ofReference(reference));
    if (found?.isUnknown === false) return found;
    const isReference = module.tables.MemberRef.has(reference as Token);
    if (!isReference && hidden.length === 0) return found;
    const item = unit.holder(holder);
    const from = ((item.kind === 'type' ? item : (item as DotnetMemberItem).owner) as DotnetTypeItem | undefined)
      ?.definition;
    if (from === undefined) return found;
    const member = isReference ? unit.memberAt(reference) : undefined;
    const target = member?.source.kind === 'method' || member?.source.kind === 'field' ? member.source : undefined;
    // The runtime lets anybody take a token.
    const isChecked = site.kind !== 'overrides' && OPCODE_AT_SLOT[detail]?.mnemonic !== 'ldtoken';
    const refused = !isChecked
      ? undefined
      : [...hidden, target].find((one) => one && one.module !== module && !mayUse(from, one));
    if (refused !== undefined) {
      const subject = refused.kind === 'type' ? refused.fullName : (member as DotnetMemberItem).describe().text;
      const accessed = member === undefined ? 'Type' : member.kind === 'field' ? 'Field' : 'Method';
      const error = site.offset === NO_OFFSET ? TYPE_LOAD : `${accessed}AccessException`;
      const message = `${subject} in ${refused.module.path} is ${refused.access}`;
      return this.#unlessOtherBuild(refused.module, fault('access', subject, message, error));
    }
    return (member && target && ofInstruction(OPCODE_AT_SLOT[detail]?.mnemonic ?? '', target, member)) ?? found;
  }

  *#ofDerivation(item: DotnetTypeItem): Generator<[LinkFault, Item]> {
    const { world, module } = this.#unit;
    const definition = item.definition as TypeDefinition;
    const base = definition.baseType?.resolve();
    for (const supertype of item.supertypes) {
      const { definition: other, name } = supertype;
      if (other === undefined || other.module === module) continue;
      const isBase = other === base;
      const reason = isBase
        ? other.isInterface
          ? 'an interface'
          : other.isSealed && 'sealed'
        : !other.isInterface && 'a class';
      const message = `${name} is ${reason}, so it cannot be ${isBase ? 'derived from' : 'implemented'}`;
      if (reason)
        return yield [this.#unlessOtherBuild(other.module, fault('incompatible', name, message, TYPE_LOAD)), item];
    }
    const system = world.systemOf(module);
    const type = system.defined(definition);
    const inherited = type.baseType;
    for (const method of inherited?.kind === 'defined' ? definition.methods : []) {
      const slot =
        method.isVirtual && !method.isStatic && !startsSlot(method)
          ? inheritedSlot(type, system.method(method))
          : undefined;
      const replaced = slot && inherited?.kind === 'defined' ? finalOverride(inherited, slot) : undefined;
      if (!replaced?.isFinal || replaced.module === module || replaced.name !== method.name) continue;
      const subject = world.member(replaced).describe().text;
      const found = fault('incompatible', subject, `${subject} is sealed, so it cannot be overridden`, TYPE_LOAD);
      yield [this.#unlessOtherBuild(replaced.module, found), world.member(method)];
    }
    for (const { definition: owed } of owedMethods(type)) {
      // Where references lead to two copies of a library, signatures that are equal seem to differ.
      if (owed === undefined || owed.module === module || system.twins !== undefined) continue;
      const subject = world.member(owed).describe().text;
      const found = fault('abstract', subject, `${subject} in ${owed.module.path} is not implemented`, TYPE_LOAD);
      yield [this.#unlessOtherBuild(owed.module, found), item];
    }
  }
}

function ofInstruction(
  mnemonic: string,
  target: MethodDefinition | FieldDefinition,
  member: DotnetMemberItem,
): LinkFault | undefined {
  const refuse = (reason: string, error: string): LinkFault => {
    const subject = member.describe().text;
    return fault('incompatible', subject, `${subject} ${reason}`, error);
  };
  if (target.kind === 'field') {
    // The other way round is legal: the object is then ignored.
    const wantsStatic = /^(ld|st)sfld/.test(mnemonic);
    return wantsStatic && !target.isStatic
      ? refuse('is not static, but is used as static', 'InvalidProgramException')
      : undefined;
  }
  if (mnemonic === 'newobj' && target.declaringType.isAbstract) {
    return refuse('is in an abstract class, so it cannot make an object', 'InvalidOperationException');
  }
  const isDirect = mnemonic === 'call' && target.isAbstract && !target.isStatic;
  return isDirect ? refuse('is abstract, but is called through base', 'BadImageFormatException') : undefined;
}

export function linkFaults(unit: DotnetUnit): FaultAt[] {
  return new ModuleLinker(unit).faults();
}
