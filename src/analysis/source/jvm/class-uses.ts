import { oncePer } from '../../../binary/maps.ts';
import type { ClassDefinition, MethodDefinition } from '../../../jvm/types/class-definition.ts';
import { type DynamicCall, dynamicCall } from './dynamic-calls.ts';

export interface MadeLambda {
  readonly maker: MethodDefinition;
  readonly call: Extract<DynamicCall, { kind: 'lambda' }>;
}

/** What the code of one class writes and makes. */
interface ClassUses {
  /** By the bare name of a field, of any class: the methods that assign it. */
  readonly writers: ReadonlyMap<string, ReadonlySet<MethodDefinition>>;
  readonly lambdas: readonly MadeLambda[];
}

/** In file order. Of two with one name and descriptor, which no JVM loads, it gives the first twice. */
export function methodsOf(type: ClassDefinition): MethodDefinition[] {
  return type.read(({ methods }) =>
    methods.map(({ name, descriptor }) => type.declaredMethod(name, descriptor) as MethodDefinition),
  );
}

function scan(type: ClassDefinition): ClassUses {
  const writers = new Map<string, Set<MethodDefinition>>();
  const lambdas: MadeLambda[] = [];
  for (const method of methodsOf(type)) {
    for (const cursor = method.member.code?.cursor(); cursor?.next(); ) {
      const { mnemonic } = cursor.info;
      if (mnemonic === 'putfield' || mnemonic === 'putstatic') {
        const { name } = type.classFile.pool.member(cursor.poolIndex);
        writers.set(name, (writers.get(name) ?? new Set<MethodDefinition>()).add(method));
      } else if (mnemonic === 'invokedynamic') {
        const call = dynamicCall(type, cursor.poolIndex);
        if (call.kind === 'lambda') lambdas.push({ maker: method, call });
      }
    }
  }
  return { writers, lambdas };
}

export const usesOf = oncePer((type: ClassDefinition): ClassUses => type.read(() => scan(type)));

/** The classes that share private access with `type`, itself included. */
export function nestOf(
  type: ClassDefinition,
  find: (name: string) => ClassDefinition | undefined,
): (ClassDefinition | undefined)[] {
  const hostName = type.read((file) => {
    const index = file.attribute('NestHost')?.host_class_index;
    return index && file.pool.className(index);
  });
  const host = hostName ? find(hostName) : type;
  return [...new Set([type, host, ...Array.from(host?.classesIn('NestMembers') ?? [], find)])];
}
