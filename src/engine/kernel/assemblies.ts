/** Assemblies, their resources, and types by name. */
import { parseTypeName, type TypeName } from '../../dotnet/signatures/type-name.ts';
import type { AssemblyDefinition } from '../../dotnet/types/assembly-definition.ts';
import { parseAssemblyName } from '../../dotnet/types/binding.ts';
import type { ModuleDefinition } from '../../dotnet/types/module-definition.ts';
import type { Type } from '../../dotnet/types/system/types.ts';
import { resolveTypeName } from '../../dotnet/types/type-reference.ts';
import type { Kernel, KernelBodies } from '../runtime/kernel.ts';
import type { RuntimeType } from '../runtime/runtime-type.ts';
import type { GuestArray, GuestObject, GuestString } from '../runtime/values.ts';
import { arrayOf, on, rowOf, typeArrayOf, typeObjectOf } from './mirrors.ts';
import { assemblyOf, fullNameOfAssembly } from './types.ts';

function withSuffix(type: Type, suffix: string): Type {
  const { system } = type;
  if (suffix === '*') return system.pointer(type);
  if (suffix === '&') return system.byref(type);
  return system.array(type, /[*,]/.test(suffix) ? suffix.split(',').length : undefined);
}

function typeNamed(kernel: Kernel, module: ModuleDefinition, name: TypeName): Type | undefined {
  const { definition } = resolveTypeName(module, name);
  const given = name.arguments.map((argument) => typeNamed(kernel, module, argument));
  if (definition === undefined || !given.every((type) => type !== undefined)) return undefined;
  if (given.length > 0 && given.length !== definition.genericParameters.length) return undefined;
  return name.suffixes.reduce(withSuffix, kernel.types.defined(definition, given.length > 0 ? given : undefined));
}

/** A name as reflection spells it. One that names no assembly is `module`'s or the class library's. */
export function findType(kernel: Kernel, module: ModuleDefinition, text: string): Type | undefined {
  const name = parseTypeName(text);
  return name && typeNamed(kernel, module, name);
}

export function assemblyBodies(kernel: Kernel): KernelBodies {
  const { program, types } = kernel;
  const strings = (texts: readonly string[]): GuestArray =>
    arrayOf(
      kernel,
      kernel.typeOf(types.string),
      texts.map((text) => kernel.intern(text)),
    );

  return {
    Of: on<RuntimeType>((type) => rowOf(kernel, assemblyOf(type.require().closed))),
    Entry: () => () => rowOf(kernel, program.assembly),
    EntryPoint: on<AssemblyDefinition>(({ module: { entryPoint } }) =>
      entryPoint === undefined ? null : kernel.handleOf(kernel.methodOf(types.method(entryPoint))),
    ),
    Load: () => (name: GuestString) =>
      rowOf(kernel, program.resolver.bind(parseAssemblyName(name.text), program).definition),
    FullName: on<AssemblyDefinition>((assembly) => kernel.intern(fullNameOfAssembly(assembly))),
    References: on<AssemblyDefinition>(({ module }) =>
      strings(module.assemblyReferences.map(({ fullName }) => fullName)),
    ),
    MetadataVersion: on<AssemblyDefinition>(({ module }) => kernel.intern(module.metadata.root.version)),
    MainModule: on<AssemblyDefinition>(({ module }) => rowOf(kernel, module)),
    Types: on<AssemblyDefinition>(({ modules }) => {
      const definitions = modules.flatMap((module) => module.types.filter((type) => type !== module.globalType));
      return typeArrayOf(
        kernel,
        definitions.map((definition) => types.defined(definition)),
      );
    }),
    Find: () => (row: GuestObject, name: GuestString, anywhere: number) => {
      const assembly: AssemblyDefinition = row.represents;
      return typeObjectOf(
        kernel,
        findType(kernel, assembly.module, anywhere ? name.text : `${name.text}, ${assembly.fullName}`),
      );
    },
    ResourceNames: on<AssemblyDefinition>(({ resources }) => strings(resources.map(({ name }) => name))),
    Resource: () => (row: GuestObject, name: GuestString) => {
      const bytes = (row.represents as AssemblyDefinition).findResource(name.text)?.bytes;
      if (bytes === undefined) return null;
      const array = kernel.scratchArray(kernel.coreType('System.Byte'), bytes.length);
      (array.data as Uint8Array).set(bytes);
      return array;
    },
  };
}
