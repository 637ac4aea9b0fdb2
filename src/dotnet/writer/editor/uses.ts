/** Types and members as code and signatures name them, wherever they are defined. */
import { LIMITS } from '../../../binary/limits.ts';
import { WriteError } from '../../../binary/write-error.ts';
import { TableNumber } from '../../metadata/table-number.ts';
import { NIL, type Token, tableOf } from '../../metadata/token.ts';
import type { FieldSignature, MethodSignature, TypeSignature } from '../../signatures/type-signature.ts';
import { PRIMITIVES } from '../../types/primitives.ts';
import { decodeType, encodeSignature, encodeType } from '../signature-writer.ts';
import type { TableBuilder } from '../table-builder.ts';
import type { ModuleEditor } from './module-editor.ts';
import { RowView } from './row-view.ts';
import { type MethodShape, signatureOfMethod, signatureOfType, type TypeLike } from './shapes.ts';
import { typeNameOf } from './type-names.ts';

export class TypeUse {
  readonly module: ModuleEditor;
  readonly #from: Token | TypeSignature;

  constructor(module: ModuleEditor, from: Token | TypeSignature) {
    this.module = module;
    this.#from = from;
  }

  /** A TypeDef, TypeRef or TypeSpec. A row is added if the type has none yet. */
  get token(): Token {
    const from = this.#from;
    if (typeof from === 'number') return from;
    if (from.kind === 'named') return from.token;
    if (from.kind === 'primitive') return this.module.references.coreType(PRIMITIVES[from.name].fullName);
    return this.module.builder.tables.TypeSpec.intern({ Signature: encodeType(from) });
  }

  get signature(): TypeSignature {
    const from = this.#from;
    if (typeof from !== 'number') return from;
    if (tableOf(from) !== TableNumber.TypeSpec) return this.module.references.signatureOf(from);
    return decodeType(this.module.builder.tables.TypeSpec.get(from, 'Signature'));
  }

  /** As `Type.ToString()` spells it: ``System.Collections.Generic.List`1[System.Int32]``. */
  get fullName(): string {
    return typeNameOf(this.module, this.#from, 'plain');
  }

  /** With a rank, an array of that many dimensions. */
  array(rank = 1): TypeUse {
    const element = this.signature;
    if (rank === 1) return this.module.type({ kind: 'vector', element });
    const lowerBounds = new Array(Math.min(rank, LIMITS.arrayRank.most)).fill(0);
    return this.module.type({ kind: 'array', element, rank, sizes: [], lowerBounds });
  }

  byref(): TypeUse {
    return this.module.type({ kind: 'byref', element: this.signature });
  }

  pointer(): TypeUse {
    return this.module.type({ kind: 'pointer', element: this.signature });
  }

  /** This generic type with type arguments. */
  of(...types: readonly TypeLike[]): TypeUse {
    const type = this.signature;
    if (type.kind !== 'named' || types.length === 0) throw new WriteError('is no generic definition', this.fullName);
    return this.module.type({
      kind: 'generic',
      type,
      arguments: types.map((one) => signatureOfType(this.module, one)),
    });
  }

  /** A reference to a method of this type. The shape is the declared one: `typeParameter(0)`, not its argument. */
  referenceMethod(name: string, shape: MethodShape = {}): MemberUse {
    return referenceMember(this, name, encodeSignature(signatureOfMethod(this.module, shape)));
  }

  referenceField(name: string, type: TypeLike): MemberUse {
    return referenceMember(this, name, encodeSignature({ kind: 'field', type: signatureOfType(this.module, type) }));
  }
}

export function referenceMember({ module, token }: TypeUse, name: string, signature: Uint8Array): MemberUse {
  return module.member(module.builder.tables.MemberRef.intern({ Class: token, Name: name, Signature: signature }));
}

/** A field or method: a definition, a reference, or a generic method with its type arguments. */
export class MemberUse extends RowView {
  get name(): string {
    return this.table.get(this.row, 'Name') as string;
  }

  /** Undefined for a global member of another module. */
  get declaringType(): TypeUse | undefined {
    const { MemberRef, MethodDef, ModuleRef } = this.module.builder.tables;
    const { row, table } = this;
    const parent = table.name === 'MemberRef' ? MemberRef.get(row, 'Class') : table.ownerOf(row);
    if (parent === NIL || tableOf(parent) === ModuleRef.number) return undefined;
    return this.module.typeAt(tableOf(parent) === MethodDef.number ? MethodDef.ownerOf(parent) : parent);
  }

  /** `System.Console::WriteLine` */
  get fullName(): string {
    return `${this.declaringType?.fullName ?? '<Module>'}::${this.name}`;
  }

  /** As it is declared, whatever type arguments it has here. */
  get signature(): MethodSignature | FieldSignature {
    const signature = this.module.builder.signatureOf(this.row);
    if (signature.kind === 'method' || signature.kind === 'field') return signature;
    throw new WriteError(`expected a method or a field, found a signature of kind ${signature.kind}`, this.fullName);
  }

  /** This member of a generic type, in one instance of that type. */
  on(type: TypeLike): MemberUse {
    return referenceMember(this.module.type(type), this.name, this.table.get(this.row, 'Signature') as Uint8Array);
  }

  /** This generic method with type arguments. */
  of(...types: readonly TypeLike[]): MemberUse {
    const { module, signature } = this;
    const arity = signature.kind === 'method' ? signature.genericParameterCount : 0;
    if (arity === 0 || arity !== types.length) {
      throw new WriteError(`takes ${arity} type arguments, and was given ${types.length}`, this.fullName);
    }
    const Instantiation = encodeSignature({
      kind: 'instantiation',
      arguments: types.map((type) => signatureOfType(module, type)),
    });
    return module.member(module.builder.tables.MethodSpec.intern({ Method: this.row, Instantiation }));
  }

  /** The row that has the name and the signature. */
  protected get row(): Token {
    const { MethodSpec } = this.module.builder.tables;
    return tableOf(this.token) === MethodSpec.number ? MethodSpec.get(this.token, 'Method') : this.token;
  }

  protected get table(): TableBuilder {
    return this.module.builder.tableOf(this.row);
  }
}
