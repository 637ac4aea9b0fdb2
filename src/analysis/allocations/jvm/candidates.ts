/* For the gate: the classes and lambdas of the inputs that an object may be, when only a library's type is known. */
import { unlessDamaged } from '../../../binary/errors.ts';
import { cached, oncePer } from '../../../binary/maps.ts';
import { Access } from '../../../jvm/classfile/access-flags.ts';
import type { MethodDefinition } from '../../../jvm/types/class-definition.ts';
import { OBJECT } from '../../../jvm/types/class-names.ts';
import type { ClassPath } from '../../../jvm/types/class-path.ts';
import { isSubtype } from '../../../jvm/types/subtyping.ts';
import type { MadeLambda } from '../../source/jvm/class-uses.ts';
import { callShape } from '../../source/jvm/descriptors.ts';
import { type DynamicCall, dynamicCall } from '../../source/jvm/dynamic-calls.ts';
import type { InputClasses } from './input-classes.ts';
import { isInstantiable, shapesOfLambda } from './receivers.ts';
import type { Shape } from './values.ts';

/** For each lambda that goes straight into a parameter of its own interface: the class of the method that takes it. */
const takersIn = oncePer(({ owner, member }: MethodDefinition): Map<DynamicCall, string | undefined> => {
  const takers = new Map<DynamicCall, string | undefined>();
  let made: DynamicCall | undefined;
  for (const cursor = member.code?.cursor(); cursor?.next(); ) {
    const isDynamic = cursor.info.mnemonic === 'invokedynamic';
    if (made !== undefined) {
      const callee =
        cursor.info.flow === 'call' && !isDynamic ? owner.classFile.pool.member(cursor.poolIndex) : undefined;
      const isTaken = callee !== undefined && callShape(callee.descriptor).parameters.at(-1) === made.result;
      // Two uses of one method reference share an entry of the pool.
      takers.set(made, isTaken && (takers.get(made) ?? !takers.has(made)) ? callee.owner : undefined);
    }
    made = isDynamic ? dynamicCall(owner, cursor.poolIndex) : undefined;
  }
  return takers;
});

export class Candidates {
  readonly #library: ClassPath;
  readonly #inputs: InputClasses;
  readonly #classes = new Map<string, readonly Shape[]>();
  readonly #lambdas = new Map<string, readonly MadeLambda[]>();

  constructor(library: ClassPath, inputs: InputClasses) {
    this.#library = library;
    this.#inputs = inputs;
  }

  /** As a library may have them. */
  all(name: string): Shape[] {
    return [...this.#classesUnder(name), ...this.#lambdasUnder(name).flatMap(shapesOfLambda)];
  }

  /** Without the lambdas that the inputs only hand to a library, which does not give them back. */
  inCirculation(name: string): Shape[] {
    const circulates = ({ maker, call }: MadeLambda): boolean => {
      const taker = unlessDamaged(() => takersIn(maker))?.get(call);
      return taker === undefined || this.#inputs.has(taker);
    };
    return [...this.#classesUnder(name), ...this.#lambdasUnder(name).filter(circulates).flatMap(shapesOfLambda)];
  }

  exist(name: string): boolean {
    return this.#classesUnder(name).length + this.#lambdasUnder(name).length > 0;
  }

  #classesUnder(supertype: string): readonly Shape[] {
    return cached(this.#classes, supertype, () => {
      if ((this.#library.find(supertype)?.classFile.accessFlags ?? 0) & Access.final) return [];
      return [...this.#inputs.subtypes(supertype)].flatMap((name) => {
        const type = this.#inputs.has(name) ? this.#library.find(name) : undefined;
        return type !== undefined && isInstantiable(type) ? { name, isExact: true } : [];
      });
    });
  }

  /** A lambda overrides no method of `Object`. */
  #lambdasUnder(supertype: string): readonly MadeLambda[] {
    return cached(this.#lambdas, supertype, () => {
      const interfaces = supertype === OBJECT ? [] : [...this.#inputs.lambdaInterfaces];
      const fitting = interfaces.filter((name) => isSubtype(this.#library, name, supertype) === true);
      return fitting.flatMap((name) => this.#inputs.lambdas(name));
    });
  }
}
