import { hasFlag } from '../../../binary/flags.ts';
import { WriteError } from '../../../binary/write-error.ts';
import { MemberAccess } from '../../metadata/flags.ts';
import { NIL } from '../../metadata/token.ts';
import { type Access, typeAccess, withTypeAccess } from '../../types/access.ts';
import type { ModuleBuilder } from '../module-builder.ts';
import { encodeSignature } from '../signature-writer.ts';
import { EventEditor, PropertyEditor } from './accessor-groups.ts';
import { AttributeList } from './attributes.ts';
import {
  declareAccessors,
  declareField,
  declareMethod,
  declareType,
  type FieldOptions,
  type MethodOptions,
  type TypeOptions,
} from './declarations.ts';
import { checkName, type FieldEditor, type MethodEditor, type WriteBody } from './member-editors.ts';
import { type TypeLike, typeParameter } from './shapes.ts';
import { enclosingType } from './type-names.ts';
import { TypeUse } from './uses.ts';

/** A type that the module defines. */
export class TypeEditor extends TypeUse {
  get name(): string {
    return this.#tables.TypeDef.get(this.token, 'TypeName');
  }

  /** Every use in this module follows, in attribute arguments too. */
  set name(name: string) {
    if (name !== this.name) this.#rename(this.namespace, name);
  }

  get namespace(): string {
    return this.#tables.TypeDef.get(this.token, 'TypeNamespace');
  }

  set namespace(namespace: string) {
    if (namespace !== this.namespace) this.#rename(namespace, this.name);
  }

  /** See `TypeAttributes`. */
  get flags(): number {
    return this.#tables.TypeDef.get(this.token, 'Flags');
  }

  set flags(flags: number) {
    this.#tables.TypeDef.set(this.token, 'Flags', flags);
  }

  get access(): Access {
    return typeAccess(this.flags);
  }

  set access(access: Access) {
    const flags = withTypeAccess(this.flags, access, this.declaringType !== undefined);
    if (flags === undefined) throw new WriteError(`cannot be ${access}`, this.fullName);
    this.flags = flags;
  }

  get declaringType(): TypeEditor | undefined {
    const outer = enclosingType(this.module.builder, this.token);
    return outer === NIL ? undefined : (this.module.typeAt(outer) as TypeEditor);
  }

  get baseType(): TypeUse | undefined {
    const base = this.#tables.TypeDef.get(this.token, 'Extends');
    return base === NIL ? undefined : this.module.typeAt(base);
  }

  set baseType(type: TypeLike | undefined) {
    this.#tables.TypeDef.set(this.token, 'Extends', type === undefined ? NIL : this.module.type(type).token);
  }

  /** The type as its own code sees it: a generic one with its parameters as its arguments. */
  get self(): TypeUse {
    const parameters = this.#tables.GenericParam.where('Owner', this.token);
    return parameters.length === 0 ? this : this.of(...parameters.map((_, index) => typeParameter(index)));
  }

  get attributes(): AttributeList {
    return new AttributeList(this.module, this.token);
  }

  get interfaces(): TypeUse[] {
    const { InterfaceImpl } = this.#tables;
    return InterfaceImpl.where('Class', this.token).map((row) =>
      this.module.typeAt(InterfaceImpl.get(row, 'Interface')),
    );
  }

  get fields(): FieldEditor[] {
    return this.#tables.Field.membersOf(this.token).map((row) => this.module.member(row) as FieldEditor);
  }

  /** Constructors and accessors too. */
  get methods(): MethodEditor[] {
    return this.#tables.MethodDef.membersOf(this.token).map((row) => this.module.member(row) as MethodEditor);
  }

  get properties(): PropertyEditor[] {
    return this.#tables.Property.membersOf(this.token).map((row) => new PropertyEditor(this.module, row));
  }

  get events(): EventEditor[] {
    return this.#tables.Event.membersOf(this.token).map((row) => new EventEditor(this.module, row));
  }

  get nestedTypes(): TypeEditor[] {
    const { NestedClass, TypeDef } = this.#tables;
    return NestedClass.where('EnclosingClass', this.token)
      .map((row) => NestedClass.get(row, 'NestedClass'))
      .filter((type) => TypeDef.has(type))
      .map((type) => this.module.typeAt(type) as TypeEditor);
  }

  findField(name: string): FieldEditor | undefined {
    return this.fields.find((field) => field.name === name);
  }

