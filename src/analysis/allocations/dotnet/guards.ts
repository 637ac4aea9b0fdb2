/**
 * Finds, from the shape of the code, the branches that are taken only once or only on growth.
 *
 * - A cache: a field is found empty, every way on fills it, and nothing else empties it.
 * - A buffer: its length is found too small, and every way on replaces it.
 * - A pool: it is found empty, and one side makes what the other side takes out.
 */
import type { Step } from '../../../dotnet/flow/steps.ts';
import type { FieldDefinition } from '../../../dotnet/types/members.ts';
import type { MethodDefinition } from '../../../dotnet/types/method-definition.ts';
import { type Field, type Method, typeArgumentsOf } from '../../../dotnet/types/system/members.ts';
import type { Type } from '../../../dotnet/types/system/types.ts';
import { isDelegateCache } from '../../source/dotnet/compiler-names.ts';
import { MIRRORED } from '../comparison.ts';
import type { Successors } from '../paths.ts';
import type { Evaluation, LiveBlock } from './evaluation.ts';
import { NEW_OBJECTS, type Store } from './field-stores.ts';
import { storesNullAtTimes } from './null-results.ts';
import { growsAgain } from './regrowth.ts';
import { negated, type Test, type Value } from './value.ts';

/** The code that fills a cache or grows a buffer is short. */
const MOST_BLOCKS = 48;
const TAKES = /^(Try)?(Pop|Dequeue|Take)$|^Remove(At|First|Last)$/;
/** In the framework, `false` from these means that the destination is too short. */
const NEEDS_ROOM = /^Try(Format|CopyTo)/;
const NEVER_EMPTY: readonly Store['from'][] = [...NEW_OBJECTS, 'ldc.i4.1'];

const NO_WRITERS: readonly MethodDefinition[] = [];

export type Fork = Pick<LiveBlock, 'test' | 'next'>;

export interface Guard {
  /** The block that the rare side starts with. */
  readonly to: number;
  readonly when: 'growth' | 'once';
}

interface Writes {
  readonly offsets: Set<number>;
  readonly callees: Set<MethodDefinition>;
}

function calleeOf(step: Step | undefined): Method | undefined {
  return step?.signature === undefined ? undefined : (step.subject as Method | undefined);
}

class Branch {
  readonly #evaluation: Evaluation;
  readonly #successors: Successors;
  readonly #to: number;
  readonly #other: number;

  constructor(evaluation: Evaluation, successors: Successors, to: number, other: number) {
    this.#evaluation = evaluation;
    this.#successors = successors;
    this.#to = to;
    this.#other = other;
  }

  /** `test` holds on this side. */
  classify({ relation, left, right }: Test): Guard['when'] | undefined {
    const isEmpty = right.constant === 0 && (relation === 'eq' || relation === 'le');
    if (isEmpty && this.#fillsCache(left)) return 'once';
    if ((relation === 'eq' || relation === 'lt' || relation === 'le') && this.#replacesBuffer(left, right, isEmpty))
      return 'growth';
    if (!isEmpty) return undefined;
    const lacksRoom = this.#evaluation.isFramework && NEEDS_ROOM.test(calleeOf(left.source)?.name ?? '');
    return lacksRoom || this.#refillsPool(left) ? 'growth' : undefined;
  }

  #stepsOf(block: number): readonly Step[] {
    return this.#evaluation.flow.blocks[block].steps;
  }

  #fills(step: Step): boolean {
    const { program, flow } = this.#evaluation;
    const stores = program.fields.stores.in(flow.method.definition as MethodDefinition);
    return stores.some(({ offset, from }) => offset === step.offset && from !== 'ldnull');
  }

