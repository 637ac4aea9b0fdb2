/**
 * Which code needs the resumable form of `fibers.ts`. Leaving a method out is safe: a thread that waits beneath
 * it only cannot be set aside.
 */
import { unlessDamaged } from '../../binary/errors.ts';
import type { Token } from '../../dotnet/metadata/token.ts';
import { isFrameworkAssembly } from '../../dotnet/types/binding.ts';
import type { MethodDefinition } from '../../dotnet/types/method-definition.ts';
import type { ModuleDefinition } from '../../dotnet/types/module-definition.ts';

const BLOCKING_TYPE = /^(?:WaitHandle|ManualResetEventSlim|CountdownEvent|Barrier|SpinWait|BlockingCollection`1)$/;
const BLOCKING_METHODS = new Map([
  ['Thread', ['Sleep', 'Yield', 'SpinWait']],
  ['Monitor', ['Wait']],
  ['SemaphoreSlim', ['Wait']],
]);
/** The rest of the framework waits only by way of a callback. */
const FOLLOWED = /^System\.(?:Threading|Collections\.Concurrent|Runtime\.CompilerServices|Lazy)|::ForEach$/;
const FIBERS = 'System.Threading.Fibers';

/** Generators are slow, so a program whose threads only wait for each other's ends does without. */
export function takesTurns(program: ModuleDefinition): boolean {
  const types = program.typeReferences;
  if (types.some(({ name }) => BLOCKING_TYPE.test(name))) return true;
  return (
    types.some(({ name }) => BLOCKING_METHODS.has(name)) &&
    program.memberReferences.some(
      ({ name, declaringType: type }) =>
        type?.kind === 'typeReference' && BLOCKING_METHODS.get(type.name)?.includes(name),
    )
  );
}

function isFollowed({ module: { assembly }, declaringType, name }: MethodDefinition): boolean {
  const isInFramework = assembly !== undefined && isFrameworkAssembly(assembly.name);
  return !isInFramework || FOLLOWED.test(`${declaringType.fullName}::${name}`);
}

function calleeAt(module: ModuleDefinition, token: Token): MethodDefinition | undefined {
  const entity = module.lookup(token);
  const isReference = entity?.kind === 'memberReference' || entity?.kind === 'methodSpecification';
  const callee = isReference ? entity.resolution.definition : entity;
  return callee?.kind === 'method' ? callee : undefined;
}

/** It could be any method that waits. */
function isOpen(callee: MethodDefinition): boolean {
  if (callee.declaringType.typeKind === 'delegate') return callee.name === 'Invoke';
  return callee.isVirtual && !callee.isFinal && (callee.name === 'MoveNext' || isFollowed(callee));
}

/** `undefined` if the method may wait whatever those do. */
function calleesOf({ body, module, declaringType }: MethodDefinition): MethodDefinition[] | undefined {
  if (declaringType.fullName === FIBERS) return undefined;
  const callees: MethodDefinition[] = [];
  for (const { opcode, operand } of body?.instructions() ?? []) {
    const { mnemonic } = opcode;
    if (mnemonic === 'volatile.') return undefined;
    if (mnemonic !== 'call' && mnemonic !== 'callvirt' && mnemonic !== 'newobj') continue;
    const callee = calleeAt(module, operand as Token);
    if (callee === undefined) continue;
    if (mnemonic === 'callvirt' && isOpen(callee)) return undefined;
    if (isFollowed(callee)) callees.push(callee);
  }
  return callees;
}

export class WaitingMethods {
  readonly #known = new Map<MethodDefinition, boolean>();

  has(method: MethodDefinition | undefined): boolean {
    if (method === undefined) return false;
    return this.#known.get(method) ?? (isFollowed(method) && unlessDamaged(() => this.#search(method)) === true);
  }

  #search(root: MethodDefinition): boolean {
    const callers = new Map<MethodDefinition, MethodDefinition | undefined>([[root, undefined]]);
    for (const method of callers.keys()) {
      const isKnown = this.#known.get(method);
      if (isKnown === false) continue;
      const callees = isKnown ? undefined : calleesOf(method);
      if (callees === undefined) {
        for (let each: MethodDefinition | undefined = method; each !== undefined; each = callers.get(each))
          this.#known.set(each, true);
        return true;
      }
      for (const callee of callees) if (!callers.has(callee)) callers.set(callee, method);
    }
    for (const method of callers.keys()) this.#known.set(method, false);
    return false;
  }
}
