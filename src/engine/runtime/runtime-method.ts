import { isFrameworkAssembly } from '../../dotnet/types/binding.ts';
import type { MethodDefinition } from '../../dotnet/types/method-definition.ts';
import type { Method } from '../../dotnet/types/system/members.ts';
import type { Runtime } from './runtime.ts';
import type { RuntimeType } from './runtime-type.ts';
import type { Code } from './values.ts';

/**
 * The ways into a method, each compiled when first wanted. `boxedCode` takes a box in place of a struct's `this`, and
 * `openCode` ignores one more argument in front, where a delegate puts its target.
 */
export type Entry = 'code' | 'boxedCode' | 'openCode';

export class RuntimeMethod {
  readonly runtime: Runtime;
  readonly closed: Method;
  /** `undefined` for an array's method, and when it is not found. */
  readonly definition: MethodDefinition | undefined;
  readonly isInClassLibrary: boolean;
  readonly owner: RuntimeType;
  /** The low half of its function pointer, and the number of its virtual slot. */
  readonly id: number;
  /** `null` once the host is known to have none. */
  #hostBody: Code | null | undefined;
  #argumentTypes: readonly RuntimeType[] | undefined;
  #returnType: RuntimeType | undefined;

  constructor(runtime: Runtime, closed: Method, id: number) {
    this.runtime = runtime;
    this.closed = closed;
    this.definition = closed.definition;
    this.isInClassLibrary = this.definition?.module === runtime.classLibrary;
    this.owner = runtime.typeOf(closed.owner);
    this.id = id;
  }

  /** In the class library or an upper layer. Those are precompiled on .NET, and run optimised whatever the settings. */
  get isInFramework(): boolean {
    const assembly = this.definition?.module.assembly;
    return this.isInClassLibrary || (assembly !== undefined && isFrameworkAssembly(assembly.name));
  }

  /** The method's own. */
  get typeArguments(): RuntimeType[] {
    return this.closed.methodArguments.map((type) => this.runtime.typeOf(type));
  }

  get parameters(): RuntimeType[] {
    return this.closed.signature.parameters.map((type) => this.runtime.typeOf(type));
  }

  /** With `this` first. */
  get argumentTypes(): readonly RuntimeType[] {
    this.#argumentTypes ??= this.closed.argumentTypes.map((type) => this.runtime.typeOf(type));
    return this.#argumentTypes;
  }

  get returnType(): RuntimeType {
    this.#returnType ??= this.runtime.typeOf(this.closed.signature.returnType);
    return this.#returnType;
  }

  get hostBody(): Code | undefined {
    if (this.#hostBody === undefined) this.#hostBody = this.runtime.options.bodyOf?.(this) ?? null;
    return this.#hostBody ?? undefined;
  }

  get code(): Code {
    return this.#compile('code');
  }

  get boxedCode(): Code {
    return this.#compile('boxedCode');
  }

  get openCode(): Code {
    return this.#compile('openCode');
  }

  /** What is called with an object as `this`. */
  get virtualCode(): Code {
    return this.owner.isValueType ? this.boxedCode : this.code;
  }

  instantiate(typeArguments: readonly RuntimeType[]): RuntimeMethod {
    return this.runtime.methodOf(this.closed.instantiate(typeArguments.map(({ closed }) => closed)));
  }

  toString(): string {
    return this.closed.toString();
  }

  /** The getter gives way to a constant property, so a call site only ever sees the finished code and can inline it. */
  #compile(entry: Entry): Code {
    const value = this.runtime.compile(this, entry);
    Object.defineProperty(this, entry, { value });
    return value;
  }
}
