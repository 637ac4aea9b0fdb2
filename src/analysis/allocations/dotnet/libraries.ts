/** Which code is the user's, which is the framework's, and which proves nothing about what will run. */
import { hasFlag } from '../../../binary/flags.ts';
import { keep } from '../../../binary/maps.ts';
import { opcodeNamed } from '../../../dotnet/cil/opcodes.ts';
import { MethodAttributes, MethodImplAttributes } from '../../../dotnet/metadata/flags.ts';
import { isFrameworkAssembly } from '../../../dotnet/types/binding.ts';
import type { MethodDefinition } from '../../../dotnet/types/method-definition.ts';
import type { ModuleDefinition } from '../../../dotnet/types/module-definition.ts';
import type { Failure } from '../../../dotnet/types/resolution.ts';
import type { Runtime } from '../../../dotnet/types/system/layout.ts';
import { type Method, typeArgumentsOf } from '../../../dotnet/types/system/members.ts';
import type { Type } from '../../../dotnet/types/system/types.ts';
import type { Noter } from '../platform.ts';
import { onlyThrows } from './only-throws.ts';

const INTRINSIC = 'System.Runtime.CompilerServices.IntrinsicAttribute';
/** Generic code that calls itself with ever larger type arguments is stopped after this many deeply nested ones. */
const MOST_DEEP_INSTANCES = 200;
const DEEP_ARGUMENTS = 4;
export const RUNAWAY = 'its generic instances keep growing';
const LDNULL = opcodeNamed('ldnull').code;
const HINTS: Readonly<Record<Runtime, string>> = {
  coreclr: 'pass --ref with the folder of a runtime, such as dotnet/shared/Microsoft.NETCore.App/10.0.0',
  mono: "pass --ref with the folder of Mono's mscorlib.dll, such as Unity's MonoBleedingEdge/lib/mono/unityjit-linux",
};

export function isMonoLibrary(module: ModuleDefinition | undefined): boolean {
  return module?.assembly?.name.name === 'mscorlib' && module.topLevelType('Mono.Runtime') !== undefined;
}

/** Native code can hand an object back only as its result or through an address. */
function canGiveObject(type: Type, isResult: boolean): boolean {
  if (type.kind === 'byref') return type.element.isReferenceType !== false;
  return isResult ? type.isReferenceType !== false : /HandleOnStack$/.test(type.fullName);
}

export class Libraries {
  readonly runtime: Runtime;
  readonly note: Noter;
  readonly inputs: readonly ModuleDefinition[];
  readonly #inputs: ReadonlySet<ModuleDefinition>;
  readonly #frameworks = new Map<ModuleDefinition, boolean>();
  readonly #doubts = new Map<ModuleDefinition, string | undefined>();
  readonly #deepInstances = new Map<MethodDefinition, number>();
  readonly #obstacles = new Map<Method, string | undefined>();

  constructor(inputs: readonly ModuleDefinition[], runtime: Runtime, note: Noter) {
    this.runtime = runtime;
    this.note = note;
    this.inputs = inputs;
    this.#inputs = new Set(inputs);
  }

  isInput(module: ModuleDefinition): boolean {
    return this.#inputs.has(module);
  }

  /** An input, and not one of the framework's. */
  isUsers(module: ModuleDefinition): boolean {
    return this.isInput(module) && !this.isFramework(module);
  }

