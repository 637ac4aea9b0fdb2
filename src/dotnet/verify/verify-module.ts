import { analyseFlow } from '../flow/method-flow.ts';
import type { MethodDefinition } from '../types/method-definition.ts';
import type { ModuleDefinition } from '../types/module-definition.ts';
import type { Failure } from '../types/resolution.ts';
import type { TypeDefinition } from '../types/type-definition.ts';
import { checkBody } from './body-rules.ts';
import type { VerifyError } from './findings.ts';
import { checkImage } from './image-rules.ts';
import { checkLayout } from './layout-rules.ts';
import { checkEvent, checkField, checkMethod, checkProperty } from './member-rules.ts';
import { ModuleCheck } from './module-check.ts';
import { checkComplete, checkExplicitOverrides, checkOverride } from './override-rules.ts';
import { checkOtherRows } from './row-rules.ts';
import { checkAllCells, checkTables } from './table-rules.ts';
import { checkType } from './type-rules.ts';
import { checkVerifiable } from './verifiability.ts';

export interface VerifyOptions {
  /** Also look for IL that is valid but cannot be proved type-safe. */
  readonly unverifiable?: boolean;
  /** Check these types and methods, and not the module as a whole. */
  readonly only?: readonly (TypeDefinition | MethodDefinition)[];
}

export interface Verification {
  /** At most one for each row and each body. After a cell that cannot be read, only other cells are checked. */
  readonly errors: readonly VerifyError[];
  /** The first such place in each method. Empty unless asked for. */
  readonly unverifiable: readonly VerifyError[];
  /** The references without which some check could not be made. They are no errors. */
  readonly missing: readonly Failure[];
}

class Verifier extends ModuleCheck {
  readonly unverifiable = new Map<string, VerifyError>();
  readonly #wantsUnverifiable: boolean;

  constructor(module: ModuleDefinition, wantsUnverifiable: boolean) {
    super(module);
    this.#wantsUnverifiable = wantsUnverifiable;
  }

  whole(): void {
    if (!checkAllCells(this)) return;
    checkImage(this);
    checkTables(this);
    for (const row of this.module.tables.TypeDef) this.attempt(() => this.type(this.module.entity('TypeDef', row)));
    checkOtherRows(this);
  }

  type(definition: TypeDefinition): void {
    const type = this.system.defined(definition);
    let isSound = this.attempt(() => checkType(this, type), definition);
    for (const field of definition.fields) isSound = this.attempt(() => checkField(this, field), field) && isSound;
    for (const method of definition.methods) isSound = this.method(method) && isSound;
    for (const property of definition.properties) this.attempt(() => checkProperty(this, property), property);
    for (const event of definition.events) this.attempt(() => checkEvent(this, event), event);
    // These would only echo a fault in what they are built on.
    if (!isSound) return;
    this.attempt(() => checkLayout(this, type), definition);
    if (this.attempt(() => checkExplicitOverrides(this, type), definition)) {
      this.attempt(() => checkComplete(this, type), definition);
    }
  }

  /** Tells whether its declaration is sound. */
  method(definition: MethodDefinition): boolean {
    const isSound = this.attempt(() => {
      checkMethod(this, definition);
      checkOverride(this, definition);
    }, definition);
    if (isSound) this.attempt(() => this.#body(definition), definition);
    return isSound;
  }

  #body(definition: MethodDefinition): void {
    this.spend(definition.body?.codeSize ?? 0);
    const flow = analyseFlow(this.system.method(definition));
    if (flow === undefined) return;
    this.spend(flow.localTypes.length);
    checkBody(this, flow);
    if (this.#wantsUnverifiable) this.attempt(() => checkVerifiable(this, flow), definition, this.unverifiable);
  }
}

/**
 * Checks what a runtime would as it loads every type and compiles every method: the tables (ECMA-335 II.22), the
 * signatures, the types, and the flow of types through each body. What cannot be resolved is taken on trust.
 * It throws a `FormatError` only for a module past the limit on work.
 */
export function verifyModule(
  module: ModuleDefinition,
  { unverifiable = false, only }: VerifyOptions = {},
): Verification {
  const verifier = new Verifier(module, unverifiable);
  if (only === undefined) verifier.whole();
  for (const part of only ?? []) {
    verifier.attempt(() => (part.kind === 'type' ? verifier.type(part) : verifier.method(part)), part);
  }
  return {
    errors: [...verifier.errors.values()],
    unverifiable: [...verifier.unverifiable.values()],
    missing: [...verifier.missing.values()],
  };
}
