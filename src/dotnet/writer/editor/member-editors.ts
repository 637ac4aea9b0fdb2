/** The fields and methods that the module defines. Each is a view of its rows in the builder. */
import { hasFlag } from '../../../binary/flags.ts';
import { WriteError, writing } from '../../../binary/write-error.ts';
import { FieldAttributes, MethodAttributes, ParamAttributes } from '../../metadata/flags.ts';
import type { Token } from '../../metadata/token.ts';
import { type Constant, isScalar } from '../../signatures/constant.ts';
import { type FieldSignature, type MethodSignature, withoutModifiers } from '../../signatures/type-signature.ts';
import { type Access, memberAccess, withMemberAccess } from '../../types/access.ts';

import { encodeSignature } from '../signature-writer.ts';
import { encodeConstant } from '../value-writer.ts';
import { AttributeList } from './attributes.ts';
import { BodyEditor } from './body-editor.ts';
import type { Emitter } from './emitter.ts';
import type { ModuleEditor } from './module-editor.ts';
import { own, signatureOfType, type TypeLike } from './shapes.ts';
import type { TypeEditor } from './type-editor.ts';
import { MemberUse, type TypeUse } from './uses.ts';

export type WriteBody = (emit: Emitter, body: BodyEditor) => unknown;

export function checkName(name: string): string {
  if (typeof name === 'string' && name !== '') return name;
  throw new WriteError('a member needs a name');
}

function setConstant({ module, signature }: TypeUse, owner: Token, value: Constant['value']): void {
  const { Constant } = module.builder.tables;
  const type = withoutModifiers(signature);
  const name =
    type.kind === 'primitive'
      ? type.name
      : type.kind === 'named'
        ? module.references.resolveEnum(type.token)
        : undefined;
  const isKnown = name !== undefined && (name === 'string' || isScalar(name));
  if (value !== null && !isKnown) throw new WriteError('a constant is a number, a bool, a string, an enum or null');
  const cells = encodeConstant(value === null || !isKnown ? 'null' : name, value);
  for (const row of Constant.where('Parent', owner)) Constant.remove(row);
  Constant.add({ ...cells, Parent: owner });
}

/** What fields and methods share. */
abstract class DefinedMember extends MemberUse {
  override get name(): string {
    return super.name;
  }

  /** Every use in this module follows. Overrides of a virtual method do not: rename those too. */
  override set name(name: string) {
    const { builder, ownReferences } = this.module;
    const references = ownReferences.toMember(this.token);
    if (this.table.name === 'Field') this.module.attributeNames.noteChange(this.token);
    this.table.set(this.token, 'Name', checkName(name));
    for (const row of references) builder.tables.MemberRef.set(row, 'Name', name);
    this.declaringType.noteChange();
  }

  override get declaringType(): TypeEditor {
    return super.declaringType as TypeEditor;
  }

  /** See `FieldAttributes` and `MethodAttributes`. */
  get flags(): number {
    return this.table.get(this.token, 'Flags') as number;
  }

  set flags(flags: number) {
    this.table.set(this.token, 'Flags', flags);
  }

  get access(): Access {
    return memberAccess(this.flags);
  }

  set access(access: Access) {
    const flags = withMemberAccess(this.flags, access);
    if (memberAccess(flags) !== access) throw new WriteError(`expected an access in C#'s words, found ${access}`);
    this.flags = flags;
  }

  get isStatic(): boolean {
    return hasFlag(this.flags, MethodAttributes.Static);
  }

  get attributes(): AttributeList {
    return new AttributeList(this.module, this.token);
  }

  /** Writing fails if something still uses it then. */
  remove(): void {
    const { builder, ownReferences } = this.module;
    for (const row of ownReferences.toMember(this.token)) builder.tables.MemberRef.remove(row);
    this.table.remove(this.token);
  }

  protected setSignature(signature: MethodSignature | FieldSignature): void {
    const { builder, ownReferences } = this.module;
    const blob = encodeSignature(signature);
    for (const row of ownReferences.toMember(this.token)) {
      if (builder.tables.MemberRef.get(row, 'Class') !== this.token)
        builder.tables.MemberRef.set(row, 'Signature', blob);
    }
    this.table.set(this.token, 'Signature', blob);
    this.declaringType.noteChange();
  }
}

export class FieldEditor extends DefinedMember {
  override get signature(): FieldSignature {
    const signature = super.signature;
    if (signature.kind === 'field') return signature;
    throw new WriteError("expected a field's signature, found a method's", this.fullName);
  }

  get type(): TypeUse {
    return this.module.type(this.signature.type);
  }

  set type(type: TypeLike) {
    this.setSignature({ kind: 'field', type: signatureOfType(this.module, type) });
  }

