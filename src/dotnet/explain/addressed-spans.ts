import { previewBytes, type Span } from '../../binary/spans.ts';
import { bodyPath } from '../cil/instructions.ts';
import { methodBody } from '../cil/method-body.ts';
import { NIL, rowOf, type Token } from '../metadata/token.ts';
import type { DotnetModule } from '../module.ts';
import { isScalar, SCALAR_SIZES } from '../signatures/constant.ts';
import { fieldType } from '../signatures/signatures.ts';
import { withoutModifiers } from '../signatures/type-signature.ts';
import { bodySpans } from './body-spans.ts';
import type { Explainer } from './explainer.ts';
import { OwnerIndex } from './owner-index.ts';

/** `undefined` when only a type system could tell. */
function declaredSize({ metadata, tables }: DotnetModule, field: Token): number | undefined {
  const type = withoutModifiers(fieldType(metadata, field));
  if (type.kind === 'primitive') return isScalar(type.name) ? SCALAR_SIZES[type.name] : undefined;
  const layout = type.kind === 'named' ? tables.ClassLayout.firstWhere('Parent', type.token) : NIL;
  return layout === NIL ? undefined : tables.ClassLayout.ClassSize(layout) || undefined;
}

/** What rows point at by address: method bodies and the data of fields. Each one ends, at the latest, at the next. */
export class AddressedSpans {
  readonly #explainer: Explainer;
  readonly #module: DotnetModule;
  #owners: OwnerIndex | undefined;

  constructor(explainer: Explainer, module: DotnetModule) {
    this.#explainer = explainer;
    this.#module = module;
  }

  /** Of those that start between `start` and `end`, from the last one that starts at or before `from`. */
  *between(start: number, end: number, from: number): Generator<Span> {
    this.#owners ??= this.#findOwners();
    const owners = this.#owners;
    const first = Math.max(owners.seek(start - 1) + 1, owners.seek(from));
    for (let index = first; owners.offsetAt(index) < end; index++) {
      const offset = owners.offsetAt(index);
      const limit = Math.min(owners.offsetAt(index + 1), end);
      const owner = owners.ownerAt(index);
      if (this.#module.tables.MethodDef.has(owner)) yield* this.#method(owner, offset, limit, from);
      else yield this.#fieldData(owner, offset, limit);
    }
  }

  #findOwners(): OwnerIndex {
    const { image, tables } = this.#module;
    const { MethodDef, FieldRVA } = tables;
    return new OwnerIndex(MethodDef.count + FieldRVA.count, (add) => {
      for (const column of [MethodDef.columns.RVA, FieldRVA.columns.RVA]) {
        const last = column.table.token(column.table.count);
        for (let row = column.table.token(1); row <= last; row++) {
          const offset = image.storedAt(column.raw(row));
          if (offset !== undefined && offset < image.bytes.length) add(offset, row);
        }
      }
    });
  }

  *#method(method: Token, offset: number, limit: number, from: number): Generator<Span> {
    let reached = offset;
    try {
      const body = methodBody(this.#module, method);
      if (body === undefined) {
        const meaning = `The native code of ${this.#explainer.token(method, offset, '')}, and what follows it.`;
        yield this.#opaque(offset, limit, `MethodDef[${rowOf(method)}].native_code`, meaning);
        return;
      }
      for (const span of bodySpans(this.#explainer, body, from)) {
        reached = span.offset + span.size;
        yield reached > limit ? { ...span, size: limit - span.offset } : span;
        if (reached >= limit) return;
      }
    } catch (error) {
      this.#explainer.report(error);
      yield this.#opaque(reached, limit, `${bodyPath(method)}.unread`, 'Not read: the damage starts here.');
    }
  }

  #fieldData(row: Token, offset: number, limit: number): Span {
    const explainer = this.#explainer;
    const field = explainer.attempt(() => this.#module.tables.FieldRVA.Field(row)) ?? NIL;
    const size = explainer.attempt(() => declaredSize(this.#module, field));
    const extent = size === undefined ? ', and what follows it: its size is not declared here' : '';
    const meaning = `The initial bytes of ${explainer.token(field, offset, '')}${extent}.`;
    return this.#opaque(offset, Math.min(offset + (size ?? limit), limit), `Field[${rowOf(field)}].data`, meaning);
  }

  #opaque(offset: number, end: number, path: string, meaning: string): Span {
    return { offset, size: end - offset, path, value: previewBytes(this.#module.bytes.subarray(offset, end)), meaning };
  }
}
