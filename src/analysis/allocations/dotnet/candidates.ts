/** For the gate: the user's methods that a value may have behind it, when only its type is known. */
import { cached, groupBy } from '../../../binary/maps.ts';
import type { Token } from '../../../dotnet/metadata/token.ts';
import type { MethodDefinition } from '../../../dotnet/types/method-definition.ts';
import { canCast } from '../../../dotnet/types/system/casting.ts';
import type { Method } from '../../../dotnet/types/system/members.ts';
import type { Type } from '../../../dotnet/types/system/types.ts';
import { isDelegateCache } from '../../source/dotnet/compiler-names.ts';
import type { Program } from './program.ts';
import type { DelegateTarget } from './value.ts';

/** What a library asks of any object: `object`'s own methods, and those of formatting and ordering. */
const ASKED_OF_OBJECTS = ['ToString', 'Equals', 'GetHashCode', 'TryFormat', 'CompareTo'];

interface Made extends DelegateTarget {
  readonly type: Type;
}

/** Type arguments count only where both have them all. */
export function mayBe(type: Type, wanted: Type): boolean {
  if (type.isOpen || wanted.isOpen || wanted.kind === 'unresolved')
    return type.fullName === wanted.fullName || canCast(type, wanted) === true;
  return canCast(type, wanted) === true;
}

export class Candidates {
  readonly #program: Program;
  readonly #byType = new Map<Type, readonly DelegateTarget[]>();
  #delegates: Map<Type, Made[]> | undefined;

  constructor(program: Program) {
    this.#program = program;
  }

  /** The overrides in the user's code of one of `object`'s methods, or of all that a library asks of an object. */
  ofObjects(name?: string): Method[] {
    const { mentions, libraries, system } = this.#program;
    return (name === undefined ? ASKED_OF_OBJECTS : [name])
      .flatMap((one) => mentions.virtualsNamed(one))
      .flatMap((method) => (libraries.isUsers(method.module) ? system.method(method) : []));
  }

  /** Those of each delegate of this type that the user's code makes, other than to hand it straight to a library. */
  ofDelegates(type: Type): readonly DelegateTarget[] {
    const { libraries } = this.#program;
    this.#delegates ??= groupBy(
      libraries.inputs
        .filter((module) => libraries.isUsers(module))
        .flatMap(({ types }) => types.flatMap(({ methods }) => methods))
        .flatMap((method) => this.#program.aside(() => this.#madeIn(method)) ?? []),
      (made) => made.type,
    );
    const delegates = this.#delegates;
    return cached(this.#byType, type, () => [...delegates].flatMap(([one, made]) => (mayBe(one, type) ? made : [])));
  }

  #madeIn(maker: MethodDefinition): Made[] {
    const at = (token: Token): Method => this.#program.system.method(maker).scope.method(token);
    const made: Made[] = [];
    let pointer: DelegateTarget | undefined;
    let isOnTop = false;
    for (const cursor = maker.body?.cursor(); cursor?.next(); ) {
      const { mnemonic } = cursor.opcode;
      if (isOnTop && mnemonic.startsWith('call') && mnemonic !== 'calli' && this.#takesForGood(at(cursor.token)))
        made.pop();
      // The compiler's cache of a lambda comes between the delegate and its use.
      isOnTop &&= mnemonic === 'dup' || (mnemonic === 'stsfld' && this.#isCache(maker, cursor.token));
      if (pointer !== undefined && mnemonic === 'newobj') {
        made.push({ ...pointer, type: at(cursor.token).owner });
        isOnTop = true;
      }
      const isPointer = mnemonic === 'ldftn' || mnemonic === 'ldvirtftn';
      pointer = isPointer ? { method: at(cursor.token), isVirtual: mnemonic === 'ldvirtftn' } : undefined;
    }
    return made;
  }

  #isCache(maker: MethodDefinition, field: Token): boolean {
    return isDelegateCache(this.#program.system.method(maker).scope.field(field).name);
  }

  /** A collection, which takes it as a `T` or an `object`, gives it back, and so does `Delegate.Combine`. */
  #takesForGood({ owner, definition, declaredSignature, signature }: Method): boolean {
    const isLibrary = definition === undefined || !this.#program.libraries.isUsers(definition.module);
    const declared = declaredSignature.parameters.at(-1)?.kind;
    const last = signature.parameters.at(-1);
    const isAny = declared === 'typeParameter' || declared === 'methodParameter' || last?.primitive === 'object';
    return isLibrary && last !== undefined && !isAny && owner.fullName !== 'System.Delegate';
  }
}
