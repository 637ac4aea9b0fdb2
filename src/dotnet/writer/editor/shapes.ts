/** How callers describe types and methods, and the signatures that those descriptions mean. */
import { WriteError } from '../../../binary/write-error.ts';
import {
  type CallingConvention,
  type MethodSignature,
  PRIMITIVE_CODES,
  type PrimitiveName,
  type TypeSignature,
} from '../../signatures/type-signature.ts';
import type { ModuleEditor } from './module-editor.ts';
import type { TypeUse } from './uses.ts';

/** A primitive by its ILAsm name, a type of the module being edited, or a signature with that module's tokens. */
export type TypeLike = PrimitiveName | TypeUse | TypeSignature;

export interface MethodShape {
  readonly isStatic?: boolean;
  /** `void` if left out. */
  readonly returns?: TypeLike;
  /** The types in order, or an object with a type for each name. */
  readonly parameters?: readonly TypeLike[] | Readonly<Record<string, TypeLike>>;
  /** How many type parameters the method itself has. */
  readonly arity?: number;
  readonly convention?: CallingConvention;
}

/** `!0`: a type parameter of the type that declares the member. */
export function typeParameter(index: number): TypeSignature {
  return { kind: 'typeParameter', index };
}

/** `!!0`: a type parameter of the method. */
export function methodParameter(index: number): TypeSignature {
  return { kind: 'methodParameter', index };
}

/** A token of another module would silently name something else here. */
export function own<Item extends { readonly module: ModuleEditor; readonly fullName: string }>(
  module: ModuleEditor,
  item: Item,
): Item {
  if (item?.module === module) return item;
  if (item?.module === undefined) throw new WriteError(`expected a type or a member, found ${String(item)}`);
  throw new WriteError(`${item.fullName} belongs to another module: import it first`);
}

export function signatureOfType(module: ModuleEditor, type: TypeLike): TypeSignature {
  if (typeof type !== 'string') return 'module' in type ? own(module, type).signature : type;
  if (Object.hasOwn(PRIMITIVE_CODES, type)) return { kind: 'primitive', name: type };
  throw new WriteError(`expected one of ${Object.keys(PRIMITIVE_CODES).join(', ')}, found ${type}`);
}

export function signatureOfMethod(module: ModuleEditor, shape: MethodShape): MethodSignature {
  const parameters = Object.values(shape.parameters ?? []).map((type) => signatureOfType(module, type));
  return {
    kind: 'method',
    convention: shape.convention ?? 'default',
    hasThis: !shape.isStatic,
    explicitThis: false,
    genericParameterCount: shape.arity ?? 0,
    returnType: signatureOfType(module, shape.returns ?? 'void'),
    parameters,
    fixedParameterCount: parameters.length,
  };
}
