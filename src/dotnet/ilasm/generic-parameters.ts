import type { StringOffset } from '../metadata/heaps.ts';
import { NIL, type Token } from '../metadata/token.ts';
import type { Context } from './context.ts';
import { genericParameterWords } from './flag-words.ts';
import { type GenericNames, NO_GENERIC_NAMES } from './signature-printer.ts';

/** The GenericParam rows of a type or method, by position. */
export function genericParametersOf({ tables: { GenericParam } }: Context, owner: Token): readonly Token[] {
  const rows = GenericParam.columns.Owner.rowsPointingAt(owner);
  return rows.length < 2 ? rows : rows.toSorted((a, b) => GenericParam.Number(a) - GenericParam.Number(b));
}

/** Sets to zero each name that an earlier one repeats, since the assembler would find the earlier. */
export function blankRepeats({ metadata, names: heap }: Context, names: StringOffset[]): StringOffset[] {
  if (heap.surelyDiffer(names)) return names;
  const seen = new Set<string>();
  return names.map((offset) => {
    const name = metadata.strings.get(offset);
    return (seen.size === seen.add(name).size ? 0 : offset) as StringOffset;
  });
}

export function genericNames(context: Context, parameters: readonly Token[]): GenericNames {
  if (parameters.length === 0) return NO_GENERIC_NAMES;
  const column = context.tables.GenericParam.columns.Name;
  return blankRepeats(
    context,
    parameters.map((parameter) => context.names.offsetIn(column, parameter)),
  );
}

/** `<class (IComparable) T, U>` */
export function printGenericParameters(
  { tables, out, names, references, attributes }: Context,
  parameters: readonly Token[],
): void {
  if (parameters.length === 0) return;
  const { GenericParam, GenericParamConstraint } = tables;
  for (let i = 0; i < parameters.length; i++) {
    out.text(i === 0 ? '<' : ', ').text(genericParameterWords(GenericParam.Flags(parameters[i])));
    const constraints = GenericParamConstraint.columns.Owner.rowsPointingAt(parameters[i]);
    for (const row of constraints) {
      out.text(row === constraints[0] ? '(' : ', ');
      const type = GenericParamConstraint.Constraint(row);
      // With a name in it, the assembler would not match this constraint to its `.param`, and would add a second.
      if (type !== NIL && attributes.has(row)) references.numbered(type);
      else references.cell(GenericParamConstraint.columns.Constraint, row, type);
    }
    if (constraints.length > 0) out.text(') ');
    names.dotted(GenericParam.columns.Name, parameters[i]);
  }
  out.text('>');
}

/** The attributes of generic parameters and of their constraints. */
export function printGenericAttributes(context: Context, parameters: readonly Token[], known: GenericNames): void {
  const { tables, listing, out, names, references, attributes } = context;
  const { GenericParamConstraint } = tables;
  for (let i = 0; i < parameters.length; i++) {
    for (const owner of [parameters[i], ...GenericParamConstraint.columns.Owner.rowsPointingAt(parameters[i])]) {
      if (!attributes.has(owner)) continue;
      listing.start().text(owner === parameters[i] ? '.param type ' : '.param constraint ');
      if (known[i] === 0) out.text(`[${i + 1}]`);
      else names.write(known[i], true);
      if (owner !== parameters[i]) {
        out.text(', ');
        references.token(GenericParamConstraint.Constraint(owner));
      }
      out.newline();
      attributes.printIndented(owner);
    }
  }
}
