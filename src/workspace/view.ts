/**
 * What assemblies and class files have in common, so that a command is written once for both.
 * It is only a view: `definition` always leads to the platform's own object.
 */

export type MemberKind = 'field' | 'method' | 'property' | 'event';

export interface MemberView<Definition = unknown> {
  readonly definition: Definition;
  readonly kind: MemberKind;
  /** As the file has it: `.ctor`, `<init>`. */
  readonly name: string;
  /** In the style of C# or Java. */
  readonly declaration: string;
  /** Custom attributes or annotations, as they would be written in source. */
  readonly attributes: readonly string[];
  /** Public or protected, whatever its type is. The JVM's synthetic members are not. */
  readonly isExposed: boolean;
  readonly typeParameters: readonly string[];
  /** Each way to spell a method's parameter types. For .NET with keywords and without; for the JVM as declared and erased. */
  readonly parameterLists: readonly (readonly string[])[];
  /** The JVM's own spelling of the member's type. */
  readonly descriptor?: string;
}

export interface TypeView<Definition = unknown, MemberDefinition = unknown> {
  readonly definition: Definition;
  /** `class`, `interface`, `enum`, `struct`, `delegate`, `record`, `annotation` or `module`. */
  readonly kind: string;
  /** As the runtime names it: `java.util.Map$Entry`, ``System.Collections.Generic.List`1+Enumerator``. */
  readonly name: string;
  readonly declaration: string;
  readonly attributes: readonly string[];
  /** Public or protected. For .NET, so are the types around it; a class file cannot say. */
  readonly isExposed: boolean;
  readonly typeParameters: readonly string[];
  readonly members: readonly MemberView<MemberDefinition>[];
  /** Far cheaper than `members`, for passing over a type in a search. */
  readonly methodNames: readonly string[];
}
