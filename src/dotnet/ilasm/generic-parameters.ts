import { phraseByFlags } from '../../binary/phrase.ts';
import type { StringOffset } from '../metadata/heaps.ts';
import type { Column } from '../metadata/table.ts';
import { NIL, type Token } from '../metadata/token.ts';
import type { Context } from './context.ts';
import { genericParameterWords } from './flag-words.ts';
import { type GenericNames, NO_GENERIC_NAMES } from './signature-printer.ts';

const flagPhrase = phraseByFlags(genericParameterWords);

/** The GenericParam rows of a type or method, by position. */
export function genericParametersOf({ tables: { GenericParam } }: Context, owner: Token): readonly Token[] {
  const rows = GenericParam.columns.Owner.rowsPointingAt(owner);
  return rows.length < 2 ? rows : inOrder(rows, GenericParam.columns.Number);
}

function inOrder(rows: readonly Token[], numbers: Column): readonly Token[] {
  const isInOrder = rows.every((row, i) => numbers.raw(row) === i);
  return isInOrder ? rows : rows.toSorted((a, b) => numbers.raw(a) - numbers.raw(b));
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
  const names: StringOffset[] = [];
  for (let i = 0; i < parameters.length; i++) names.push(context.names.offsetIn(column, parameters[i]));
  return blankRepeats(context, names);
}

/** `<class (IComparable) T, U>` */
export function printGenericParameters(
  { tables, listing, out, names, references, attributes }: Context,
  parameters: readonly Token[],
): void {
  if (parameters.length === 0) return;
  const { GenericParam, GenericParamConstraint } = tables;
  for (let i = 0; i < parameters.length; i++) {
    out.text(i === 0 ? '<' : ', ');
    listing.put(flagPhrase(GenericParam.Flags(parameters[i])));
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
  const { tables, attributes } = context;
  const owners = tables.GenericParamConstraint.columns.Owner;
  for (let i = 0; i < parameters.length; i++) {
    if (attributes.has(parameters[i])) printParamDirective(context, parameters[i], i, known[i]);
    for (let row = owners.firstPointingAt(parameters[i]); row !== NIL; row = owners.nextAlike(row)) {
      if (attributes.has(row)) printParamDirective(context, row, i, known[i]);
    }
  }
}

/** `owner` is the generic parameter at `index`, or one of its constraints. */
function printParamDirective(context: Context, owner: Token, index: number, name: StringOffset): void {
  const { tables, listing, out, names, references, attributes } = context;
  const isConstraint = tables.GenericParamConstraint.has(owner);
  listing.start().text(isConstraint ? '.param constraint ' : '.param type ');
  if (name === 0) out.text(`[${index + 1}]`);
  else names.write(name, true);
  if (isConstraint) {
    out.text(', ');
    references.token(tables.GenericParamConstraint.Constraint(owner));
  }
  out.newline();
  attributes.printIndented(owner);
}
