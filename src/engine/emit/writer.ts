/**
 * The source of one JavaScript function, and the evaluation stack while it is being written.
 *
 * The stack holds expressions, not variables. They have no side effects, but may read memory or a variable, so before
 * anything is written they are moved to temporaries (`effect`, `beforeAssigning`). A name's first letter tells what it is:
 *
 *     k  a constant        a  an argument that is never assigned      l  any other variable
 *     t  a temporary       s  a stack slot between blocks             v  a cell, for a variable whose address is taken
 *
 * A cell is an array. If in the end it is only ever indexed by literals, no pointer to it has escaped, and its elements
 * become plain variables. Together with inlining, that is what keeps structs out of the heap.
 */
import type { PrimitiveName } from '../../dotnet/signatures/type-signature.ts';
import type { Type } from '../../dotnet/types/system/types.ts';
import { zeroedCell } from '../runtime/classes.ts';
import type { Fault } from '../runtime/exceptions.ts';
import { Constants } from '../runtime/generate.ts';
import type { Runtime } from '../runtime/runtime.ts';
import type { RuntimeType } from '../runtime/runtime-type.ts';
import type { Shape, SlotKind } from '../runtime/shape.ts';
import type { Site } from '../runtime/sites.ts';
import { type Code, resultRegister, type Slot } from '../runtime/values.ts';
import { Loops } from './loops.ts';

export interface Value {
  /** A small integer type promises that the value is within its range. A box has the type `object`. */
  readonly type: RuntimeType;
  /** An expression for each slot, or one for the array of a packed struct. */
  readonly slots: readonly string[];
  /** For the 0 or 1 of a comparison: the comparison. */
  readonly test?: string;
  /** For a pointer to a field of a struct: that struct, which says what bytes lie around it. */
  readonly within?: Within;
}

export interface Within {
  readonly shape: Shape;
  readonly base: string;
  readonly key: string;
  readonly offset: number;
}

const ATOM = /^(?:[kaltsv][\d_]+|[\d.]+|\(-[\d.]+\)|null|"\w+")$/;
const INTEGER = /^\(?(-?\d+)\)?$/;
const WORD = /\w/;
const CELL_USE = /\bv(\d+)\b(?:\[(\d+)\])?/g;
/** Keeps nested expressions within what a parser can recurse on. */
const LONGEST_EXPRESSION = 300;
/** Every variable takes room in each JavaScript frame, and so from the depth that recursion can reach. */
const FEW_TEMPS = 6;
/** V8 does not optimise a function past some size, so beyond this many characters nothing is inlined or split. */
const LONGEST_SOURCE = 36_000;

/** Cheap to repeat, and not changed by a store to memory. */
function isAtom(expression: string): boolean {
  return ATOM.test(expression);
}

/** As opposed to a base that is read from a cell. */
export function isCell(base: string): boolean {
  return base[0] === 'v' && isAtom(base);
}

function declarationOf(names: readonly string[]): string {
  return names.length === 0 ? '' : `var ${names};`;
}

export function integerOf(expression: string): number | undefined {
  if (expression[0] > '9') return undefined;
  const match = INTEGER.exec(expression);
  return match === null ? undefined : Number(match[1]);
}

export function mentions(expression: string, name: string): boolean {
  for (let at = expression.indexOf(name); at >= 0; at = expression.indexOf(name, at + 1)) {
    if (!WORD.test(expression.charAt(at - 1) + expression.charAt(at + name.length))) return true;
  }
  return false;
}

/** The kinds of the expressions that a value of this type is. */
export function carriedSlots({ shape }: RuntimeType): readonly SlotKind[] {
  return shape.isPacked ? ['ref'] : shape.slots;
}

export function slotsOf(values: readonly Value[]): string[] {
  const all: string[] = [];
  for (const { slots } of values) all.push(...slots);
  return all;
}

type MethodName<Target> = { [Name in keyof Target]: Target[Name] extends Code ? Name : never }[keyof Target] & string;

export class Writer {
  readonly runtime: Runtime;
  readonly constants = new Constants();
  readonly loops = new Loops();
  /** Shared by the method and those inlined into it. */
  readonly stack: Value[] = [];
  /**
   * The atoms that are known not to be null here, each with its object's exact type if that is known. The constant of a
   * type is among them once its initialiser has been seen to.
   */
  objects = new Map<string, RuntimeType | undefined>();
  site: Site;
  /** About how many characters have been written. */
  length = 0;
  nextTemp = 0;
  /** One past the highest temporary since it was last set. */
  highestTemp = 0;
  /** Something is pinned or allocated that must be released when the function ends. */
  holdsBlocks = false;
  /** Pins made now last until the function ends. Otherwise nothing says how long they are needed, and they are kept. */
  isPinningScope: () => boolean = () => false;
  /** The variable that holds the `TraceFrame`, in traced code. */
  traceFrame: string | undefined;
  /** The innermost function is a generator. */
  isResumable = false;
  readonly #lines: string[] = [];
  readonly #sites: Site[] = [];
  readonly #variables = new Set<string>();
  readonly #cells: Shape[] = [];
  /** The temporaries and stack slots of the innermost function. */
  #scratch = new Set<string>();
  readonly #filledCells = new Set<string>();
  #nextId = 0;

