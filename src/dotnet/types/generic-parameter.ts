import { hasFlag } from '../../binary/flags.ts';
import { GenericParamAttributes } from '../metadata/flags.ts';
import type { Token } from '../metadata/token.ts';
import { Entity } from './entity.ts';
import type { MethodDefinition } from './method-definition.ts';
import type { ModuleDefinition } from './module-definition.ts';
import type { TypeDefinition } from './type-definition.ts';
import { requiredType, type TypeEntity } from './type-reference.ts';

const NONE: readonly GenericParameter[] = [];

/** ECMA-335 II.22.20 */
export class GenericParameter extends Entity {
  readonly kind = 'genericParameter';
  readonly name: string;
  /** From 0. */
  readonly index: number;
  /** See `GenericParamAttributes`. */
  readonly flags: number;

  constructor(module: ModuleDefinition, token: Token) {
    super(module, token);
    const { GenericParam } = module.tables;
    this.name = GenericParam.Name(token);
    this.index = GenericParam.Number(token);
    this.flags = GenericParam.Flags(token);
  }

  get owner(): TypeDefinition | MethodDefinition {
    const { GenericParam, MethodDef } = this.module.tables;
    const owner = this.module.read(() => GenericParam.Owner(this.token));
    return this.module.entity(MethodDef.has(owner) ? 'MethodDef' : 'TypeDef', owner);
  }

  get variance(): 'out' | 'in' | undefined {
    if (hasFlag(this.flags, GenericParamAttributes.Covariant)) return 'out';
    return hasFlag(this.flags, GenericParamAttributes.Contravariant) ? 'in' : undefined;
  }

  /** The types that an argument must derive from or implement. `class`, `struct` and `new()` are in `flags`. */
  get constraints(): readonly TypeEntity[] {
    const { module, token } = this;
    const table = module.tables.GenericParamConstraint;
    return module.entities('GenericParamConstraint', () => table.where('Owner', token)).map((row) => row.type);
  }
}

/** A GenericParamConstraint row, which can carry attributes. */
export class GenericConstraint extends Entity {
  readonly kind = 'genericConstraint';

  get owner(): GenericParameter {
    const { module } = this;
    return module.read(() => module.entity('GenericParam', module.tables.GenericParamConstraint.Owner(this.token)));
  }

  get type(): TypeEntity {
    return requiredType(this, this.module.tables.GenericParamConstraint, 'Constraint');
  }
}

export function genericParametersOf({ module, token }: TypeDefinition | MethodDefinition): readonly GenericParameter[] {
  const rows = module.tables.GenericParam.where('Owner', token);
  if (rows.length === 0) return NONE;
  const parameters: GenericParameter[] = [];
  for (const row of rows) parameters.push(module.entity('GenericParam', row));
  return parameters.length === 1 ? parameters : parameters.sort((a, b) => a.index - b.index);
}