  /** Makes it a constant, which has no storage. Compilers have already copied an old value into the code that used it. */
  setConstant(value: Constant['value']): void {
    setConstant(this.type, this.token, value);
    this.flags |= FieldAttributes.Static | FieldAttributes.Literal | FieldAttributes.HasDefault;
  }

  /** Makes it a static field whose bytes are in the file. Its type must be of that size. */
  setData(bytes: Uint8Array): void {
    const section = hasFlag(this.flags, FieldAttributes.InitOnly) ? 'text' : 'sdata';
    this.module.builder.setFieldData(this.token, { block: { section, bytes }, offset: 0 });
    this.flags |= FieldAttributes.Static | FieldAttributes.HasFieldRVA;
  }
}

export class ParameterEditor {
  readonly method: MethodEditor;
  /** From 0, without `this`; -1 for the return value. */
  readonly index: number;

  constructor(method: MethodEditor, index: number) {
    this.method = method;
    this.index = index;
  }

  get type(): TypeUse {
    const { module, signature } = this.method;
    return module.type(signature.parameters[this.index] ?? signature.returnType);
  }

  get name(): string {
    return this.#row === undefined ? '' : this.#table.get(this.#row, 'Name');
  }

  set name(name: string) {
    this.#table.set(this.#neededRow, 'Name', name);
  }

  /** See `ParamAttributes`. */
  get flags(): number {
    return this.#row === undefined ? 0 : this.#table.get(this.#row, 'Flags');
  }

  set flags(flags: number) {
    this.#table.set(this.#neededRow, 'Flags', flags);
  }

  get attributes(): AttributeList {
    return new AttributeList(this.method.module, (isAdding) => (isAdding ? this.#neededRow : this.#row));
  }

  /** Makes it optional. */
  setDefault(value: Constant['value']): void {
    setConstant(this.type, this.#neededRow, value);
    this.flags |= ParamAttributes.Optional | ParamAttributes.HasDefault;
  }

  get #table(): ModuleEditor['builder']['tables']['Param'] {
    return this.method.module.builder.tables.Param;
  }

  get #row(): Token | undefined {
    return this.#table.membersOf(this.method.token).find((row) => this.#table.get(row, 'Sequence') === this.index + 1);
  }

  get #neededRow(): Token {
    return this.#row ?? this.#table.add({ Sequence: this.index + 1 }, this.method.token);
  }
}

export class MethodEditor extends DefinedMember {
  override get signature(): MethodSignature {
    const signature = super.signature;
    if (signature.kind === 'method') return signature;
    throw new WriteError("expected a method's signature, found a field's", this.fullName);
  }

  /** See `MethodImplAttributes`. */
  get implFlags(): number {
    return this.module.builder.tables.MethodDef.get(this.token, 'ImplFlags');
  }

  set implFlags(flags: number) {
    this.module.builder.tables.MethodDef.set(this.token, 'ImplFlags', flags);
  }

  get parameters(): ParameterEditor[] {
    return this.signature.parameters.map((_, index) => new ParameterEditor(this, index));
  }

  get returnParameter(): ParameterEditor {
    return new ParameterEditor(this, -1);
  }

  /** Undefined when it has no CIL. */
  get body(): BodyEditor | undefined {
    const { builder, bodies } = this.module;
    if (bodies.has(this)) return bodies.get(this);
    const body = builder.bodyOf(this.token);
    try {
      if (body !== undefined) bodies.set(this, new BodyEditor(this, body));
    } catch (error) {
      throw writing(error, this.fullName);
    }
    return bodies.get(this);
  }

  /** Starts the body again from nothing. */
  setBody(write?: WriteBody): BodyEditor {
    const body = new BodyEditor(this);
    this.module.bodies.set(this, body);
    try {
      return body.append((emit) => write?.(emit, body));
    } catch (error) {
      throw writing(error, this.fullName);
    }
  }

  /** Adds a last parameter. Callers must be changed to pass it. */
  addParameter(name: string, type: TypeLike): ParameterEditor {
    const { signature } = this;
    const parameters = [...signature.parameters, signatureOfType(this.module, type)];
    this.setSignature({ ...signature, parameters, fixedParameterCount: parameters.length });
    return Object.assign(new ParameterEditor(this, parameters.length - 1), { name });
  }

  /** Makes it what a call to `declaration` runs, whatever its own name. */
  addOverride(declaration: MemberUse): void {
    const MethodDeclaration = own(this.module, declaration).token;
    this.module.builder.tables.MethodImpl.add({
      Class: this.declaringType.token,
      MethodBody: this.token,
      MethodDeclaration,
    });
  }
}
