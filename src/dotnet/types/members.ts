/** Fields, properties and events. */
import { hasFlag } from '../../binary/flags.ts';
import { FieldAttributes, MethodSemanticsAttributes } from '../metadata/flags.ts';
import { NIL, type Token } from '../metadata/token.ts';
import { fieldType, propertySignature } from '../signatures/signatures.ts';
import type { PropertySignature, TypeSignature } from '../signatures/type-signature.ts';
import { type Access, memberAccess, widest } from './access.ts';
import { ConstantOwner, Entity } from './entity.ts';
import type { MethodDefinition } from './method-definition.ts';
import type { ModuleDefinition } from './module-definition.ts';
import type { TypeDefinition } from './type-definition.ts';
import type { TypeEntity } from './type-reference.ts';

export class FieldDefinition extends ConstantOwner {
  readonly kind = 'field';
  readonly name: string;
  /** See `FieldAttributes`. */
  readonly flags: number;

  constructor(module: ModuleDefinition, token: Token) {
    super(module, token);
    this.name = module.tables.Field.Name(token);
    this.flags = module.tables.Field.Flags(token);
  }

  get declaringType(): TypeDefinition {
    return this.module.ownerOf(this.token, 'TypeDef');
  }

  get type(): TypeSignature {
    return this.module.decode(this.module.tables.Field.columns.Signature, this.token, fieldType);
  }

  get access(): Access {
    return memberAccess(this.flags);
  }

  get isStatic(): boolean {
    return hasFlag(this.flags, FieldAttributes.Static);
  }

  /** A constant, which has no storage. */
  get isLiteral(): boolean {
    return hasFlag(this.flags, FieldAttributes.Literal);
  }

  /** What an explicit layout gives it. */
  get explicitOffset(): number | undefined {
    const { FieldLayout } = this.module.tables;
    const row = FieldLayout.firstWhere('Field', this.token);
    return row === NIL ? undefined : FieldLayout.Offset(row);
  }
}

/** The methods that play any of `parts`, which are `MethodSemanticsAttributes`, or all of them. */
function accessorsOf({ module, token }: Entity, parts = ~0): readonly MethodDefinition[] {
  const { MethodSemantics } = module.tables;
  return module.entities('MethodDef', () =>
    MethodSemantics.where('Association', token)
      .filter((row) => hasFlag(MethodSemantics.Semantics(row), parts))
      .map(MethodSemantics.Method),
  );
}

export class PropertyDefinition extends ConstantOwner {
  readonly kind = 'property';
  readonly name: string;
  /** See `PropertyAttributes`. */
  readonly flags: number;

  constructor(module: ModuleDefinition, token: Token) {
    super(module, token);
    this.name = module.tables.Property.Name(token);
    this.flags = module.tables.Property.Flags(token);
  }

  get declaringType(): TypeDefinition {
    return this.module.ownerOf(this.token, 'TypeDef');
  }

  /** Its parameters are an indexer's. */
  get signature(): PropertySignature {
    return this.module.decode(this.module.tables.Property.columns.Type, this.token, propertySignature);
  }

  get type(): TypeSignature {
    return this.signature.type;
  }

  get accessors(): readonly MethodDefinition[] {
    return accessorsOf(this);
  }

  get getter(): MethodDefinition | undefined {
    return accessorsOf(this, MethodSemanticsAttributes.Getter)[0];
  }

  get setter(): MethodDefinition | undefined {
    return accessorsOf(this, MethodSemanticsAttributes.Setter)[0];
  }

  /** The widest of its accessors'. */
  get access(): Access {
    return widest(this.accessors.map((method) => method.access));
  }

  get isStatic(): boolean {
    return this.accessors.some((method) => method.isStatic);
  }
}

export class EventDefinition extends Entity {
  readonly kind = 'event';
  readonly name: string;
  /** See `EventAttributes`. */
  readonly flags: number;

  constructor(module: ModuleDefinition, token: Token) {
    super(module, token);
    this.name = module.tables.Event.Name(token);
    this.flags = module.tables.Event.EventFlags(token);
  }

  get declaringType(): TypeDefinition {
    return this.module.ownerOf(this.token, 'TypeDef');
  }

  /** The delegate type of its handlers. IL may leave it out. */
  get type(): TypeEntity | undefined {
    const type = this.module.read(() => this.module.tables.Event.EventType(this.token));
    return type === NIL ? undefined : this.module.type(type);
  }

  get accessors(): readonly MethodDefinition[] {
    return accessorsOf(this);
  }

  get adder(): MethodDefinition | undefined {
    return accessorsOf(this, MethodSemanticsAttributes.AddOn)[0];
  }

  get remover(): MethodDefinition | undefined {
    return accessorsOf(this, MethodSemanticsAttributes.RemoveOn)[0];
  }

  /** The widest of its accessors'. */
  get access(): Access {
    return widest(this.accessors.map((method) => method.access));
  }

  get isStatic(): boolean {
    return this.accessors.some((method) => method.isStatic);
  }
}