  /** The writes of the field that no way from here to a return gets past, or `undefined` if one does. */
  #writesOnEveryWay(field: FieldDefinition): Writes | undefined {
    const { live, program } = this.#evaluation;
    const writes: Writes = { offsets: new Set(), callees: new Set() };
    const isWrite = (step: Step): boolean => {
      const { family } = step.form;
      const callee = family === 'newobj' ? undefined : calleeOf(step)?.definition;
      const writers = callee?.module === field.module ? program.fields.stores.writersUnder(callee, field) : NO_WRITERS;
      if (writers.length > 0) for (const writer of writers) writes.callees.add(writer);
      const isAddress = family === 'ldflda' || family === 'ldsflda';
      const isOwn =
        (isAddress || family === 'stfld' || family === 'stsfld') && (step.subject as Field).definition === field;
      const isStore = isOwn && this.#fills(step);
      if (isStore) writes.offsets.add(step.offset);
      return isStore || writers.length > 0;
    };
    const blocks = new Set([this.#to]);
    for (const block of blocks) {
      if (live[block]?.thrower !== undefined || this.#stepsOf(block).some(isWrite)) continue;
      if (block === this.#other || this.#successors[block].length === 0 || blocks.size > MOST_BLOCKS) return undefined;
      for (const next of this.#successors[block]) blocks.add(next);
    }
    return writes.offsets.size + writes.callees.size > 0 ? writes : undefined;
  }

  #fillsCache({ field, isOwnField, isMeasure }: Value): boolean {
    const definition = field?.definition;
    if (field === undefined || definition === undefined || !isOwnField || isMeasure) return false;
    if (isDelegateCache(field.name)) return true;
    if (field.type.isReferenceType !== true && field.type.primitive !== 'bool') return false;
    // A struct may be new on each call, and a link to the next node is filled in one node after another.
    if (!definition.isStatic && (field.owner.isValueType || field.type === field.owner)) return false;
    const writes = this.#writesOnEveryWay(definition);
    if (writes === undefined) return false;
    // The framework empties its static caches, and those of a culture, only when it is told to.
    if (
      this.#evaluation.isFramework &&
      (definition.isStatic || definition.declaringType.namespace === 'System.Globalization')
    )
      return true;
    const { program, flow } = this.#evaluation;
    const isFilling = (store: Store): boolean => {
      const { method, offset, from } = store;
      if (method.isConstructor || NEVER_EMPTY.includes(from)) return true;
      if (
        from === 'ldnull' ||
        from === 'ldc.i4.0' ||
        (field.type.primitive === 'bool' && !this.#evaluation.isFramework)
      )
        return false;
      if (!this.#evaluation.isFramework && storesNullAtTimes(store)) return false;
      // Others may call a setter with anything.
      const isFiller = writes.callees.has(method) && (method.access === 'private' || !from.startsWith('ldarg'));
      return (
        this.#evaluation.isFramework || isFiller || (method === flow.method.definition && writes.offsets.has(offset))
      );
    };
    return program.fields.stores.of(definition, !this.#evaluation.isFramework).every(isFilling);
  }

  #replacesBuffer({ field, isMeasure }: Value, against: Value, isEmpty: boolean): boolean {
    if (field?.definition === undefined) return false;
    const isBuffer = field.type.kind === 'array' || /^(Span|Memory)</.test(field.type.toString('short'));
    const isCapacity = !isMeasure && field.type.isValueType && /capacity|threshold/i.test(field.name);
    // A collection often starts with no buffer at all.
    const isMissing = isEmpty && this.#evaluation.isFramework;
    if (!isCapacity && !(isBuffer && (isMeasure || isMissing))) return false;
    const writes = this.#writesOnEveryWay(field.definition);
    const { program, flow } = this.#evaluation;
    if (writes === undefined || !program.follows || !program.libraries.isUsers(field.definition.module))
      return writes !== undefined;
    const fills = ({ method, offset }: Store): boolean =>
      writes.callees.has(method) || (method === flow.method.definition && writes.offsets.has(offset));
    return !growsAgain(program, field.definition, fills, against.constant);
  }

  /** A slot that only its constructor fills is no pool. */
  #isPutBack(field: Field | undefined): boolean {
    const { program, flow } = this.#evaluation;
    const refills = ({ method, from }: Store): boolean =>
      !method.isConstructor && method !== flow.method.definition && from !== 'ldnull';
    return field?.definition !== undefined && program.fields.stores.of(field.definition, false).some(refills);
  }

  #refillsPool({ field, source }: Value): boolean {
    const taker = calleeOf(source);
    const isTaken =
      taker !== undefined && (taker.name === 'Exchange' ? this.#isPutBack(field) : TAKES.test(taker.name));
    if (!isTaken && field === undefined) return false;
    const others = this.#stepsOf(this.#other);
    const takes = (step: Step): boolean =>
      TAKES.test(calleeOf(step)?.name ?? '') || (step.subject === field && /^sts?fld$/.test(step.form.family));
    if (!isTaken && !others.some(takes)) return false;
    const held: (Type | undefined)[] = isTaken
      ? [...typeArgumentsOf(taker.owner), ...taker.methodArguments]
      : others.map(({ after }) => after?.type);
    held.push(field?.type);
    const makes = ({ form, after, signature }: Step): boolean =>
      (form.family === 'newarr' || signature !== undefined) &&
      after?.kind === 'object' &&
      after.type?.primitive === undefined &&
      held.includes(after.type);
    // A pool under a lock leaves it before it makes anything.
    const { steps, last, successors } = this.#evaluation.flow.blocks[this.#to];
    return steps.some(makes) || (last.form.family === 'leave' && successors[0].steps.some(makes));
  }
}

/** The rare side of a block's branch, if it has one. */
export function guardedEdge(evaluation: Evaluation, { test, next }: Fork, successors: Successors): Guard | undefined {
  if (test === undefined || next.length !== 2 || next[0] === next[1]) return undefined;
  if ((test.left.field ?? test.right.field ?? test.left.source) === undefined) return undefined;
  for (let side = 0; side < 2; side++) {
    const to = next[side].index;
    const branch = new Branch(evaluation, successors, to, next[1 - side].index);
    const { relation, left, right } = side === 0 ? test : negated(test);
    const when =
      branch.classify({ relation, left, right }) ??
      branch.classify({ relation: MIRRORED[relation], left: right, right: left });
    if (when !== undefined) return { to, when };
  }
  return undefined;
}
