/** The handlers that the inputs add to an event of theirs. */
import { cached } from '../../../binary/maps.ts';
import type { MethodDefinition } from '../../../dotnet/types/method-definition.ts';
import type { Field } from '../../../dotnet/types/system/members.ts';
import { calleeName } from './field-stores.ts';
import type { Program } from './program.ts';
import { having, join, UNKNOWN, type Value, withoutOrigin } from './value.ts';

const ASSUMPTION =
  'An event of the inputs runs the handlers that the inputs add to it: one from elsewhere may allocate.';
const MOST_SUBSCRIBERS = 16;

export class Subscribers {
  readonly #program: Program;
  /** By the name of an `add` accessor: the methods that name one so called. */
  #callers: Map<string, Set<MethodDefinition>> | undefined;

  constructor(program: Program) {
    this.#program = program;
  }

  /** What the field holds, or `undefined` unless it is one that the compiler made for an event of the inputs. */
  of(field: Field): Value | undefined {
    const { definition, name } = field;
    const { libraries, fields } = this.#program;
    if (definition?.access !== 'private' || !libraries.isInput(definition.module)) return undefined;
    const [adder] = definition.declaringType.methodsNamed(`add_${name}`);
    if (adder === undefined || libraries.isFramework(definition.module)) return undefined;
    const isPlain = fields.stores
      .of(definition, false)
      .every(({ method, from }) => method === adder || method.name === `remove_${name}` || from === 'ldnull');
    const callers = [...(this.#callersOf(adder.name) ?? [])];
    if (!isPlain || callers.length > MOST_SUBSCRIBERS) return UNKNOWN;
    const handlers = callers.flatMap((caller) => this.#addedBy(caller, adder, field));
    // With no handler in sight, the event is there for other code.
    if (handlers.length === 0) return UNKNOWN;
    const held = withoutOrigin(handlers.reduce(join));
    if (held.targets === undefined) return UNKNOWN;
    libraries.note(ASSUMPTION);
    return having(held, { isNonNull: false });
  }

  #addedBy(caller: MethodDefinition, adder: MethodDefinition, { owner }: Field): Value[] {
    const program = this.#program;
    const evaluation = program.evaluateAfresh(program.use(program.system.method(caller)));
    const handlers: Value[] = [];
    for (const one of evaluation?.live ?? []) {
      for (const step of one?.block.steps ?? []) {
        if (step.subject?.kind !== 'method' || step.subject.name !== adder.name) continue;
        if (step.signature === undefined) handlers.push(UNKNOWN);
        for (const { effect } of one?.acts.filter((act) => act.step === step) ?? []) {
          if (effect.is !== 'invocation') continue;
          const { method, args, overrides } = effect.use;
          const isSame = method.definition === adder && (method.owner === owner || method.owner.isOpen || owner.isOpen);
          if (overrides !== undefined || isSame) handlers.push(args.at(-1) ?? UNKNOWN);
        }
      }
    }
    return handlers;
  }

  #callersOf(name: string): ReadonlySet<MethodDefinition> | undefined {
    if (this.#callers === undefined) {
      const callers = new Map<string, Set<MethodDefinition>>();
      for (const module of this.#program.libraries.inputs) {
        module.read(() => {
          for (const method of module.types.flatMap(({ methods }) => methods)) {
            for (const cursor = method.body?.cursor(); cursor?.next(); ) {
              const callee = cursor.opcode.operand === 'method' ? calleeName(module, cursor.token) : '';
              if (callee.startsWith('add_')) cached(callers, callee, () => new Set()).add(method);
            }
          }
        });
      }
      this.#callers = callers;
    }
    return this.#callers.get(name);
  }
}
