/* Pool entries by what they mean. They belong to no pool, so code that holds them can move from class to class. */
import { WriteError } from '../../binary/write-error.ts';
import type { MemberReference, NameAndType } from '../classfile/constant-pool.ts';
import type { ReferenceKind } from '../classfile/pool-tags.ts';

export type ValueConstant =
  | { readonly kind: 'Integer' | 'Float' | 'Double'; readonly value: number }
  | { readonly kind: 'Long'; readonly value: bigint }
  | { readonly kind: 'String'; readonly value: string };

export interface ClassConstant {
  readonly kind: 'Class';
  /** A binary name with slashes, or the descriptor of an array type. */
  readonly name: string;
}

export interface HandleConstant {
  readonly kind: 'MethodHandle';
  readonly referenceKind: ReferenceKind;
  readonly member: MemberReference;
}

/** A constant or a call site that a bootstrap method makes on first use. */
export interface DynamicConstant<Kind extends 'Dynamic' | 'InvokeDynamic' = 'Dynamic'> extends NameAndType {
  readonly kind: Kind;
  readonly bootstrap: HandleConstant;
  readonly bootstrapArguments: readonly Loadable[];
}

/** What `ldc` and a bootstrap method take. */
export type Loadable =
  | ValueConstant
  | ClassConstant
  | HandleConstant
  | DynamicConstant
  | { readonly kind: 'MethodType'; readonly descriptor: string };

export type Constant =
  | Loadable
  | MemberReference
  | DynamicConstant<'InvokeDynamic'>
  | (NameAndType & { readonly kind: 'NameAndType' })
  | { readonly kind: 'Utf8'; readonly value: string }
  | { readonly kind: 'Module' | 'Package'; readonly name: string };

/** Short for a String, an Integer or a Long. */
export type Literal = string | number | bigint;

export function loadable(value: Loadable | Literal): Loadable {
  if (typeof value === 'string') return { kind: 'String', value };
  if (typeof value === 'number') return { kind: 'Integer', value };
  return typeof value === 'bigint' ? { kind: 'Long', value } : value;
}

/** `methodHandle('REF_invokeStatic', 'a/B', 'run', '()V')` */
export function methodHandle(
  referenceKind: ReferenceKind,
  owner: string,
  name: string,
  descriptor: string,
  isInterface: boolean = referenceKind === 'REF_invokeInterface',
): HandleConstant {
  const kind = descriptor[0] !== '(' ? 'Fieldref' : isInterface ? 'InterfaceMethodref' : 'Methodref';
  return { kind: 'MethodHandle', referenceKind, member: { kind, owner, name, descriptor } };
}

/** Passes a whole number through, if it is in the range. */
export function inRange(value: number, least: number, most: number, what: string): number {
  if (Number.isInteger(value) && value >= least && value <= most) return value;
  throw new WriteError(`expected ${what} from ${least} to ${most}, found ${value}`);
}

export function asInt(value: number): number {
  return inRange(value, -(2 ** 31), 2 ** 31 - 1, 'an int');
}
