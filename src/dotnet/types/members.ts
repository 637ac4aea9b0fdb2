/** Fields, properties and events. */
import { hasFlag } from '../../binary/flags.ts';
import { FieldAttributes, MethodSemanticsAttributes } from '../metadata/flags.ts';
import { NIL, type Token } from '../metadata/token.ts';
import type { Constant } from '../signatures/constant.ts';
import { fieldType, propertySignature } from '../signatures/signatures.ts';
import type { PropertySignature, TypeSignature } from '../signatures/type-signature.ts';
import { type Access, memberAccess, widest } from './access.ts';
import { constantOf, Member } from './entity.ts';
import type { MethodDefinition } from './method-definition.ts';
import type { ModuleDefinition } from './module-definition.ts';
import type { TypeEntity } from './type-reference.ts';

export class FieldDefinition extends Member {
  readonly kind = 'field';

  constructor(module: ModuleDefinition, token: Token) {
    super(module, token, module.tables.Field.Name(token), module.tables.Field.Flags(token));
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

  /** It has a `constant` and no storage. */
  get isLiteral(): boolean {
    return hasFlag(this.flags, FieldAttributes.Literal);
  }

  get constant(): Constant | undefined {
    return constantOf(this);
  }

  /** What an explicit layout gives it. */
  get explicitOffset(): number | undefined {
    const { FieldLayout } = this.module.tables;
    const row = FieldLayout.firstWhere('Field', this.token);
    return row === NIL ? undefined : FieldLayout.Offset(row);
  }
}

/** A property or an event: a name for some methods. */
abstract class AccessorGroup extends Member {
  get accessors(): readonly MethodDefinition[] {
    return this.accessorsFor(~0);
  }

  /** The widest of its accessors'. */
  get access(): Access {
    return widest(this.accessors.map((method) => method.access));
  }

  get isStatic(): boolean {
    return this.accessors.some((method) => method.isStatic);
  }

  /** The methods that play any of `parts`, which are `MethodSemanticsAttributes`. */
  protected accessorsFor(parts: number): readonly MethodDefinition[] {
    const { MethodSemantics } = this.module.tables;
    return this.module.entities('MethodDef', () =>
      MethodSemantics.where('Association', this.token)
        .filter((row) => hasFlag(MethodSemantics.Semantics(row), parts))
        .map(MethodSemantics.Method),
    );
  }
}

export class PropertyDefinition extends AccessorGroup {
  readonly kind = 'property';

  constructor(module: ModuleDefinition, token: Token) {
    super(module, token, module.tables.Property.Name(token), module.tables.Property.Flags(token));
  }

  /** Its parameters are an indexer's. */
  get signature(): PropertySignature {
    return this.module.decode(this.module.tables.Property.columns.Type, this.token, propertySignature);
  }

  get type(): TypeSignature {
    return this.signature.type;
  }

  get constant(): Constant | undefined {
    return constantOf(this);
  }

  get getter(): MethodDefinition | undefined {
    return this.accessorsFor(MethodSemanticsAttributes.Getter)[0];
  }

  get setter(): MethodDefinition | undefined {
    return this.accessorsFor(MethodSemanticsAttributes.Setter)[0];
  }
}

export class EventDefinition extends AccessorGroup {
  readonly kind = 'event';

  constructor(module: ModuleDefinition, token: Token) {
    super(module, token, module.tables.Event.Name(token), module.tables.Event.EventFlags(token));
  }

  /** The delegate type of its handlers. IL may leave it out. */
  get type(): TypeEntity | undefined {
    const type = this.module.read(() => this.module.tables.Event.EventType(this.token));
    return type === NIL ? undefined : this.module.type(type);
  }

  get adder(): MethodDefinition | undefined {
    return this.accessorsFor(MethodSemanticsAttributes.AddOn)[0];
  }

  get remover(): MethodDefinition | undefined {
    return this.accessorsFor(MethodSemanticsAttributes.RemoveOn)[0];
  }
}
