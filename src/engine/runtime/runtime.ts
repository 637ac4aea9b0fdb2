/** The state of one running program, and the way from the type system's types and members to the engine's. */

import { cached } from '../../binary/maps.ts';
import type { PrimitiveName } from '../../dotnet/signatures/type-signature.ts';
import type { ModuleDefinition } from '../../dotnet/types/module-definition.ts';
import { Layouts } from '../../dotnet/types/system/layout.ts';
import type { Field, Method } from '../../dotnet/types/system/members.ts';
import { TypeSystem } from '../../dotnet/types/system/type-system.ts';
import type { Type } from '../../dotnet/types/system/types.ts';
import { Blocks } from './blocks.ts';
import { Dispatcher } from './dispatcher.ts';
import { Exceptions } from './exceptions.ts';
import type { Fibers } from './fibers.ts';
import { Heap } from './heap.ts';
import { type Budgets, Meter, type Metering, meteringFor } from './meter.ts';
import { Pointers } from './pointers.ts';
import type { Roots } from './roots.ts';
import { RuntimeField } from './runtime-field.ts';
import { type Entry, RuntimeMethod } from './runtime-method.ts';
import { RuntimeType } from './runtime-type.ts';
import { Shape } from './shape.ts';
import { Sites } from './sites.ts';
import { ThreadStatics } from './thread-statics.ts';
import type { Tracer } from './tracer.ts';
import type { Base, Code, GuestObject, Slot } from './values.ts';

export interface RuntimeOptions {
  /** With a budget of steps or time, even an infinite one, code is metered. */
  readonly budgets?: Budgets;
  /** Count allocations by site and type, and not only in all. */
  readonly profile?: boolean;
  readonly tracer?: Tracer;
  /** Asked once for each method and instantiation, found or not. What it gives replaces any other body. */
  readonly bodyOf?: (method: RuntimeMethod) => Code | undefined;
  /** Each compilation runs inside this. */
  readonly aroundCompiling?: (compile: () => Code) => Code;
}

type Compile = (method: RuntimeMethod, entry: Entry, isResumable?: boolean) => Code;
type Represented = RuntimeType | RuntimeMethod | RuntimeField;

export class Runtime {
  readonly options: RuntimeOptions;
  readonly compile: Compile;
  readonly classLibrary: ModuleDefinition;
  readonly types: TypeSystem;
  readonly layouts = new Layouts();
  readonly sites = new Sites();
  readonly meter: Meter;
  readonly threadStatics = new ThreadStatics();
  readonly metering: Metering;
  /** By id. */
  readonly methods: RuntimeMethod[] = [];
  /** By the closed type's id. */
  readonly #types: RuntimeType[] = [];
  readonly #primitives: Partial<Record<PrimitiveName, RuntimeType>> = {};
  readonly #methods = new Map<Method, RuntimeMethod>();
  readonly #fields = new Map<Field, RuntimeField>();
  readonly #handles = new Map<Represented, GuestObject>();
  /** Set before any code is compiled, for a program that needs one. They do not go together. */
  roots: Roots | undefined;
  fibers: Fibers | undefined;
  readonly nowhere: Base;
  readonly byrefShape: Shape;
  readonly object: RuntimeType;
  readonly string: RuntimeType;
  readonly exceptions: Exceptions;
  readonly heap: Heap;
  readonly pointers: Pointers;
  readonly blocks: Blocks;
  readonly dispatcher: Dispatcher;

  constructor(classLibrary: ModuleDefinition, compile: Compile, options: RuntimeOptions) {
    const touch = (): never => {
      throw this.exceptions.nullReference();
    };
    this.options = options;
    this.compile = compile;
    this.classLibrary = classLibrary;
    this.types = new TypeSystem(classLibrary);
    this.metering = meteringFor(options.budgets ?? {}, options.tracer !== undefined);
    this.meter = new Meter(this.metering);
    this.nowhere = new Proxy({}, { get: touch, set: touch });
    this.byrefShape = new Shape(['base', 'key'], [0, 4], 8, this.nowhere);
    this.object = this.typeOf(this.types.object);
    this.string = this.typeOf(this.types.string);
    this.exceptions = new Exceptions(this);
    this.heap = new Heap(this);
    this.pointers = new Pointers(this);
    this.blocks = new Blocks(this);
    this.dispatcher = new Dispatcher(this);
  }

  typeOf(type: Type): RuntimeType {
    this.#types[type.id] ??= new RuntimeType(this, type);
    return this.#types[type.id];
  }

  primitive(name: PrimitiveName): RuntimeType {
    this.#primitives[name] ??= this.typeOf(this.types.primitive(name));
    return this.#primitives[name];
  }

  methodOf(closed: Method): RuntimeMethod {
    let method = this.#methods.get(closed);
    if (method === undefined) {
      method = new RuntimeMethod(this, closed, this.methods.length);
      this.methods.push(method);
      this.#methods.set(closed, method);
    }
    return method;
  }

  fieldOf(field: Field): RuntimeField {
    return cached(this.#fields, field, () => new RuntimeField(this, field));
  }

  /** The slots of the static fields that are in use and can hold references, on every thread. */
  staticValues(): Slot[] {
    const own = Array.from(this.#fields.values(), (field) => field.references);
    return [own, this.threadStatics.saved];
  }

  coreType(fullName: string, ...typeArguments: RuntimeType[]): RuntimeType {
    const closed = typeArguments.length === 0 ? undefined : typeArguments.map((type) => type.closed);
    return this.typeOf(this.types.core(fullName, closed)).require();
  }

  /** The one guest object that stands for a type or a member. Like a literal, it is not counted. */
  handleOf(what: Represented): GuestObject {
    return cached(this.#handles, what, () => {
      const handle = new (what instanceof RuntimeType ? this.coreType('System.RuntimeType') : this.object).Instance();
      handle.represents = what;
      return handle;
    });
  }
}
