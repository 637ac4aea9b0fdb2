/** Classes as parts of an API. */

import { startsWith } from '../../../binary/cursor.ts';
import { FormatError } from '../../../binary/errors.ts';
import { Access } from '../../../jvm/classfile/access-flags.ts';
import type { Annotation } from '../../../jvm/classfile/annotations.ts';
import { javaName } from '../../../jvm/classfile/java-text.ts';
import type { ClassDefinition } from '../../../jvm/types/class-definition.ts';
import { JvmType } from '../../../workspace/jvm-view.ts';
import { folderOf } from '../../../workspace/slash-path.ts';
import type { Position } from '../../gate/finding.ts';
import { type ApiMember, type ApiType, type Attribute, Reach, type Supertype, type Trait } from '../surface.ts';
import { attributesOf, deprecation, marksOf } from './annotations.ts';
import type { ClosedClass } from './closed-class.ts';
import { classGenerics } from './generics.ts';
import { KotlinVisibility } from './kotlin-class.ts';
import { type KotlinMetadata, kotlinMetadata } from './kotlin-metadata.ts';
import { ClassMember, reachOf } from './members.ts';

/** What a class needs from those around it. */
export interface ClassScope {
  readonly withInternals: boolean;
  resolve(name: string, isInterface?: boolean): Supertype;
  isExported(name: string): boolean;
}

const NONE: readonly never[] = [];

export class ApiClass implements ApiType {
  readonly isMissing = false;
  readonly file: ClosedClass;
  readonly name: string;
  readonly key: string;
  readonly path: string;
  readonly isInterface: boolean;
  readonly isAbstract: boolean;
  readonly linkReach: Reach;
  readonly #javaReach: Reach;
  readonly #scope: ClassScope;
  readonly #outerName: string | undefined;
  #members: Map<string, ClassMember> | undefined;
  #view: JvmType | undefined;
  #twin: ApiType | undefined;
  #metadata: Annotation | null | undefined;
  #kotlinVisibility: KotlinVisibility | null | undefined;

  constructor(file: ClosedClass, scope: ClassScope) {
    const { name, accessFlags, nesting } = file;
    const isLocal = nesting !== undefined && nesting.outerName === undefined;
    this.file = file;
    this.name = name;
    this.key = name;
    this.path = file.path;
    this.isInterface = (accessFlags & Access.interface) !== 0;
    this.isAbstract = this.isInterface || (accessFlags & Access.abstract) !== 0;
    this.linkReach = reachOf(accessFlags, scope.withInternals);
    this.#javaReach =
      isLocal || file.isSynthetic ? Reach.nobody : reachOf(nesting?.accessFlags ?? accessFlags, scope.withInternals);
    this.#scope = scope;
    // The name of a member class goes on from its outer class's, so the chain of them ends.
    this.#outerName =
      nesting?.outerName !== undefined && name.startsWith(`${nesting.outerName}$`) ? nesting.outerName : undefined;
  }

  get definition(): ClassDefinition {
    return this.file.definition;
  }

  read<Value>(decode: (classFile: ClassDefinition['classFile']) => Value): Value {
    return this.definition.read(decode);
  }

  get view(): JvmType {
    this.#view ??= new JvmType(this.definition.classFile);
    return this.#view;
  }

  get #metadataAnnotation(): Annotation | null {
    if (this.#metadata === undefined)
      this.#metadata =
        this.read(({ annotations }) => annotations.find(({ type }) => type === 'kotlin/Metadata')) ?? null;
    return this.#metadata;
  }

  get isKotlin(): boolean {
    return this.#metadataAnnotation !== null;
  }

  #readMetadata(): KotlinMetadata | undefined {
    const annotation = this.#metadataAnnotation;
    return annotation ? this.read((classFile) => kotlinMetadata(annotation, classFile)) : undefined;
  }

  /** Null unless it is Kotlin's, and `internal` is to be left out. */
  get kotlinVisibility(): KotlinVisibility | null {
    if (this.#kotlinVisibility === undefined) {
      const metadata = this.#scope.withInternals ? undefined : this.#readMetadata();
      const related = (name: string): KotlinMetadata | undefined => {
        const other = this.#scope.resolve(name);
        return other instanceof ApiClass ? other.#readMetadata() : undefined;
      };
      this.#kotlinVisibility = metadata ? new KotlinVisibility(this.name, metadata, related) : null;
    }
    return this.#kotlinVisibility;
  }

  get reach(): Reach {
    return this.#javaReach > Reach.nobody && this.kotlinVisibility?.isInternal ? Reach.nobody : this.#javaReach;
  }

  get subject(): string {
    return javaName(this.name);
  }

  get declaration(): string {
    return this.read(() => this.view.declaration);
  }

  get kind(): string {
    return this.isInterface ? 'interface' : 'class';
  }

  get isSealed(): boolean {
    const { classFile } = this.definition;
    return (
      (classFile.accessFlags & (Access.final | Access.enum)) !== 0 ||
      classFile.findAttribute('PermittedSubclasses') !== undefined
    );
  }

  get isExported(): boolean {
    return this.#scope.withInternals || this.#scope.isExported(this.name);
  }

  get enclosing(): ApiType | undefined {
    const outer = this.#outerName === undefined ? undefined : this.#scope.resolve(this.#outerName);
    return outer?.isMissing ? undefined : outer;
  }

  get directSupertypes(): Supertype[] {
    const { superName, interfaceNames } = this.definition;
    const interfaces = interfaceNames.map((name) => this.#scope.resolve(name, true));
    return superName === undefined ? interfaces : [this.#scope.resolve(superName), ...interfaces];
  }

  get members(): ReadonlyMap<string, ApiMember> {
    this.#members ??= this.read(({ fields, methods }) => {
      const members = [...fields, ...methods].map((member) => new ClassMember(this, member, this.#scope.withInternals));
      return new Map(members.map((member) => [member.key, member]));
    });
    return this.#members;
  }

  get marks(): string[] {
    return this.read(marksOf);
  }

  get traits(): Trait[] {
    return deprecation(this.definition.classFile);
  }

  get attributes(): Attribute[] {
    return this.read(attributesOf);
  }

  get typeParameters(): readonly never[] {
    return NONE;
  }

  get erasedGenerics(): ReadonlyMap<string, string> {
    return this.read(classGenerics);
  }

  get permitted(): readonly string[] {
    return this.read((classFile) => {
      const indexes = classFile.accessFlags & Access.enum ? NONE : classFile.attribute('PermittedSubclasses')?.classes;
      return (indexes ?? NONE).map((index) => classFile.pool.className(index));
    });
  }

  get serialVersion(): string | undefined {
    return this.members.get('serialVersionUID:J')?.constant;
  }

  get source(): Position | null {
    const file = this.read(({ sourceFile }) => sourceFile);
    return file === undefined ? null : { file: folderOf(this.name) + file, line: 1 };
  }

  member(key: string): ApiMember | undefined {
    return this.members.get(key);
  }

  get explicitlyImplemented(): readonly never[] {
    return NONE;
  }

  isInSameFile(other: ApiType): boolean {
    if (!(other instanceof ApiClass) || other.path !== this.path) return false;
    const [own, others] = [this, other].map(({ definition }) => definition.classFile.bytes);
    if (this.#twin !== other && own.length === others.length && startsWith(own, others)) this.#twin = other;
    return this.#twin === other;
  }

  fault(expected: string, found: string): FormatError {
    const offset = this.definition.classFile.pool.end + 4;
    return new FormatError({ offset, structure: 'super_class', expected, found }).inFile(this.path);
  }
}
