import { FormatError } from '../../binary/errors.ts';
import { LIMITS, type LimitName } from '../../binary/limits.ts';
import type { TableRows } from '../metadata/table.ts';
import { NIL, type Token, tableOf } from '../metadata/token.ts';
import { type Constant, constantValue } from '../signatures/constant.ts';
import type { CustomAttribute } from './custom-attribute.ts';
import type { ModuleDefinition } from './module-definition.ts';
import type { Resolution } from './resolution.ts';
import type { TypeDefinition } from './type-definition.ts';

/**
 * A row of a module, as an object. `ModuleDefinition.entity` makes each one once, so `===` is identity. A constructor
 * reads its own row's names and flags; all else is read when first asked for, inside `module.read`.
 */
export abstract class Entity {
  // Only declared: defining fields for twenty subclasses in one place is several times slower than assigning them.
  declare readonly module: ModuleDefinition;
  declare readonly token: Token;
  declare private knownAttributes: readonly CustomAttribute[] | undefined;

  constructor(module: ModuleDefinition, token: Token) {
    this.module = module;
    this.token = token;
    this.knownAttributes = undefined;
  }

  /** Those written on this very entity: none is inherited. */
  get attributes(): readonly CustomAttribute[] {
    this.knownAttributes ??= this.module.attributesOf(this.token);
    return this.knownAttributes;
  }

  /** By the full name of the attribute's type: `System.ObsoleteAttribute`. */
  findAttribute(fullName: string): CustomAttribute | undefined {
    const row = this.attributeRow(fullName);
    return row === NIL ? undefined : this.module.entity('CustomAttribute', row);
  }

  hasAttribute(fullName: string): boolean {
    return this.attributeRow(fullName) !== NIL;
  }

  /** An error about the row as a whole. */
  fault(expected: string, found: string): FormatError {
    const table = this.module.metadata.table(tableOf(this.token)) as TableRows;
    const offset = table.offset + table.indexOf(this.token) * table.rowSize;
    return new FormatError({ offset, structure: table.pathOf(this.token), expected, found }).inFile(this.module.path);
  }

  /** For a limit on something that grows out of this row. */
  checkLimit(name: LimitName, value: number): void {
    if (value > LIMITS[name].most) throw this.fault(`at most the limit of ${LIMITS[name].text}`, `${value}`);
  }

  private attributeRow(fullName: string): Token {
    const { module, token } = this;
    const { Parent } = module.tables.CustomAttribute.columns;
    let row = token === NIL ? NIL : Parent.firstPointingAt(token);
    while (row !== NIL && module.attributeTypeName(row) !== fullName) row = Parent.nextAlike(row);
    return row;
  }
}

/** A field, method, property or event. */
export abstract class Member extends Entity {
  declare readonly name: string;
  /** See `FieldAttributes`, `MethodAttributes` and so on. */
  declare readonly flags: number;

  constructor(module: ModuleDefinition, token: Token, name: string, flags: number) {
    super(module, token);
    this.name = name;
    this.flags = flags;
  }

  get declaringType(): TypeDefinition {
    return this.module.ownerOf(this.token, 'TypeDef');
  }
}

/** Of a field, parameter or property. */
export function constantOf({ module, token }: Entity): Constant | undefined {
  const row = module.tables.Constant.firstWhere('Parent', token);
  return row === NIL ? undefined : module.read(() => constantValue(module.metadata, row));
}

/** A row that names something which may be in another file, or nowhere. */
export abstract class Reference<Definition> extends Entity {
  #resolution: Resolution<Definition> | undefined;

  /** What the reference leads to, or why it leads nowhere. */
  get resolution(): Resolution<Definition> {
    this.#resolution ??= this.module.read(() => this.find());
    return this.#resolution;
  }

  /** `undefined` when it is not found: `resolution.failure` says why. */
  resolve(): Definition | undefined {
    return this.resolution.definition;
  }

  protected abstract find(): Resolution<Definition>;
}
