/* The methods of the inputs that a library can call, given the lambdas and objects that a call hands to it. */
import { unlessDamaged } from '../../../binary/errors.ts';
import { cached } from '../../../binary/maps.ts';
import { Access } from '../../../jvm/classfile/access-flags.ts';
import type { MemberReference } from '../../../jvm/classfile/constant-pool.ts';
import type { ClassDefinition } from '../../../jvm/types/class-definition.ts';
import { OBJECT } from '../../../jvm/types/class-names.ts';
import { isSubtype } from '../../../jvm/types/subtyping.ts';
import { Unresolved } from '../../../jvm/types/unresolved.ts';
import { callShape } from '../../source/jvm/descriptors.ts';
import { placesIn } from '../../source/jvm/source-places.ts';
import type { Place } from '../../source/place.ts';
import { type Handed as HandedNode, withoutRepeats } from '../handed.ts';
import type { Callback } from '../platform.ts';
import type { Node, Program } from './program.ts';
import type { Invocation } from './value-machine.ts';
import { declared, onlyShape, pointingAt, type Shape, type Value } from './values.ts';

/** How far objects are looked into: for what they hold, and for what their methods return. */
const DEEPEST = 4;
const NOT_OVERRIDDEN = Access.static | Access.private | Access.final;

type Handed = HandedNode<Node>;

export class Callbacks {
  readonly #program: Program;
  readonly #byObject = new Map<string, Handed[]>();
  readonly #slots = new Map<string, readonly MemberReference[]>();

  constructor(program: Program) {
    this.#program = program;
  }

  at(node: Node, offsets: ReadonlySet<number>): Callback<Node>[] {
    const flow = this.#program.flow(node);
    if (flow === undefined) return [];
    const placeAt = placesIn(node.method);
    return [...offsets].flatMap((offset) => {
      const step = flow.steps.get(offset);
      if (step?.kind !== 'call') return [];
      const origin = step.operands.at(-1)?.origin;
      const isVarargs = origin?.kind === 'new' && flow.steps.get(origin.offset)?.kind === 'array';
      const elements = isVarargs ? flow.elementsBetween(origin.offset, offset) : [];
      const handed = unlessDamaged(() => this.#ofCall(step.invocation, elements)) ?? [];
      const place = (): Place => placeAt(offset);
      return handed.map(({ target, isMeant }) => ({
        target,
        offset,
        isMeant,
        when: 'sometimes' as const,
        inLoop: false,
        place,
      }));
    });
  }

  /** `elements` are in an array that is its last argument. */
  #ofCall({ caller, reference, args }: Invocation, elements: readonly Value[]): Handed[] {
    const callee = this.#program.dispatcher.resolve(caller, reference);
    if (this.#isInput(callee instanceof Unresolved ? reference.owner : callee.owner.name)) return [];
    const { parameters } = callShape(reference.descriptor);
    const first = args.length - parameters.length;
    return [...args, ...elements].flatMap((value, at) => {
      const parameter = at < first ? undefined : parameters[at - first];
      return this.#ofValue(caller, value, parameter && onlyShape(declared(parameter))?.name, DEEPEST);
    });
  }

  /** `parameter` is the type that the library takes it as. */
  #ofValue(caller: ClassDefinition, value: Value, parameter: string | undefined, depth: number): Handed[] {
    if (depth === 0 || value.kind !== 'reference') return [];
    return value.shapes.flatMap((shape) => {
      const { name, lambda, fields, element } = shape;
      if (lambda !== undefined) {
        const reference = { kind: 'InterfaceMethodref', owner: name, name: lambda.name } as const;
        return this.#calling(caller, shape, { ...reference, descriptor: lambda.entries[0] }, true, depth);
      }
      if (this.#isInput(name)) {
        // For any object of its class, or a large family would be gone through again for each call.
        const { isExact } = shape;
        const find = (): Handed[] => withoutRepeats(this.#ofObject(caller, { name, isExact }, parameter, depth));
        return cached(this.#byObject, `${name} ${isExact} ${parameter} ${depth}`, find);
      }
      const inside = [...(fields?.values() ?? [])];
      if (element !== undefined) inside.push(declared(`L${element};`));
      if (name[0] === '[') inside.push(declared(name.slice(1)));
      return inside.flatMap((part) => this.#ofValue(caller, part, undefined, depth - 1));
    });
  }

  #ofObject(caller: ClassDefinition, shape: Shape, parameter: string | undefined, depth: number): Handed[] {
    const { library, inputs } = this.#program.scope;
    const names = shape.isExact ? [shape.name] : [...(inputs?.subtypes(shape.name) ?? [])];
    return names.flatMap((name) =>
      this.#slotsOf(name).flatMap((slot) => {
        const isMeant = slot.owner !== OBJECT && isSubtype(library, parameter ?? OBJECT, slot.owner) === true;
        return this.#calling(caller, { ...shape, name, isExact: true }, slot, isMeant, depth);
      }),
    );
  }

  #calling(caller: ClassDefinition, on: Shape, reference: MemberReference, isMeant: boolean, depth: number): Handed[] {
    const program = this.#program;
    const { parameters, result } = callShape(reference.descriptor);
    const args = [pointingAt(on), ...parameters.map(declared)];
    const invocation = { caller, kind: 'virtual', reference, args } as const;
    const own = program.dispatcher
      .targets(invocation)
      .flatMap(({ runs }) =>
        runs && this.#isInput(runs.method.owner.name) ? program.node(runs.method, runs.args) : [],
      );
    if (own.length === 0) return [];
    // Such as the iterator of a collection, or the key that a function gives.
    const further =
      result[0] === 'L'
        ? this.#ofValue(caller, program.returned(invocation), result.slice(1, -1), Math.min(depth - 1, 2))
        : [];
    return [
      ...own.map((target) => ({ target, isMeant })),
      ...further.map((one) => ({ ...one, isMeant: one.isMeant && isMeant })),
    ];
  }

  /** The methods that libraries declare for a class of the inputs, and that it or another such class overrides. */
  #slotsOf(name: string): readonly MemberReference[] {
    return cached(this.#slots, name, () => {
      const { library } = this.#program.scope;
      const type = library.find(name);
      if (type === undefined || type.classFile.accessFlags & (Access.abstract | Access.interface)) return [];
      const ancestry = library.ancestry(type).flatMap((one) => (one instanceof Unresolved ? [] : one));
      const own = ancestry.filter((one) => this.#isInput(one.name));
      return ancestry.flatMap((one) =>
        (own.includes(one) ? [] : one.classFile.methods).flatMap(({ name, descriptor, accessFlags }) => {
          const isCallable = !(accessFlags & NOT_OVERRIDDEN) && name !== '<init>' && name !== 'finalize';
          if (!isCallable || !own.some((heir) => heir.declaredMethod(name, descriptor))) return [];
          return {
            kind: one.isInterface ? 'InterfaceMethodref' : 'Methodref',
            owner: one.name,
            name,
            descriptor,
          } as const;
        }),
      );
    });
  }

  #isInput(name: string): boolean {
    return this.#program.scope.inputs?.has(name) ?? false;
  }
}
