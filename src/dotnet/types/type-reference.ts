import type { TableRows } from '../metadata/table.ts';
import { NIL, type Token } from '../metadata/token.ts';
import { typeSpec } from '../signatures/signatures.ts';
import type { TypeName } from '../signatures/type-name.ts';
import { type TypeSignature, withoutModifiers } from '../signatures/type-signature.ts';
import type { AssemblyReference } from './assembly-definition.ts';
import { parseAssemblyName } from './binding.ts';
import { coreType } from './core-library.ts';
import { type Entity, Reference } from './entity.ts';
import { resolveThrough } from './exported-type.ts';
import type { ModuleReference } from './manifest-file.ts';
import type { ModuleDefinition } from './module-definition.ts';
import { enclosingRow, fullNameOf, qualify, type TypeNaming } from './names.ts';
import { PRIMITIVES } from './primitives.ts';
import { follow, type Resolution, unresolved } from './resolution.ts';
import { resolveInModule, resolveNested, type TypeDefinition } from './type-definition.ts';

/** What a type's token stands for. All three have `resolve()`. */
export type TypeEntity = TypeDefinition | TypeReference | TypeSpecification;

/** A type that is named here and defined somewhere. ECMA-335 II.22.38 */
export class TypeReference extends Reference<TypeDefinition> implements TypeNaming {
  readonly kind = 'typeReference';
  readonly namespace: string;
  readonly name: string;
  readonly #enclosing: Token;
  #fullName: string | undefined;

  constructor(module: ModuleDefinition, token: Token) {
    super(module, token);
    const { TypeRef } = module.tables;
    this.namespace = TypeRef.TypeNamespace(token);
    this.name = TypeRef.TypeName(token);
    this.#enclosing = enclosingRow(token, TypeRef.columns.ResolutionScope, (type) => {
      const scope = TypeRef.ResolutionScope(type);
      // An obfuscator makes a row its own scope, in attributes that are never loaded. That is taken for this module.
      return TypeRef.has(scope) && scope !== type ? scope : NIL;
    });
  }

  get declaringType(): TypeReference | undefined {
    return this.#enclosing === NIL ? undefined : this.module.entity('TypeRef', this.#enclosing);
  }

  get fullName(): string {
    this.#fullName ??= fullNameOf(this);
    return this.#fullName;
  }

  /** Where the outermost type is said to be. `undefined` leaves it to this assembly's exported types. */
  get scope(): AssemblyReference | ModuleReference | ModuleDefinition | undefined {
    const { module, declaringType } = this;
    if (declaringType !== undefined) return declaringType.scope;
    const { TypeRef, AssemblyRef, ModuleRef } = module.tables;
    const scope = TypeRef.ResolutionScope(this.token);
    if (AssemblyRef.has(scope)) return module.entity('AssemblyRef', scope);
    if (ModuleRef.has(scope)) return module.entity('ModuleRef', scope);
    return scope === NIL ? undefined : module;
  }

  protected find(): Resolution<TypeDefinition> {
    const name = qualify(this.namespace, this.name);
    const { declaringType, scope, module } = this;
    if (declaringType !== undefined) return follow(declaringType.resolution, (outer) => resolveNested(outer, name));
    if (scope?.kind === 'assemblyReference') {
      const found = resolveThrough(scope, name);
      return found.failure && scope.resolve() === module.assembly && module.assembly
        ? resolveAtHome(module, name)
        : found;
    }
    if (scope?.kind === 'moduleReference') return follow(scope.resolution, (other) => resolveInModule(other, name));
    return resolveAtHome(module, name);
  }
}

/** In the module itself, or else wherever its assembly's manifest says. */
function resolveAtHome(module: ModuleDefinition, qualifiedName: string): Resolution<TypeDefinition> {
  const own = resolveInModule(module, qualifiedName);
  const { assembly } = module;
  if (own.failure === undefined || assembly === undefined) return own;
  const exported = assembly.resolveType(qualifiedName);
  // Mono's compiler names another module's internal types this way, and no manifest lists those.
  const home = exported.failure && assembly.modules.find((other) => other.topLevelType(qualifiedName));
  return home === undefined ? exported : resolveInModule(home, qualifiedName);
}

/** A constructed type. It resolves to the definition that has its members: ``List`1`` for `List<int>`, `Array` for `int[]`. */
export class TypeSpecification extends Reference<TypeDefinition> {
  readonly kind = 'typeSpecification';

  get signature(): TypeSignature {
    return this.module.decode(this.module.tables.TypeSpec.columns.Signature, this.token, typeSpec);
  }

  protected find(): Resolution<TypeDefinition> {
    return resolveSignature(this.module, this.signature);
  }
}

/** The definition that has the members of a type in one of `module`'s signatures. */
export function resolveSignature(module: ModuleDefinition, signature: TypeSignature): Resolution<TypeDefinition> {
  const type = withoutModifiers(signature);
  switch (type.kind) {
    case 'named':
      return module.type(type.token).resolution;
    case 'generic':
      return module.type(type.type.token).resolution;
    case 'primitive':
      return coreType(module, PRIMITIVES[type.name].fullName);
    case 'vector':
    case 'array':
      return coreType(module, 'System.Array');
    default:
      return unresolved('typeNotFound', type.kind, 'a pointer or a type parameter has no definition');
  }
}

/** A type as an attribute blob names it, less its arguments and suffixes. With no assembly it is here or in the core library. */
export function resolveTypeName(
  module: ModuleDefinition,
  { namespace, names, assembly }: TypeName,
): Resolution<TypeDefinition> {
  const name = qualify(namespace, names[0]);
  let found: Resolution<TypeDefinition>;
  if (assembly === undefined) {
    found = resolveAtHome(module, name);
    if (found.failure?.reason === 'typeNotFound') found = coreType(module, name);
  } else {
    const wanted = parseAssemblyName(assembly);
    const definition = module.resolver.replacement(wanted, name);
    found = definition
      ? { definition }
      : follow(module.resolver.bind(wanted, module), (home) => home.resolveType(name));
  }
  return names.slice(1).reduce((outer, nested) => follow(outer, (type) => resolveNested(type, nested)), found);
}

/** The type in a column that must not be empty. */
export function requiredType<Name extends string>(
  { module, token }: Entity,
  table: TableRows<NoInfer<Name>> & Readonly<Record<NoInfer<Name>, (token: Token) => Token>>,
  column: Name,
): TypeEntity {
  return module.read(() => {
    const type = table[column](token);
    if (type === NIL) throw table.columns[column].fault(token, 'a type', 'none');
    return module.type(type);
  });
}
