/* Getters, plain constructors and arithmetic have nothing to find, whatever their arguments. A call of one needs no node. */
import type { MethodDefinition } from '../../../jvm/types/class-definition.ts';
import { OBJECT } from '../../../jvm/types/class-names.ts';
import { Unresolved } from '../../../jvm/types/unresolved.ts';
import type { Dispatcher } from './dispatch.ts';
import { allocatesByItself } from './instruction-effects.ts';

export class InertMethods {
  readonly #dispatcher: Dispatcher;
  readonly #known = new Map<MethodDefinition, boolean>();

  constructor(dispatcher: Dispatcher) {
    this.#dispatcher = dispatcher;
  }

  has(method: MethodDefinition): boolean {
    const chain: MethodDefinition[] = [];
    let next: MethodDefinition | boolean = method;
    while (typeof next !== 'boolean') {
      const known = this.#known.get(next);
      if (known !== undefined) next = known;
      else {
        const link: MethodDefinition = next;
        // A cycle ends here.
        this.#known.set(link, false);
        chain.push(link);
        next = link.owner.read(() => this.#verdictOrCallee(link));
      }
    }
    for (const link of chain) this.#known.set(link, next);
    return next;
  }

  /** If all hangs on the one constructor that it calls, that constructor. */
  #verdictOrCallee({ owner, member: { code, pool } }: MethodDefinition): MethodDefinition | boolean {
    if (code === undefined || code.exceptionTable.length > 0) return false;
    let answer: MethodDefinition | boolean = true;
    for (const cursor = code.cursor(); cursor.next(); ) {
      if (allocatesByItself(cursor.opcode)) return false;
      if (cursor.info.flow !== 'call') continue;
      const reference = pool.member(cursor.poolIndex);
      if (reference.name !== '<init>' || answer !== true) return false;
      const callee = reference.owner === OBJECT || this.#dispatcher.resolve(owner, reference);
      if (callee instanceof Unresolved) return false;
      answer = callee;
    }
    return answer;
  }
}
