/** The rows for a new type or member, from options in C#'s words. */
import { WriteError } from '../../../binary/write-error.ts';
import {
  FieldAttributes,
  MethodAttributes,
  MethodImplAttributes,
  MethodSemanticsAttributes,
  PInvokeAttributes,
  TypeAttributes,
} from '../../metadata/flags.ts';
import { NIL, type Token } from '../../metadata/token.ts';
import type { Constant, ScalarName } from '../../signatures/constant.ts';
import type { Access } from '../../types/access.ts';
import { encodeSignature } from '../signature-writer.ts';
import { checkName, type FieldEditor, type MethodEditor, type WriteBody } from './member-editors.ts';
import type { ModuleEditor } from './module-editor.ts';
import { splitName } from './references.ts';
import { type MethodShape, own, signatureOfMethod, signatureOfType, type TypeLike } from './shapes.ts';
import type { TypeEditor } from './type-editor.ts';

/** A name, or that with constraints and `GenericParamAttributes`. */
export type GenericParameterOptions =
  string | { readonly name: string; readonly constraints?: readonly TypeLike[]; readonly flags?: number };

interface DeclarationOptions {
  /** `public` if left out. */
  readonly access?: Access;
  /** More flags than the other options give. */
  readonly flags?: number;
}

export interface TypeOptions extends DeclarationOptions {
  /** `class` if left out. */
  readonly kind?: keyof typeof TYPE_KINDS;
  readonly baseType?: TypeLike;
  readonly interfaces?: readonly TypeLike[];
  /** A nested type repeats those of the types around it. */
  readonly genericParameters?: readonly GenericParameterOptions[];
  /** The type under an enum: `int32` if left out. */
  readonly underlying?: ScalarName;
  /** The least size of an instance, in bytes. */
  readonly size?: number;
}

export interface FieldOptions extends DeclarationOptions {
  readonly isStatic?: boolean;
  readonly isReadonly?: boolean;
  readonly constant?: Constant['value'];
  readonly data?: Uint8Array;
}

export interface MethodOptions extends DeclarationOptions, Omit<MethodShape, 'arity'> {
  /** An instance method of an interface is `abstract` if it has no code, and else `virtual`. */
  readonly dispatch?: keyof typeof DISPATCH;
  readonly genericParameters?: readonly GenericParameterOptions[];
  readonly implFlags?: number;
  /** Makes it a P/Invoke. `flags` are `PInvokeAttributes`. */
  readonly native?: { readonly library: string; readonly entryPoint?: string; readonly flags?: number };
}

const { Abstract, Sealed, Interface, SequentialLayout } = TypeAttributes;
const TYPE_KINDS = {
  class: { flags: 0, base: 'System.Object' },
  'static class': { flags: Abstract | Sealed, base: 'System.Object' },
  struct: { flags: Sealed | SequentialLayout[1], base: 'System.ValueType' },
  enum: { flags: Sealed, base: 'System.Enum' },
  interface: { flags: Interface[1] | Abstract, base: undefined },
} as const;

const { Virtual, NewSlot, HideBySig, SpecialName, RTSpecialName, Static, PInvokeImpl } = MethodAttributes;
const DISPATCH = {
  virtual: Virtual | NewSlot,
  override: Virtual,
  abstract: Virtual | NewSlot | MethodAttributes.Abstract,
} as const;

function choose<Value>(choices: Readonly<Record<string, Value>>, name: string): Value {
  if (Object.hasOwn(choices, name)) return choices[name];
  throw new WriteError(`expected one of ${Object.keys(choices).join(', ')}, found ${name}`);
}

function declareGenericParameters(
  module: ModuleEditor,
  Owner: Token,
  all: readonly GenericParameterOptions[] = [],
): void {
  const { GenericParam, GenericParamConstraint } = module.builder.tables;
  all.forEach((one, index) => {
    const { name, constraints = [], flags } = typeof one === 'string' ? { name: one } : one;
    const row = GenericParam.add({ Number: index, Flags: flags, Owner, Name: name });
    for (const type of constraints) GenericParamConstraint.add({ Owner: row, Constraint: module.type(type).token });
  });
}

