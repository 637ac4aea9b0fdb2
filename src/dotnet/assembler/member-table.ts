/** Gives the fields and methods their rows, and ties each reference to the member that it means. */
import { hasFlag } from '../../binary/flags.ts';
import { LIMITS } from '../../binary/limits.ts';
import { Spellings } from '../../binary/spellings.ts';
import { OBJECT_METHODS } from '../metadata/core-names.ts';
import { MemberAccess } from '../metadata/flags.ts';
import { TableNumber } from '../metadata/table-number.ts';
import { NIL, type Token, tableOf } from '../metadata/token.ts';
import type { FieldSignature, MethodSignature, TypeSignature } from '../signatures/type-signature.ts';
import type { ModuleBuilder } from '../writer/module-builder.ts';
import { addSignature, decodeSignature, decodeType } from '../writer/signature-writer.ts';
import { type Handle, type Member, storedName, type TypeDeclaration } from './declarations.ts';
import { cited, type Diagnostics, suggestion } from './diagnostics.ts';
import type { Span } from './text/sources.ts';
import type { TypeTable } from './type-table.ts';

const MEMBERLESS_BASES = ['', 'System.Object', 'System.ValueType'];

export interface MemberName {
  /** A type, or a module for a global member of that one. */
  readonly owner: Token;
  readonly name: string;
  readonly signature: MethodSignature | FieldSignature;
  readonly span: Span;
}

export interface Reference extends MemberName, Handle {
  readonly blob: number;
  readonly slot: Slot;
}

/** What the text has under one owner, name and signature. */
interface Slot {
  member: Member | undefined;
  reference: Reference | undefined;
  /** Whether a `privatescope` member has this name in the file, where the runtime finds it all the same. */
  isStored: boolean;
}

export function isReference(handle: Handle): handle is Reference {
  return 'owner' in handle;
}

export class MemberTable {
  readonly #module: ModuleBuilder;
  readonly #types: TypeTable;
  readonly #diagnostics: Diagnostics;
  readonly #nameNumbers = new Map<string, number>();
  readonly #key = new DataView(new ArrayBuffer(12));
  readonly #keys = new Spellings();
  /** By the number of the key. */
  readonly #slots: Slot[] = [];
  /** Those to members of this module's own types. */
  readonly #local: Reference[] = [];
  /** By method, then by the blob of the type arguments. */
  readonly #instances = new Map<Handle, Map<number, Handle>>();

  constructor(module: ModuleBuilder, types: TypeTable, diagnostics: Diagnostics) {
    this.#module = module;
    this.#types = types;
    this.#diagnostics = diagnostics;
  }

  declare(type: TypeDeclaration, member: Member): void {
    type.members.push(member);
    if (member.kind !== 'field' && member.kind !== 'method') return;
    // A class whose header could not be read has no row of its own.
    const owner = this.#types.declarationOf(type.token) === type ? type.token : ~type.span.from;
    if (hasFlag(member.flags, MemberAccess.CompilerControlled))
      this.#slot(owner, storedName(member.name), member.signature).isStored = true;
    const slot = this.#slot(owner, member.name, member.signature);
    if (slot.member === undefined) slot.member = member;
    else {
      const message = `There is already a ${member.kind} ${cited(member.name)} with this signature. Rename or remove one.`;
      // Methods with no access may share both, though no call can tell them apart.
      const isAllowed = member.kind === 'method' && hasFlag(member.flags, MemberAccess.CompilerControlled);
      this.#diagnostics[isAllowed ? 'warning' : 'error'](member.span, message);
    }
  }

  reference({ owner: given, name, signature, span }: MemberName): Reference {
    const module = this.#module;
    const owner = given === module.token ? module.globalType : given;
    const blob = addSignature(module.heaps.blobs, signature);
    const slot = this.#slot(owner, name, blob);
    if (slot.reference !== undefined) return slot.reference;
    const isLocal = tableOf(owner) === TableNumber.TypeDef;
    const token = isLocal
      ? NIL
      : module.tables.MemberRef.add({ Class: owner, Name: storedName(name), Signature: blob });
    const reference = { token, owner, name, signature, span, blob, slot };
    slot.reference = reference;
    if (isLocal) this.#local.push(reference);
    return reference;
  }

  /** The same method on the class itself, where `method` is on an instance of a class of this module. */
  onDefinition(method: Handle): Handle {
    const { TypeSpec } = this.#module.tables;
    if (!isReference(method) || !TypeSpec.has(method.owner)) return method;
    const type = decodeType(TypeSpec.get(method.owner, 'Signature'));
    const named = type.kind === 'generic' ? type.type : type;
    return named.kind === 'named' ? this.reference({ ...method, owner: named.token }) : method;
  }

