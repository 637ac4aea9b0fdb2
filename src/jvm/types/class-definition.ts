import { inFile } from '../../binary/errors.ts';
import type { ClassFile } from '../classfile/class-file.ts';
import type { Field, Member, Method } from '../classfile/members.ts';
import { packageOf } from './class-names.ts';

/** A field or method, with the class that declares it. */
export interface MemberDefinition<Kind extends Member = Member> {
  readonly owner: ClassDefinition;
  readonly member: Kind;
}

export type FieldDefinition = MemberDefinition<Field>;
export type MethodDefinition = MemberDefinition<Method>;

/** By name, then by descriptor. */
type MemberIndex<Kind extends Member> = Map<string, Map<string, MemberDefinition<Kind>>>;

/** A class file with the path that its errors carry, and an index of its members. */
export class ClassDefinition {
  readonly classFile: ClassFile;
  readonly path: string | undefined;
  readonly name: string;
  readonly superName: string | undefined;
  #interfaceNames: readonly string[] | undefined;
  #fields: MemberIndex<Field> | undefined;
  #methods: MemberIndex<Method> | undefined;

  constructor(classFile: ClassFile, path?: string) {
    this.classFile = classFile;
    this.path = path;
    this.name = this.read(() => classFile.name);
    this.superName = this.read(() => classFile.superName);
  }

  get isInterface(): boolean {
    return this.classFile.isInterface;
  }

  get packageName(): string {
    return packageOf(this.name);
  }

  get interfaceNames(): readonly string[] {
    this.#interfaceNames ??= this.read(() => this.classFile.interfaceNames);
    return this.#interfaceNames;
  }

  declaredField(name: string, descriptor: string): FieldDefinition | undefined {
    return this.fieldsNamed(name)?.get(descriptor);
  }

  /** By descriptor. */
  fieldsNamed(name: string): ReadonlyMap<string, FieldDefinition> | undefined {
    this.#fields ??= this.#index(this.classFile.fields);
    return this.#fields.get(name);
  }

  declaredMethod(name: string, descriptor: string): MethodDefinition | undefined {
    return this.overloads(name)?.get(descriptor);
  }

  /** The declared methods of one name, by descriptor. */
  overloads(name: string): ReadonlyMap<string, MethodDefinition> | undefined {
    this.#methods ??= this.#index(this.classFile.methods);
    return this.#methods.get(name);
  }

  /** Decodes something of this class, so that a `FormatError` names this file and not the one being examined. */
  read<Value>(decode: (classFile: ClassFile) => Value): Value {
    try {
      return decode(this.classFile);
    } catch (error) {
      throw this.located(error);
    }
  }

  located(error: unknown): unknown {
    return this.path === undefined ? error : inFile(error, this.path);
  }

  #index<Kind extends Member>(members: readonly Kind[]): MemberIndex<Kind> {
    return this.read(() => {
      const index: MemberIndex<Kind> = new Map();
      for (const member of members) {
        const { name, descriptor } = member;
        const named = index.get(name) ?? new Map();
        if (!named.has(descriptor)) index.set(name, named.set(descriptor, { owner: this, member }));
      }
      return index;
    });
  }
}
