import { Access, VISIBLE_OUTSIDE } from '../jvm/classfile/access-flags.ts';
import { hasParameterAnnotations } from '../jvm/classfile/annotations.ts';
import type { ClassFile } from '../jvm/classfile/class-file.ts';
import { formatClass, formatField, formatMethod } from '../jvm/classfile/declarations.ts';
import { formatAnnotation, formatAnnotationValue, formatType, javaName } from '../jvm/classfile/java-text.ts';
import { type Field, Method } from '../jvm/classfile/members.ts';
import type { ClassPath } from '../jvm/types/class-path.ts';
import type { Entry } from './host.ts';
import type { References } from './references.ts';
import type { MemberKind, MemberView, TypeView } from './view.ts';

/** ` = 5` for a constant. */
export function initialiser({ constantValue: value, descriptor }: Field): string {
  if (value === undefined) return '';
  if (typeof value === 'string') return ` = ${formatAnnotationValue({ kind: 'string', value })}`;
  if (typeof value === 'bigint') return ` = ${formatAnnotationValue({ kind: 'long', value })}`;
  if (descriptor === 'C') return ` = ${formatAnnotationValue({ kind: 'char', value: String.fromCharCode(value) })}`;
  if (descriptor === 'Z') return ` = ${value !== 0}`;
  const kind = descriptor === 'F' ? 'float' : descriptor === 'D' ? 'double' : 'int';
  return ` = ${formatAnnotationValue({ kind, value })}`;
}

/** A protected nested class is public in its own file. */
function isExposed({ accessFlags }: ClassFile | Field | Method): boolean {
  return (accessFlags & VISIBLE_OUTSIDE) !== 0 && (accessFlags & Access.synthetic) === 0;
}

export class JvmMember implements MemberView<Field | Method> {
  readonly definition: Field | Method;

  constructor(definition: Field | Method) {
    this.definition = definition;
  }

  get kind(): MemberKind {
    return this.definition.location;
  }

  get name(): string {
    return this.definition.name;
  }

  get descriptor(): string {
    return this.definition.descriptor;
  }

  get declaration(): string {
    return this.definition instanceof Method
      ? formatMethod(this.definition)
      : formatField(this.definition) + initialiser(this.definition);
  }

  get attributes(): string[] {
    const { definition } = this;
    if (!(definition instanceof Method && hasParameterAnnotations(definition)))
      return definition.annotations.map(formatAnnotation);
    const onParameters = definition.parameters.flatMap(({ name, annotations }, i) =>
      annotations.map((annotation) => `${formatAnnotation(annotation)} on parameter ${name ?? i + 1}`),
    );
    return [...definition.annotations.map(formatAnnotation), ...onParameters];
  }

  get isExposed(): boolean {
    return isExposed(this.definition);
  }

  get typeParameters(): string[] {
    return this.definition instanceof Method ? this.definition.genericType.typeParameters.map(({ name }) => name) : [];
  }

  get parameterLists(): string[][] {
    if (!(this.definition instanceof Method)) return [];
    return [this.definition.genericType, this.definition.type].map((type) => type.parameters.map(formatType));
  }
}

export class JvmType implements TypeView<ClassFile, Field | Method> {
  readonly definition: ClassFile;
  #members: readonly JvmMember[] | undefined;

  constructor(definition: ClassFile) {
    this.definition = definition;
  }

  get kind(): string {
    return this.definition.kind;
  }

  get name(): string {
    return javaName(this.definition.name);
  }

  get declaration(): string {
    return formatClass(this.definition);
  }

  get attributes(): string[] {
    return this.definition.annotations.map(formatAnnotation);
  }

  get isExposed(): boolean {
    return isExposed(this.definition);
  }

  get typeParameters(): string[] {
    return this.definition.genericType.typeParameters.map(({ name }) => name);
  }

  get methodNames(): string[] {
    return this.definition.methods.map(({ name }) => name);
  }

  get members(): readonly MemberView<Field | Method>[] {
    this.#members ??= [...this.definition.fields, ...this.definition.methods].map((member) => new JvmMember(member));
    return this.#members;
  }
}

/** A class file in a workspace. */
export class JvmModuleView {
  readonly platform = 'jvm';
  readonly entry: Entry;
  readonly classFile: ClassFile;
  readonly #references: References;

  constructor(entry: Entry, classFile: ClassFile, references: References) {
    this.entry = entry;
    this.classFile = classFile;
    this.#references = references;
  }

  get path(): string {
    return this.entry.path;
  }

  /** For resolving references: this class, and then the workspace's search. */
  get classPath(): ClassPath {
    return this.#references.classPath.including(this.classFile, this.path);
  }

  /** One for all classes of its jar or tree, which then share their parsed descriptors. They are looked for first. */
  get sharedClassPath(): ClassPath {
    return this.#references.classPathNear(this.entry, this.classFile);
  }

  types(): JvmType[] {
    return [new JvmType(this.classFile)];
  }
}
