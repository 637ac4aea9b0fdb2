/** The part of a state that fits on a screen, with each value named so that arrows can join them. */

import type { HeapObject, NamedValue, StateValue, TraceState, TraceStep } from '../../src/engine/index.ts';
import { unqualified } from '../analysis/unqualified.ts';

export interface Cell {
  readonly id: string;
  readonly name?: string;
  readonly type: string;
  readonly value: string;
  /** The id of the cell or the object that it leads to. */
  readonly to?: string;
  /** A managed pointer, as against a reference. */
  readonly isPointer: boolean;
  readonly isChanged: boolean;
  /** Of a struct. */
  readonly fields?: readonly Cell[];
}

export interface DrawnFrame {
  readonly method: string;
  readonly depth: number;
  /** Bottom first. */
  readonly stack: readonly Cell[];
  readonly args: readonly Cell[];
  readonly locals: readonly Cell[];
  readonly hiddenValues: number;
}

export interface DrawnObject {
  readonly id: string;
  readonly number: number | undefined;
  readonly type: string;
  /** Of a string, or of anything else that has no fields to show. */
  readonly text: string | undefined;
  readonly fields: readonly Cell[];
  readonly hiddenFields: number;
}

export interface Drawing {
  /** Innermost first. */
  readonly frames: readonly DrawnFrame[];
  readonly hiddenFrames: number;
  readonly statics: readonly Cell[];
  readonly heap: readonly DrawnObject[];
  readonly hiddenObjects: number;
}

const MOST_FRAMES = 6;
const MOST_VARIABLES = 48;
const MOST_OBJECTS = 24;
const FEW_OBJECTS = 5;
const MOST_FIELDS = 12;
/** Below this, and once that many fields are drawn, a struct is one line of text. */
const DEEPEST_STRUCT = 2;
const MOST_STRUCT_FIELDS = 150;

/** An enum's value starts with its type, which is shown beside it already. */
function withoutType({ type, value }: StateValue): string {
  return value.startsWith(`${type}.`) ? value.replaceAll(`${type}.`, '') : value;
}

function byAge(a: DrawnObject, b: DrawnObject): number {
  return (a.number ?? Number.MAX_SAFE_INTEGER) - (b.number ?? Number.MAX_SAFE_INTEGER);
}

export function drawingOf({ frames, statics, heap }: TraceState, { changes, depth: innermost }: TraceStep): Drawing {
  const changed = new Set(changes.map(({ name }) => name));
  /** An object's id is what a trace calls it, so a field's is the name that a change has. */
  const idOf = (index: number): string =>
    heap[index].number === undefined ? `object ${index}` : `#${heap[index].number}`;

  let room = MOST_STRUCT_FIELDS;

  function targetOf({ object, inside = '', variable }: StateValue): string | undefined {
    if (variable !== undefined) return `${variable.depth} ${variable.index}`;
    return object === undefined || object >= MOST_OBJECTS ? undefined : idOf(object) + inside;
  }

  /** An object that has no number is spelled as its type in brackets, to which its arrow leaves nothing to add. */
  function referenceText({ value }: StateValue, object: number): string {
    if (heap[object].number !== undefined) return idOf(object);
    return value.startsWith('(') ? '' : value;
  }

  function cellOf(value: StateValue & { name?: string }, id: string, traceName: string, level = 0): Cell {
    const isPointer = value.variable !== undefined || value.inside !== undefined;
    // A `T?` reads better as its value, and so does a struct that has a spelling of its own, as a decimal has.
    const count = value.type.endsWith('?') || !value.value.startsWith('{') ? 0 : (value.fields?.length ?? 0);
    const fields =
      level < DEEPEST_STRUCT && count > 0 && count <= Math.min(MOST_FIELDS, room) ? value.fields : undefined;
    room -= fields?.length ?? 0;
    const { object } = value;
    const isReference = object !== undefined && object < MOST_OBJECTS && !isPointer;
    // A pointer to the value in a box ends inside the box, not at its head.
    const isIntoBox = value.inside === '' && object !== undefined && object < MOST_OBJECTS;
    return {
      id,
      name: value.name,
      type: value.type,
      value: isReference ? referenceText(value, object) : withoutType(value),
      to: isIntoBox ? `${idOf(object)} value` : targetOf(value),
      isPointer,
      isChanged: changed.has(traceName),
      fields: fields?.map((field) =>
        cellOf(field, `${id.replace(/ value$/, '')}.${field.name}`, `${traceName}.${field.name}`, level + 1),
      ),
    };
  }

  function objectOf({ type, value, number, fields, length = fields.length }: HeapObject, index: number): DrawnObject {
    const id = idOf(index);
    const fieldOf = (field: NamedValue): Cell => {
      if (type.startsWith('boxed ')) return cellOf(field, `${id} value`, id);
      const name = field.name.startsWith('[') ? id + field.name : `${id}.${field.name}`;
      return cellOf(field, name, name);
    };
    const text = fields.length === 0 && number === undefined && !value.startsWith('(') ? value : undefined;
    return {
      id,
      number,
      type,
      text: length === 0 && type.endsWith(']') ? 'no elements' : text,
      fields: fields.slice(0, MOST_FIELDS).map(fieldOf),
      hiddenFields: Math.max(0, length - MOST_FIELDS),
    };
  }

  const objects = heap.slice(0, MOST_OBJECTS).map(objectOf);
  const drawn = frames
    .map((frame, depth) => ({ ...frame, depth }))
    .slice(-MOST_FRAMES)
    .reverse();
  return {
    frames: drawn.map(({ method, depth, stack, variables, argumentCount }) => {
      const cells = variables
        .slice(0, MOST_VARIABLES)
        .map((variable, i) => cellOf(variable, `${depth} ${i}`, depth === innermost ? variable.name : ''));
      const values = stack.slice(-MOST_VARIABLES).map((value, i) => cellOf(value, `${depth} stack ${i}`, ''));
      return {
        method: unqualified(method),
        depth,
        stack: values,
        args: cells.slice(0, argumentCount),
        locals: cells.slice(argumentCount),
        hiddenValues: variables.length + stack.length - cells.length - values.length,
      };
    }),
    hiddenFrames: frames.length - drawn.length,
    statics: statics
      .slice(0, MOST_VARIABLES)
      .map((field, i) => cellOf(field, `static ${i}`, field.name.replace(/^.* /, '').replace('::', '.'))),
    // A few objects keep their places from step to step. Of many, those nearest to the stack come first.
    heap: objects.length <= FEW_OBJECTS ? objects.sort(byAge) : objects,
    hiddenObjects: Math.max(0, heap.length - MOST_OBJECTS),
  };
}