  isFramework(module: ModuleDefinition): boolean {
    const known = this.#frameworks.get(module);
    if (known !== undefined) return known;
    const name = module.assembly?.name;
    return keep(this.#frameworks, module, name?.publicKeyToken !== undefined && isFrameworkAssembly(name));
  }

  /** The framework ships as optimised native code, except for its instances over other assemblies' structs. */
  isPrecompiled({ owner, methodArguments, scope }: Method): boolean {
    // Measured: to interpolate even an `int` into a builder or a span runs code that is compiled on the spot.
    const isHandler = /\+\w+InterpolatedStringHandler$/.test(owner.fullName);
    if (isHandler && methodArguments.some(({ isValueType }) => isValueType)) return false;
    const isShipped = (type: Type): boolean =>
      type.kind !== 'defined' ||
      !type.isValueType ||
      (this.isFramework(type.definition.module) && type.typeArguments.every(isShipped));
    return (
      this.isFramework(scope.module) && typeArgumentsOf(owner).every(isShipped) && methodArguments.every(isShipped)
    );
  }

  whyMissing(failure: Failure | undefined): string {
    if (failure === undefined) return 'its implementation is not found';
    const isFramework = /^(System|mscorlib|netstandard)\b/.test(failure.subject);
    return `${failure.message}: ${isFramework ? HINTS[this.runtime] : 'pass --ref with the folder that has it'}`;
  }

  /** Why a module's code is not what will run, if it is not. */
  doubtAbout(module: ModuleDefinition): string | undefined {
    if (!this.#doubts.has(module)) this.#doubts.set(module, this.#findDoubt(module));
    return this.#doubts.get(module);
  }

  /** Why a method's IL cannot be followed, or `harmless` if it has none to follow and cannot allocate. */
  obstacle(method: Method): string | undefined {
    if (!this.#obstacles.has(method)) this.#obstacles.set(method, this.#findObstacle(method));
    return this.#obstacles.get(method);
  }

  #findObstacle(method: Method): string | undefined {
    const { definition } = method;
    if (definition === undefined) return this.whyMissing(method.failure);
    const { module, body } = definition;
    const doubt = this.doubtAbout(module);
    if (doubt !== undefined) return doubt;
    if (this.#isRunaway(method, definition)) return RUNAWAY;
    if (body === undefined) return definition.isAbstract ? 'it is abstract' : this.#nativeObstacle(method, definition);
    const isStub = body.codeSize === 2 && body.bytes[body.codeOffset] === LDNULL && onlyThrows(definition);
    if (isStub) return `${module.path} has only a stub of it: pass --ref with the real assembly`;
    // The compiler puts an instruction or two in the place of these.
    const isReplaced = this.isFramework(module) && definition.hasAttribute(INTRINSIC) && onlyThrows(definition);
    return isReplaced ? 'harmless' : undefined;
  }

  #isRunaway({ owner, methodArguments }: Method, definition: MethodDefinition): boolean {
    if ([...typeArgumentsOf(owner), ...methodArguments].every(({ depth }) => depth < DEEP_ARGUMENTS)) return false;
    const count = (this.#deepInstances.get(definition) ?? 0) + 1;
    this.#deepInstances.set(definition, count);
    return count > MOST_DEEP_INSTANCES;
  }

  #nativeObstacle({ signature: { returnType, parameters } }: Method, definition: MethodDefinition): string {
    const isImported = hasFlag(definition.flags, MethodAttributes.PInvokeImpl);
    if (!isImported && !hasFlag(definition.implFlags, MethodImplAttributes.InternalCall))
      return 'the runtime supplies its code';
    const isRuntime = this.isFramework(definition.module) && !isImported;
    // Marshalling an object may allocate, and an engine may fill a list that it is given.
    const takesObject =
      !isRuntime &&
      parameters.some((type) => type.isReferenceType && type.kind !== 'array' && type.primitive !== 'string');
    const givesObject = canGiveObject(returnType, true) || parameters.some((type) => canGiveObject(type, false));
    return takesObject || givesObject ? 'it is native code that may make objects' : 'harmless';
  }

  #findDoubt(module: ModuleDefinition): string | undefined {
    const { assembly, path } = module;
    const hint = this.isFramework(module) ? HINTS[this.runtime] : 'pass --ref with the real assembly';
    if (assembly?.hasAttribute('System.Runtime.CompilerServices.ReferenceAssemblyAttribute')) {
      return `${path} is a reference assembly, which has no code: ${hint}`;
    }
    if (assembly?.name.name === 'System.Private.CoreLib' && assembly.name.publicKeyToken === undefined) {
      return `${path} is the engine's own class library, not a runtime's: ${HINTS[this.runtime]}`;
    }
    if (!this.isFramework(module) || this.isInput(module)) return undefined;
    const core = module.coreLibrary.definition?.module;
    if (this.runtime === 'mono' && core?.assembly?.name.name === 'System.Private.CoreLib')
      return `${path} is not Mono's: ${hint}`;
    if (core !== undefined)
      this.note(`Framework calls were followed into ${core.path.replace(/[^/\\]*$/, '') || core.path}`);
    return undefined;
  }
}