export function declareType(module: ModuleEditor, outer: Token, fullName: string, options: TypeOptions): TypeEditor {
  const { TypeDef, NestedClass, ClassLayout } = module.builder.tables;
  const { kind = 'class', baseType, size } = options;
  const { flags, base } = choose<(typeof TYPE_KINDS)[typeof kind]>(TYPE_KINDS, kind);
  const names = outer === NIL ? splitName(fullName) : { TypeNamespace: '', TypeName: fullName };
  module.typeIndex.checkFree(outer, names.TypeNamespace, names.TypeName);
  const Extends = baseType === undefined ? base && module.references.coreType(base) : module.type(baseType).token;
  const layout = (options.flags ?? 0) & SequentialLayout[0] ? ~SequentialLayout[0] : ~0;
  const token = TypeDef.add({ Flags: (flags & layout) | (options.flags ?? 0), ...names, Extends });
  if (outer !== NIL) NestedClass.add({ NestedClass: token, EnclosingClass: outer });
  if (size !== undefined) ClassLayout.add({ ClassSize: size, Parent: token });
  const type = module.typeAt(token) as TypeEditor;
  type.access = options.access ?? 'public';
  declareGenericParameters(module, token, options.genericParameters);
  for (const one of options.interfaces ?? []) type.addInterface(one);
  if (kind === 'enum') {
    type.addField('value__', options.underlying ?? 'int32', {
      flags: FieldAttributes.SpecialName | FieldAttributes.RTSpecialName,
    });
  }
  return type;
}

export function declareField(owner: TypeEditor, name: string, type: TypeLike, options: FieldOptions): FieldEditor {
  const { module } = owner;
  const { isStatic, isReadonly, flags = 0, constant, data } = options;
  const Flags = flags | (isStatic ? FieldAttributes.Static : 0) | (isReadonly ? FieldAttributes.InitOnly : 0);
  const Signature = encodeSignature({ kind: 'field', type: signatureOfType(module, type) });
  const field = module.member(
    module.builder.tables.Field.add({ Flags, Name: checkName(name), Signature }, owner.token),
  ) as FieldEditor;
  field.access = options.access ?? 'public';
  if (constant !== undefined) field.setConstant(constant);
  if (data !== undefined) field.setData(data);
  return field;
}

export function declareMethod(
  owner: TypeEditor,
  name: string,
  options: MethodOptions,
  write?: WriteBody,
): MethodEditor {
  const { module } = owner;
  const { MethodDef, Param, ImplMap, ModuleRef } = module.builder.tables;
  const { native, genericParameters = [], parameters = [], implFlags = 0 } = options;
  const isStatic = options.isStatic || name === '.cctor' || native !== undefined;
  const implied = owner.flags & Interface[1] && !isStatic ? (write ? 'virtual' : 'abstract') : undefined;
  const dispatch = options.dispatch ?? implied;
  const Flags =
    (options.flags ?? 0) |
    HideBySig |
    (isStatic ? Static : 0) |
    (dispatch ? choose(DISPATCH, dispatch) : 0) |
    (name === '.ctor' || name === '.cctor' ? SpecialName | RTSpecialName : 0) |
    (native ? PInvokeImpl : 0);
  const ImplFlags = implFlags | (native ? MethodImplAttributes.PreserveSig : 0);
  const Signature = encodeSignature(
    signatureOfMethod(module, { ...options, isStatic, arity: genericParameters.length }),
  );
  const token = MethodDef.add({ Flags, ImplFlags, Name: checkName(name), Signature }, owner.token);
  const method = module.member(token) as MethodEditor;
  method.access = options.access ?? 'public';
  declareGenericParameters(module, token, genericParameters);
  if (!Array.isArray(parameters))
    for (const [i, Name] of Object.keys(parameters).entries()) Param.add({ Sequence: i + 1, Name }, token);
  if (native !== undefined) {
    const { library, entryPoint = name, flags = PInvokeAttributes.CallConvPlatformapi[1] } = native;
    ImplMap.add({
      MappingFlags: flags,
      MemberForwarded: token,
      ImportName: entryPoint,
      ImportScope: ModuleRef.intern({ Name: library }),
    });
  }
  const isProvided = implFlags & (MethodImplAttributes.Runtime[0] | MethodImplAttributes.InternalCall);
  if (write !== undefined || !(isProvided || Flags & (MethodAttributes.Abstract | PInvokeImpl))) method.setBody(write);
  return method;
}

/** `accessors` is by the names of `MethodSemanticsAttributes`. */
export function declareAccessors(
  module: ModuleEditor,
  Association: Token,
  accessors: Partial<Record<keyof typeof MethodSemanticsAttributes, MethodEditor>>,
): void {
  for (const [part, method] of Object.entries(accessors)) {
    if (method === undefined) continue;
    own(module, method).flags |= SpecialName;
    module.builder.tables.MethodSemantics.add({
      Semantics: choose(MethodSemanticsAttributes, part),
      Method: method.token,
      Association,
    });
  }
}
