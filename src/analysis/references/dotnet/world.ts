/** The assemblies among the inputs and those that they lead to, with one item for each type and member. */
import { addTo, cached } from '../../../binary/maps.ts';
import type { MemberReference } from '../../../dotnet/types/member-reference.ts';
import type { FieldDefinition } from '../../../dotnet/types/members.ts';
import type { MethodDefinition } from '../../../dotnet/types/method-definition.ts';
import type { ModuleDefinition } from '../../../dotnet/types/module-definition.ts';
import { signatureKey } from '../../../dotnet/types/signature-key.ts';
import { TypeSystem } from '../../../dotnet/types/system/type-system.ts';
import type { MemberDefinition, TypeDefinition } from '../../../dotnet/types/type-definition.ts';
import type { TypeEntity, TypeReference } from '../../../dotnet/types/type-reference.ts';
import type { DotnetModuleView } from '../../../workspace/dotnet-view.ts';
import type { Places } from '../../../workspace/places.ts';
import { UserMethods } from '../../source/dotnet/compiler-names.ts';
import type { Library } from '../results.ts';
import { DotnetMemberItem, DotnetTypeItem } from './items.ts';
import { namedBy } from './token-types.ts';
import { DotnetUnit } from './unit.ts';

export class DotnetWorld {
  readonly places: Places;
  readonly userMethods = new UserMethods();
  /** By path, since a `.netmodule` is opened once more through its manifest. */
  readonly #units = new Map<string, DotnetUnit>();
  readonly #types = new Map<TypeDefinition | string, DotnetTypeItem>();
  readonly #members = new Map<MemberDefinition, DotnetMemberItem>();
  readonly #libraries = new Map<string, Library>();
  readonly #systems = new Map<ModuleDefinition, TypeSystem>();
  readonly #explicit = new Map<DotnetTypeItem, Map<DotnetMemberItem | undefined, string[]>>();

  constructor(places: Places) {
    this.places = places;
  }

  add(view: DotnetModuleView): DotnetUnit {
    const unit = new DotnetUnit(this, view);
    if (!this.#units.has(unit.path)) this.#units.set(unit.path, unit);
    return unit;
  }

  unitOf(module: ModuleDefinition): DotnetUnit | undefined {
    return this.#units.get(module.path);
  }

  type(type: TypeDefinition | TypeReference): DotnetTypeItem {
    const definition = type.resolve();
    if (definition === undefined) return cached(this.#types, type.fullName, () => new DotnetTypeItem(this, type));
    return cached(this.#types, definition, () => {
      const own = this.#own(definition.module);
      if (own !== definition.module) return this.type(own.entity('TypeDef', definition.token));
      return new DotnetTypeItem(this, definition);
    });
  }

  typeBehind(entity: TypeEntity): DotnetTypeItem | undefined {
    const type = namedBy(entity);
    return type && this.type(type);
  }

  member(definition: MemberDefinition): DotnetMemberItem {
    return cached(this.#members, definition, () => {
      const own = this.#own(definition.module);
      if (own !== definition.module) return this.member(own.lookup(definition.token) as MemberDefinition);
      return new DotnetMemberItem(this.type(definition.declaringType), definition);
    });
  }

  /** Undefined for the methods of an array. */
  memberBehind(member: MethodDefinition | FieldDefinition | MemberReference): DotnetMemberItem | undefined {
    if (member.kind !== 'memberReference') return this.member(member);
    const found = member.resolve();
    if (found !== undefined) return found.kind === 'arrayMethod' ? undefined : this.member(found);
    const { declaringType, signature } = member;
    const { text } = signatureKey(member, signature.kind === 'field' ? signature.type : signature);
    return declaringType && this.typeBehind(declaringType)?.absent(member, text);
  }

  /** By each method of the type that overrides explicitly, the names of those that it overrides. */
  explicitOverridesBy(type: DotnetTypeItem): ReadonlyMap<DotnetMemberItem | undefined, readonly string[]> {
    return cached(this.#explicit, type, () => {
      const names = new Map<DotnetMemberItem | undefined, string[]>();
      for (const { body, declaration } of type.definition?.explicitOverrides ?? []) {
        addTo(names, this.memberBehind(body), declaration.name);
      }
      return names;
    });
  }

  /** `name` is for an assembly that was not found. */
  libraryOf(module: ModuleDefinition | undefined, name?: string): Library {
    const home = module?.assembly?.module ?? module;
    return cached(this.#libraries, home?.path ?? `\0${name}`, () => ({
      name: home?.assembly?.name.name ?? home?.name ?? name ?? null,
      path: home?.path ?? null,
    }));
  }

  systemOf(module: ModuleDefinition): TypeSystem {
    return cached(this.#systems, module, () => new TypeSystem(module));
  }

  #own(module: ModuleDefinition): ModuleDefinition {
    const isPart = module.tables.Assembly.count === 0;
    return (isPart ? this.unitOf(module)?.module : undefined) ?? module;
  }
}
