import { inFile } from '../../binary/errors.ts';
import { cached, groupBy, indexBy } from '../../binary/maps.ts';
import type { ClassFile } from '../classfile/class-file.ts';
import type { Field, Member, Method } from '../classfile/members.ts';
import { packageOf } from './class-names.ts';

/** A field or method, with the class that declares it. */
export interface MemberDefinition<Kind extends Member = Member> {
  readonly owner: ClassDefinition;
  readonly member: Kind;
}

type ClassList = 'NestMembers' | 'PermittedSubclasses';

export type FieldDefinition = MemberDefinition<Field>;
export type MethodDefinition = MemberDefinition<Method>;

/** So few members are looked through, since a map for each of their names would take more room than the class. */
const FEW_MEMBERS = 8;

/** The fields or the methods of a class. Of two with one name and descriptor, the first counts. */
class MemberIndex<Kind extends Member> {
  readonly #all: readonly MemberDefinition<Kind>[];
  #byName: Map<string, MemberDefinition<Kind>[]> | undefined;
  /** By name, then by descriptor: only for the names that it was asked for. */
  #byDescriptor: Map<string, Map<string, MemberDefinition<Kind>>> | undefined;

  constructor(owner: ClassDefinition, members: readonly Kind[]) {
    this.#all = members.map((member) => ({ owner, member }));
  }

  find(name: string, descriptor: string): MemberDefinition<Kind> | undefined {
    const candidates = this.#all.length > FEW_MEMBERS ? this.#overloads(name) : this.#all;
    if (candidates === undefined) return undefined;
    if (candidates.length > FEW_MEMBERS) return this.named(name)?.get(descriptor);
    for (const each of candidates) if (each.member.name === name && each.member.descriptor === descriptor) return each;
    return undefined;
  }

  named(name: string): ReadonlyMap<string, MemberDefinition<Kind>> | undefined {
    const overloads = this.#overloads(name);
    if (overloads === undefined) return undefined;
    this.#byDescriptor ??= new Map();
    return cached(this.#byDescriptor, name, () => indexBy(overloads, ({ member }) => member.descriptor));
  }

  #overloads(name: string): readonly MemberDefinition<Kind>[] | undefined {
    this.#byName ??= groupBy(this.#all, ({ member }) => member.name);
    return this.#byName.get(name);
  }
}

/** A class file with the path that its errors carry, and an index of its members. */
export class ClassDefinition {
  readonly classFile: ClassFile;
  readonly path: string | undefined;
  readonly name: string;
  readonly superName: string | undefined;
  #lists: Map<ClassList, ReadonlySet<string> | undefined> | undefined;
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
    return this.#fieldIndex.find(name, descriptor);
  }

  /** By descriptor. */
  fieldsNamed(name: string): ReadonlyMap<string, FieldDefinition> | undefined {
    return this.#fieldIndex.named(name);
  }

  declaredMethod(name: string, descriptor: string): MethodDefinition | undefined {
    return this.#methodIndex.find(name, descriptor);
  }

  /** The declared methods of one name, by descriptor. */
  overloads(name: string): ReadonlyMap<string, MethodDefinition> | undefined {
    return this.#methodIndex.named(name);
  }

  /** The names that one of its attributes lists, if it has that. Each of thousands of classes may ask for its own. */
  classesIn(attribute: ClassList): ReadonlySet<string> | undefined {
    this.#lists ??= new Map();
    if (!this.#lists.has(attribute)) {
      const names = this.read((file) => file.attribute(attribute)?.classes.map((index) => file.pool.className(index)));
      this.#lists.set(attribute, names && new Set(names));
    }
    return this.#lists.get(attribute);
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

  get #fieldIndex(): MemberIndex<Field> {
    this.#fields ??= this.#index(this.classFile.fields);
    return this.#fields;
  }

  get #methodIndex(): MemberIndex<Method> {
    this.#methods ??= this.#index(this.classFile.methods);
    return this.#methods;
  }

  /** Reads each name and descriptor now, so that a fault in one is located. */
  #index<Kind extends Member>(members: readonly Kind[]): MemberIndex<Kind> {
    this.read(({ pool }) => {
      for (const { nameIndex, descriptorIndex } of members) {
        pool.utf8(nameIndex);
        pool.utf8(descriptorIndex);
      }
    });
    return new MemberIndex(this, members);
  }
}
