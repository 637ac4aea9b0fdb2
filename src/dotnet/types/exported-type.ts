import { NIL, type Token } from '../metadata/token.ts';
import type { AssemblyDefinition, AssemblyReference } from './assembly-definition.ts';
import { Reference } from './entity.ts';
import type { ManifestFile } from './manifest-file.ts';
import type { ModuleDefinition } from './module-definition.ts';
import { enclosingRow, fullNameOf, qualify, type TypeNaming } from './names.ts';
import { follow, type Resolution, unresolved } from './resolution.ts';
import { resolveInModule, resolveNested, type TypeDefinition } from './type-definition.ts';

/** A type that the assembly answers for, though another of its modules or another assembly has it. ECMA-335 II.22.14 */
export class ExportedType extends Reference<TypeDefinition> implements TypeNaming {
  readonly kind = 'exportedType';
  readonly namespace: string;
  readonly name: string;
  readonly flags: number;
  readonly #enclosing: Token;

  constructor(module: ModuleDefinition, token: Token) {
    super(module, token);
    const { ExportedType: table } = module.tables;
    this.namespace = table.TypeNamespace(token);
    this.name = table.TypeName(token);
    this.flags = table.Flags(token);
    this.#enclosing = enclosingRow(token, table.columns.Implementation, (row) => {
      const implementation = table.Implementation(row);
      if (implementation === NIL) throw table.columns.Implementation.fault(row, 'a file, assembly or type', 'none');
      return table.has(implementation) ? implementation : NIL;
    });
  }

  get declaringType(): ExportedType | undefined {
    return this.#enclosing === NIL ? undefined : this.module.entity('ExportedType', this.#enclosing);
  }

  get fullName(): string {
    return fullNameOf(this);
  }

  /** The module or assembly that this row, or its outermost type's, points at. */
  get scope(): ManifestFile | AssemblyReference {
    const { ExportedType: table, File } = this.module.tables;
    const target = table.Implementation(this.token);
    return this.declaringType?.scope ?? this.module.entity(File.has(target) ? 'File' : 'AssemblyRef', target);
  }

  get isForwarder(): boolean {
    return this.scope.kind === 'assemblyReference';
  }

  protected find(): Resolution<TypeDefinition> {
    const name = qualify(this.namespace, this.name);
    const { declaringType, scope } = this;
    if (declaringType !== undefined) return follow(declaringType.resolution, (outer) => resolveNested(outer, name));
    if (scope.kind === 'file') return follow(scope.resolution, (module) => resolveInModule(module, name));
    return resolveThrough(scope, name);
  }
}

/** A top-level type of the assembly that `reference` names. The class library may have it when that assembly is missing. */
export function resolveThrough(reference: AssemblyReference, qualifiedName: string): Resolution<TypeDefinition> {
  const definition = reference.module.resolver.replacement(reference.name, qualifiedName);
  if (definition !== undefined) return { definition };
  return follow(reference.resolution, (assembly) => resolveTopLevel(assembly, qualifiedName));
}

/** Follows forwarders in a loop: a chain may be as long as there are assemblies. */
export function resolveTopLevel(start: AssemblyDefinition, qualifiedName: string): Resolution<TypeDefinition> {
  const visited = new Set<AssemblyDefinition>();
  let step: Resolution<AssemblyDefinition> = { definition: start };
  while (step.failure === undefined) {
    const assembly: AssemblyDefinition = step.definition;
    const { module } = assembly;
    if (visited.has(assembly)) {
      const chain = [...visited, assembly].map(({ name }) => name.name).join(' to ');
      return unresolved('forwarderCycle', qualifiedName, `type ${qualifiedName} is forwarded in a cycle: ${chain}`);
    }
    visited.add(assembly);
    const definition = module.resolver.replacement(assembly.name, qualifiedName) ?? module.topLevelType(qualifiedName);
    if (definition !== undefined) return follow(step, () => ({ definition }));
    const exported = assembly.findExport(qualifiedName);
    if (exported === undefined) return resolveInModule(module, qualifiedName);
    const { scope } = exported;
    if (scope.kind === 'file') return follow(step, () => exported.resolution);
    step = follow(step, () => scope.resolution);
  }
  return step;
}
