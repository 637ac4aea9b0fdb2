import { CORE_NAMES } from '../metadata/core-names.ts';
import type { AssemblyDefinition } from './assembly-definition.ts';
import { parseAssemblyName, sameName } from './binding.ts';
import type { ModuleDefinition } from './module-definition.ts';
import { follow, type Resolution, unresolved } from './resolution.ts';
import type { TypeDefinition } from './type-definition.ts';

const OBJECT = 'System.Object';

/** Each way to `System.Object`, the module's own word first. */
function* waysToObject(module: ModuleDefinition): Generator<Resolution<TypeDefinition>> {
  const objectIn = (assembly: AssemblyDefinition): Resolution<TypeDefinition> => assembly.resolveType(OBJECT);
  for (const candidate of [module.resolver.classLibrary, module]) {
    const definition = candidate?.topLevelType(OBJECT);
    if (definition !== undefined && definition.baseType === undefined) yield { definition };
  }
  const reference = module.typeReferences.find((type) => type.name === 'Object' && type.fullName === OBJECT);
  if (reference !== undefined) return yield reference.resolution;
  const named = module.assemblyReferences.filter(({ name }) => CORE_NAMES.some((core) => sameName(core, name.name)));
  for (const assembly of named) yield follow(assembly.resolution, objectIn);
  if (named.length > 0) return;
  for (const name of CORE_NAMES) yield follow(module.resolver.bind(parseAssemblyName(name), module), objectIn);
}

export function findCoreLibrary(module: ModuleDefinition): Resolution<AssemblyDefinition> {
  let failed: Resolution<AssemblyDefinition> | undefined;
  for (const { definition, caveat, failure } of waysToObject(module)) {
    const assembly = definition?.module.assembly;
    if (assembly !== undefined) return { definition: assembly, caveat };
    failed ??= failure && { failure };
  }
  return failed ?? unresolved('typeNotFound', OBJECT, `no assembly defines ${OBJECT}`);
}

/** A type that the runtime itself knows, such as `System.String`, as `module` sees it. */
export function coreType(module: ModuleDefinition, qualifiedName: string): Resolution<TypeDefinition> {
  return follow(module.coreLibrary, (library) => library.resolveType(qualifiedName));
}
