/** Gives the fields and methods their rows, and ties each reference to the member that it means. */
import { hasFlag } from '../../binary/flags.ts';
import { LIMITS } from '../../binary/limits.ts';
import { cached } from '../../binary/maps.ts';
import { OBJECT_METHODS } from '../metadata/core-names.ts';
import { MemberAccess } from '../metadata/flags.ts';
import { TableNumber } from '../metadata/table-number.ts';
import { NIL, type Token, tableOf } from '../metadata/token.ts';
import type { FieldSignature, MethodSignature, TypeSignature } from '../signatures/type-signature.ts';
import type { ModuleBuilder } from '../writer/module-builder.ts';
import { addSignature, decodeSignature, decodeType } from '../writer/signature-writer.ts';
import { type Handle, type Member, memberKey, storedName, type TypeDeclaration } from './declarations.ts';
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
}

export function isReference(handle: Handle): handle is Reference {
  return 'owner' in handle;
}

export class MemberTable {
  readonly #module: ModuleBuilder;
  readonly #types: TypeTable;
  readonly #diagnostics: Diagnostics;
  /** By owner, then by `memberKey`. */
  readonly #references = new Map<Token, Map<string, Reference>>();
  /** Those to members of this module's own types. */
  readonly #local: Reference[] = [];
  /** The `memberKey`s that `privatescope` members have in the file, where the runtime finds them by name all the same. */
  readonly #storedKeys = new Map<TypeDeclaration, Set<string>>();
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
    const key = memberKey(member.name, member.signature);
    if (hasFlag(member.flags, MemberAccess.CompilerControlled))
      cached(this.#storedKeys, type, () => new Set()).add(memberKey(storedName(member.name), member.signature));
    if (!type.byKey.has(key)) type.byKey.set(key, member);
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
    const key = memberKey(name, blob);
    let references = this.#references.get(owner);
    if (references === undefined) {
      references = new Map();
      this.#references.set(owner, references);
    }
    let reference = references.get(key);
    if (reference !== undefined) return reference;
    const isLocal = tableOf(owner) === TableNumber.TypeDef;
    const token = isLocal
      ? NIL
      : module.tables.MemberRef.add({ Class: owner, Name: storedName(name), Signature: blob });
    reference = { token, owner, name, signature, span, blob };
    references.set(key, reference);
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
    const { tables, heaps } = this.#module;
    const { owner, name, signature, blob } = reference;
    const type = this.#types.declarationOf(owner);
    const isVararg = signature.kind === 'method' && signature.fixedParameterCount < signature.parameters.length;
    const fixed = isVararg
      ? { ...signature, parameters: signature.parameters.slice(0, signature.fixedParameterCount) }
      : undefined;
    const key = memberKey(name, fixed === undefined ? blob : addSignature(heaps.blobs, fixed));
    const member = type?.byKey.get(key);
    if (member !== undefined && !isVararg) return member.token;
    if (member === undefined && type !== undefined && isComplete) this.#checkInherited(reference, type, key);
    return tables.MemberRef.add({
      Class: member?.token ?? owner,
      Name: storedName(name),
      Signature: blob,
    });
  }

  /** The runtime looks for a method in the base classes too, so only some that are not in their class are missing. */
  #checkInherited(reference: Reference, type: TypeDeclaration, key: string): void {
    const types = this.#types;
    const { name, signature, span } = reference;
    if (this.#storedKeys.get(type)?.has(key)) return;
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
      if (base.byKey.has(key)) return;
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
