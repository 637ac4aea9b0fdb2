/** The methods that a class owes its bases and interfaces. ECMA-335 II.10.3 and II.12.2 */
import { oncePer } from '../../../binary/maps.ts';
import type { ExplicitOverride, TypeDefinition } from '../type-definition.ts';
import { isOpaque, lineage } from './casting.ts';
import { dispatch } from './dispatch.ts';
import type { Method } from './members.ts';
import { definedLineage } from './overrides.ts';
import type { DefinedType, Type } from './types.ts';

/** Even a missing `object` is known to have these. */
const VIRTUAL_OBJECT_METHODS = ['Equals', 'GetHashCode', 'ToString'];

/** Whether something that is not found may supply `method`. */
function mayBeSupplied(type: DefinedType, method: Method): boolean {
  const top = lineage(type).at(-1) as Type;
  if (isOpaque(top) || (top.kind === 'unresolved' && VIRTUAL_OBJECT_METHODS.includes(method.name))) return true;
  const isLost = ({ declaration }: ExplicitOverride): boolean =>
    declaration.name === method.name && declaration.kind !== 'method' && declaration.resolve() === undefined;
  if (definedLineage(type).some(({ definition }) => definition.explicitOverrides.some(isLost))) return true;
  return type.interfacesOf(undefined).length > 0 && method.source.module !== type.definition.module;
}

/**
 * A `_VtblGap` only keeps places in a COM interface's table. An interface's own override takes away a default body, and
 * is no method to implement.
 */
const abstractMethodsOf = oncePer((type: TypeDefinition) => {
  const overrides = new Set(type.isInterface ? type.explicitOverrides.map(({ body }) => body) : []);
  return type.methods.filter((one) => one.isAbstract && !one.name.startsWith('_VtblGap') && !overrides.has(one));
});

/** The abstract methods that a class which is not abstract leaves without a body. `onWork` is told how many are next. */
export function* owedMethods(type: DefinedType, onWork?: (methods: number) => void): Generator<Method> {
  const { definition } = type;
  if (definition.isAbstract) return;
  const bases = definedLineage(type.baseType);
  // What a base that is not abstract owes is that base's debt.
  const complete = bases.find((base) => !base.definition.isAbstract);
  const interfaces = [...type.interfaces].filter((owed) => !complete?.interfaces.has(owed));
  for (const owner of [...bases.slice(0, complete && bases.indexOf(complete)), ...interfaces]) {
    if (owner.kind !== 'defined') continue;
    const abstracts = abstractMethodsOf(owner.definition);
    onWork?.(abstracts.length);
    for (const method of abstracts.map((abstract) => owner.method(abstract))) {
      const { outcome } = dispatch(type, method);
      // Of an interface's method, `abstract` and `ambiguous` fail only when it is called.
      const isOwed = owner.isInterface ? outcome === 'unknown' && !mayBeSupplied(type, method) : outcome === 'abstract';
      if (isOwed) yield method;
    }
  }
}