  instance(method: Handle, typeArguments: readonly TypeSignature[]): Handle {
    const blob = addSignature(this.#module.heaps.blobs, { kind: 'instantiation', arguments: typeArguments });
    const instances = this.#instances.get(method) ?? new Map<number, Handle>();
    const instance = instances.get(blob) ?? { token: NIL };
    this.#instances.set(method, instances.set(blob, instance));
    return instance;
  }

  /** Gives every member, and every reference to one, its token. */
  addRows(): void {
    const { tables } = this.#module;
    for (const type of this.#types.declared) {
      tables.TypeDef.set(type.token, 'Flags', type.flags);
      tables.TypeDef.set(type.token, 'Extends', type.base);
      for (const member of type.members) member.token = this.#addRow(member, type.token);
    }
    // After an error the member that is missing may be the one that could not be read.
    const isComplete = this.#diagnostics.errorCount === 0;
    for (const reference of this.#local) reference.token = this.#resolve(reference, isComplete);
    for (const [{ token: Method }, instances] of this.#instances) {
      for (const [blob, instance] of instances) {
        instance.token = tables.MethodSpec.add({ Method, Instantiation: blob });
      }
    }
  }

  #slot(owner: number, name: string, blob: number): Slot {
    let nameNumber = this.#nameNumbers.get(name);
    if (nameNumber === undefined) {
      nameNumber = this.#nameNumbers.size;
      this.#nameNumbers.set(name, nameNumber);
    }
    const key = this.#key;
    key.setInt32(0, owner);
    key.setInt32(4, nameNumber);
    key.setInt32(8, blob);
    const number = this.#keys.numberOf(key, 0, 12);
    if (number === this.#slots.length) this.#slots.push({ member: undefined, reference: undefined, isStored: false });
    return this.#slots[number];
  }

  #addRow(member: Member, owner: Token): Token {
    const { tables } = this.#module;
    const { kind, name, flags: Flags, signature: Signature } = member;
    if (kind === 'event')
      return tables.Event.add({ EventFlags: Flags, Name: name, EventType: Signature as Token }, owner);

    if (kind === 'property') return tables.Property.add({ Flags, Name: name, Type: Signature }, owner);
    const Name = hasFlag(Flags, MemberAccess.CompilerControlled) ? storedName(name) : name;
    if (kind === 'field') return tables.Field.add({ Flags, Name, Signature }, owner);
    const method = tables.MethodDef.add({ ImplFlags: member.implementationFlags, Flags, Name, Signature }, owner);
    for (let Sequence = 0; Sequence < member.parameters.length; Sequence++) {
      const parameter = member.parameters[Sequence];
      if (parameter === undefined) continue;
      parameter.token = tables.Param.add({ Flags: parameter.flags, Sequence, Name: parameter.name }, method);
    }
    return method;
  }

  #resolve(reference: Reference, isComplete: boolean): Token {
    const { owner, name, signature, blob, slot } = reference;
    const isVararg = signature.kind === 'method' && signature.fixedParameterCount < signature.parameters.length;
    if (slot.member !== undefined && !isVararg) return slot.member.token;
    const { tables, heaps } = this.#module;
    const type = this.#types.declarationOf(owner);
    const declared = isVararg
      ? addSignature(heaps.blobs, {
          ...signature,
          parameters: signature.parameters.slice(0, signature.fixedParameterCount),
        })
      : blob;
    const { member } = this.#slot(owner, name, declared);
    if (member === undefined && type !== undefined && isComplete) this.#checkInherited(reference, type, declared);
    return tables.MemberRef.add({
      Class: member?.token ?? owner,
      Name: storedName(name),
      Signature: blob,
    });
  }

  /** The runtime looks for a method in the base classes too, so only some that are not in their class are missing. */
  #checkInherited(reference: Reference, type: TypeDeclaration, blob: number): void {
    const types = this.#types;
    const { name, signature, span } = reference;
    if (this.#slot(type.token, name, blob).isStored) return;
    if (type === types.global) {
      const advice = `For a ${signature.kind} of a class, put the class and :: before its name.`;
      this.#diagnostics.error(span, () => `There is no global ${this.#describeMissing(reference, type, advice)}`);
      return;
    }
    let last = type;
    const isInherited = signature.kind === 'method' && name !== '.ctor';
    for (let depth = 0; isInherited && depth < LIMITS.nesting.most; depth++) {
      const base = types.declarationOf(last.base);
      if (base === undefined) break;
      if (this.#slot(base.token, name, blob).member !== undefined) return;
      last = base;
    }
    const hasUnknownBase =
      tableOf(last.base) === TableNumber.TypeSpec || !MEMBERLESS_BASES.includes(types.nameOf(last.base));
    if (!type.isDefined || (isInherited && (hasUnknownBase || OBJECT_METHODS.includes(name)))) return;
    const message = (): string =>
      `This will fail when it runs: ${cited(type.fullName)} has no ${this.#describeMissing(reference, type, '')}`;
    this.#diagnostics.warning(span, message);
  }

  #describeMissing({ name, signature }: Reference, type: TypeDeclaration, advice: string): string {
    const members = type.members.filter(({ kind }) => kind === signature.kind);
    const namesake = members.find((member) => member.name === name);
    const what = `${signature.kind} ${cited(name)}`;
    if (namesake === undefined)
      return `${what}.${suggestion(
        name,
        members.map((member) => member.name),
        advice,
      )}`;
    const declared = decodeSignature(this.#module.heaps.blobs.get(namesake.signature));
    if (declared.kind === 'method' && signature.kind === 'method' && declared.hasThis !== signature.hasThis) {
      return `${what} with this signature. ${declared.hasThis ? "It is not static: add 'instance'." : "It is static: remove 'instance'."}`;
    }
    return `${what} with this signature. Give the types just as its declaration does.`;
  }
}