  /** Where the name is overloaded, the parameter types are needed. */
  findMethod(name: string, parameters?: readonly TypeLike[]): MethodEditor | undefined {
    const wanted = parameters?.map((type) => this.module.type(type).fullName).join();
    const found = this.methods.filter(
      (method) =>
        method.name === name &&
        (wanted === undefined || wanted === method.parameters.map(({ type }) => type.fullName).join()),
    );
    if (found.length > 1)
      throw new WriteError(
        `${found.length} overloads match: give the parameter types, or pick from methods`,
        found[0].fullName,
      );
    return found[0];
  }

  findProperty(name: string): PropertyEditor | undefined {
    return this.properties.find((property) => property.name === name);
  }

  findEvent(name: string): EventEditor | undefined {
    return this.events.find((event) => event.name === name);
  }

  addField(name: string, type: TypeLike, options: FieldOptions = {}): FieldEditor {
    this.noteChange();
    return declareField(this, name, type, options);
  }

  /** A constructor is named `.ctor`, and a type initialiser `.cctor`. */
  addMethod(name: string, options: MethodOptions = {}, write?: WriteBody): MethodEditor {
    this.noteChange();
    return declareMethod(this, name, options, write);
  }

  /** Its type, and an indexer's parameters, are those of the accessors. */
  addProperty(name: string, { getter, setter }: { getter?: MethodEditor; setter?: MethodEditor }): PropertyEditor {
    const signature = (getter ?? setter)?.signature;
    const type = getter ? signature?.returnType : signature?.parameters.at(-1);
    if (signature === undefined || type === undefined)
      throw new WriteError('a property needs a getter, or a setter that takes a value', name);
    const parameters = getter ? signature.parameters : signature.parameters.slice(0, -1);
    const Type = encodeSignature({ kind: 'property', hasThis: signature.hasThis, type, parameters });
    const token = this.#tables.Property.add({ Name: checkName(name), Type }, this.token);
    declareAccessors(this.module, token, { Getter: getter, Setter: setter });
    return new PropertyEditor(this.module, token);
  }

  /** Its type is that of the adder's parameter. */
  addEvent(name: string, { adder, remover }: { adder: MethodEditor; remover: MethodEditor }): EventEditor {
    const [handler] = adder.parameters;
    if (handler === undefined) throw new WriteError("an event's adder takes a delegate", name);
    const token = this.#tables.Event.add({ Name: checkName(name), EventType: handler.type.token }, this.token);
    declareAccessors(this.module, token, { AddOn: adder, RemoveOn: remover });
    return new EventEditor(this.module, token);
  }

  addNestedType(name: string, options: TypeOptions = {}): TypeEditor {
    return declareType(this.module, this.token, name, options);
  }

  addInterface(type: TypeLike): void {
    const { token } = this.module.type(type);
    if (!this.interfaces.some((known) => known.token === token))
      this.#tables.InterfaceImpl.add({ Class: this.token, Interface: token });
  }

  /** Explicit implementations of its methods are the caller's to remove. */
  removeInterface(type: TypeLike): void {
    const { InterfaceImpl } = this.#tables;
    const { token } = this.module.type(type);
    for (const row of InterfaceImpl.where('Class', this.token))
      if (InterfaceImpl.get(row, 'Interface') === token) InterfaceImpl.remove(row);
  }

  /** With its members and nested types. Writing fails if something else still uses it then. */
  remove(): void {
    const { ownReferences, attributeNames } = this.module;
    for (const row of ownReferences.toType(this.token)) this.#tables.TypeRef.remove(row);
    attributeNames.noteChange(this.token);
    this.#tables.TypeDef.remove(this.token);
  }

  /** @internal Has `write` check the type for members that cannot be told apart. */
  noteChange(): void {
    this.module.changedTypes.add(this);
  }

  /** @internal */
  checkMembers(): void {
    const seen = new Set<string>();
    for (const member of [...this.fields, ...this.methods]) {
      if (hasFlag(member.flags, MemberAccess.CompilerControlled)) continue;
      const key = `${member.name}\0${encodeSignature(member.signature)}`;
      if (seen.has(key)) throw new WriteError('is defined twice with the same signature', member.fullName);
      seen.add(key);
    }
  }

  #rename(namespace: string, name: string): void {
    const { ownReferences, attributeNames, typeIndex } = this.module;
    const references = ownReferences.toType(this.token);
    attributeNames.noteChange(this.token);
    typeIndex.rename(this.token, namespace, name);
    for (const row of references) {
      this.#tables.TypeRef.set(row, 'TypeNamespace', namespace);
      this.#tables.TypeRef.set(row, 'TypeName', name);
    }
  }

  get #tables(): ModuleBuilder['tables'] {
    return this.module.builder.tables;
  }
}