  constructor(runtime: Runtime, site: Site) {
    this.runtime = runtime;
    this.site = site;
  }

  get lineCount(): number {
    return this.#lines.length;
  }

  get keyword(): string {
    return this.isResumable ? 'function*' : 'function';
  }

  get isLong(): boolean {
    return this.length > LONGEST_SOURCE;
  }

  /** Every variable and cell so far. */
  get names(): string[] {
    return [...this.#variables, ...this.#scratch, ...this.#cells.map((_, i) => `v${i}`)];
  }

  typeOf(type: Type): RuntimeType {
    return this.runtime.typeOf(type);
  }

  primitive(name: PrimitiveName): RuntimeType {
    return this.runtime.primitive(name);
  }

  /** A value of a primitive type. */
  value(name: PrimitiveName, ...slots: string[]): Value {
    return { type: this.primitive(name), slots };
  }

  constant(value: Slot): string {
    return this.constants.literal(value);
  }

  /** What an expression is, if it is a constant. */
  constantAt(expression: string): Slot {
    return this.constants.valueAt(expression);
  }

  /** A call of one of the runtime's methods. */
  invoke<Target>(target: Target, name: MethodName<Target>, ...args: (string | number | boolean)[]): string {
    return `${this.constant(target)}.${name}(${args})`;
  }

  /** Where slot `index` of a result is left. */
  register(kind: SlotKind, index: number): string {
    return `${this.constant(resultRegister(kind))}[${index}]`;
  }

  /** A number that is not yet part of any name or label. */
  newId(): number {
    return this.#nextId++;
  }

  declare(name: string): string {
    (name[0] === 't' || name[0] === 's' ? this.#scratch : this.#variables).add(name);
    return name;
  }

  /** Writes the body of a nested function, which has temporaries and stack slots of its own. */
  nested(write: () => void): void {
    const [outer, wasResumable] = [this.#scratch, this.isResumable];
    this.#scratch = new Set();
    this.isResumable = false;
    write();
    this.line(declarationOf([...this.#scratch]));
    this.#scratch = outer;
    this.isResumable = wasResumable;
  }

  /** A statement that changes nothing that the stack may read. It gives the line's index. */
  line(statement: string): number {
    this.length += statement.length;
    this.#sites.push(this.site);
    return this.#lines.push(statement) - 1;
  }

  /** Takes back the lines of an instruction that could not be finished. */
  truncate(lineCount: number): void {
    this.#lines.length = lineCount;
    this.#sites.length = lineCount;
  }

  /** False if that line has been taken back already. */
  replace(line: number, statement: string, replacement: string): boolean {
    if (this.#lines[line] !== statement) return false;
    this.#lines[line] = replacement;
    return true;
  }

  append(line: number, statement: string): void {
    this.#lines[line] += statement;
  }

  /** A statement that may write to memory. */
  effect(statement: string): void {
    this.settle();
    this.line(statement);
  }

  /** Evaluates all that is on the stack. */
  settle(): void {
    const { stack } = this;
    for (let i = 0; i < stack.length; i++) stack[i] = this.atoms(stack[i]);
  }

  beforeAssigning(name: string): void {
    const { stack } = this;
    this.objects.delete(name);
    for (let i = 0; i < stack.length; i++) {
      const { type, slots } = stack[i];
      if (!slots.some((slot) => mentions(slot, name))) continue;
      stack[i] = { type, slots: slots.map((slot) => (mentions(slot, name) ? this.temp(slot) : slot)) };
    }
  }

  /** Gives each name its value as if all at once. */
  assign(names: readonly string[], values: readonly string[]): void {
    const changed = (name: string, i: number): boolean => name !== values[i];
    const isClobbered = (value: string, i: number): boolean =>
      names.some((name, earlier) => earlier < i && changed(name, earlier) && mentions(value, name));
    const safe = values.map((value, i) => (isClobbered(value, i) ? this.temp(value) : value));
    const statements = names.map((name, i) => (changed(name, i) ? `${name}=${safe[i]};` : '')).join('');
    if (statements !== '') this.line(statements);
  }

  newTemp(): string {
    const name = this.declare(`t${this.nextTemp++}`);
    this.objects.delete(name);
    this.highestTemp = Math.max(this.highestTemp, this.nextTemp);
    return name;
  }

  /** Between instructions: lets the temporaries from `first` on be used again, above those that the stack holds. */
  freeTemps(first: number): void {
    if (this.nextTemp - first < FEW_TEMPS) return;
    const held = this.stack.flatMap(({ slots }) => slots.join().match(/(?<=\bt)\d+/g) ?? []);
    this.nextTemp = held.reduce((next, index) => Math.max(next, Number(index) + 1), first);
  }

  temp(expression: string): string {
    const name = this.newTemp();
    this.line(`${name}=${expression};`);
    return name;
  }

  atom(expression: string): string {
    return isAtom(expression) ? expression : this.temp(expression);
  }

  atoms(value: Value): Value {
    return value.slots.every(isAtom) ? value : { type: value.type, slots: value.slots.map((slot) => this.atom(slot)) };
  }

  /** The value of a call that returns as compiled methods do. */
  result(type: RuntimeType, call: string): Value {
    return { type, slots: carriedSlots(type).map((kind, i) => this.temp(i === 0 ? call : this.register(kind, i))) };
  }

  push(value: Value): void {
    this.stack.push(value.slots.some(({ length }) => length > LONGEST_EXPRESSION) ? this.atoms(value) : value);
  }

  pop(): Value {
    return this.stack.pop() as Value;
  }

  /** Bottom first. */
  popMany(count: number): Value[] {
    return this.stack.splice(this.stack.length - count, count);
  }

  /** Raises a guest exception when a condition holds. `exception` is an expression for what to throw. */
  throwIf(condition: string, exception: string): void {
    this.line(`if(${condition})throw ${exception};`);
  }

  /** The same for the runtime's own checks: see `Exceptions.faults`. */
  faultIf(condition: string, fault: Fault): void {
    this.throwIf(condition, `\`\${${this.constant(this.runtime.exceptions.faults[fault])}}\``);
  }

  /** An expression that raises an exception of the class library. */
  exception(fullName: string, ...texts: string[]): string {
    return this.invoke(this.runtime.exceptions, 'create', ...[fullName, ...texts].map((text) => this.constant(text)));
  }

  /** The type that an object is known to have exactly. */
  exactTypeOf({ type, slots: [object] }: Value): RuntimeType | undefined {
    return this.objects.get(object) ?? this.constantAt(object)?.type ?? (type.isExact ? type : undefined);
  }

  isNonNull(object: string): boolean {
    return this.objects.has(object) || (object[0] === 'k' && isAtom(object));
  }

  /** The object as an atom, past a check for null. */
  nonNull({ slots }: Value): string {
    const object = this.atom(slots[0]);
    if (!this.isNonNull(object)) {
      this.faultIf(`${object}===null`, 'nullReference');
      this.objects.set(object, undefined);
    }
    return object === 'null' ? this.temp(object) : object;
  }

  /** A cell, and the statement that makes it anew and zeroed. */
  newCell(shape: Shape): { name: string; creation: string } {
    const index = this.#cells.push(shape) - 1;
    return { name: `v${index}`, creation: `@${index};` };
  }

  /** Says that all of a cell is stored before any of it is read, so that it needs no zeros. */
  noteFilled(cell: string): void {
    this.#filledCells.add(cell);
  }

  /** `wrap` puts the function's statements in their header and footer, on the same lines. */
  finish(wrap: (declarations: string, statements: string) => string): Code {
    const statements = this.#splitCells(this.#lines.join('\n'));
    const declarations = declarationOf([...this.#variables, ...this.#scratch]);
    return this.constants.run(wrap(declarations, statements) + this.runtime.sites.register(this.#sites));
  }

  #splitCells(source: string): string {
    const cells = this.#cells;
    if (cells.length === 0) return source;
    const hasEscaped = cells.map(({ isPacked }) => isPacked);
    for (const [, cell, index] of source.matchAll(CELL_USE)) {
      if (index === undefined || Number(index) >= cells[Number(cell)].slots.length) hasEscaped[Number(cell)] = true;
    }
    const creation = (cell: number): string => {
      if (hasEscaped[cell]) return `${this.declare(`v${cell}`)}=${zeroedCell(cells[cell], this.constants)};`;
      const names = cells[cell].zeros.map((_, i) => this.declare(`v${cell}_${i}`));
      if (this.#filledCells.has(`v${cell}`)) return '';
      return names.map((name, i) => `${name}=${this.constant(cells[cell].zeros[i])};`).join('');
    };
    return source
      .replace(CELL_USE, (use, cell, index) => (hasEscaped[cell] ? use : `v${cell}_${index}`))
      .replace(/@(\d+);/g, (_, cell) => creation(Number(cell)));
  }
}
