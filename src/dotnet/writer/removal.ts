/** Works out what goes with the rows that were removed. */

import { addTo } from '../../binary/maps.ts';
import { SORT_KEYS } from '../metadata/schema.ts';
import type { TableName } from '../metadata/table-number.ts';
import { makeToken, type Token } from '../metadata/token.ts';
import { isAlias } from '../signatures/ilasm-alias.ts';
import type { ColumnBuilder } from './column-builder.ts';
import type { ModuleBuilder } from './module-builder.ts';
import { mapSignature } from './signature-writer.ts';
import type { TableBuilder } from './table-builder.ts';

/** Beside its owner and its sort key, the columns that a row makes no sense without. */
const NEEDS: Partial<Record<TableName, readonly string[]>> = {
  MethodSemantics: ['Method'],
  MethodImpl: ['MethodBody'],
  TypeRef: ['ResolutionScope'],
  MemberRef: ['Class', 'Signature'],
  TypeSpec: ['Signature'],
  MethodSpec: ['Method', 'Instantiation'],
  StandAloneSig: ['Signature'],
};

function neededColumns(table: TableBuilder): ColumnBuilder[] {
  const key = SORT_KEYS[table.name];
  const named = [...(key ? [key] : []), ...(NEEDS[table.name] ?? [])].map((name) => table.column(name));
  return table.owners ? [table.owners, ...named] : named;
}

/**
 * Each row that is not to be written, with the removed row that it goes because of. That is members, nested types,
 * attributes and the like, and also the references and signatures that mention a removed row: compilers share those,
 * so they belong to nobody, and it is whoever still uses one that is at fault.
 */
export function removedRows(module: ModuleBuilder): Map<Token, Token> {
  const causes = new Map<Token, Token>();
  for (const { number, removed } of module.allTables) {
    for (const row of removed) causes.set(makeToken(number, row), makeToken(number, row));
  }
  if (causes.size === 0) return causes;

  const dependents = new Map<number, Token[]>();
  function depend(dependent: Token, on: Token): Token {
    addTo(dependents, on, dependent);
    return on;
  }
  const isAliasCell = (content: string, cell: number): boolean =>
    content === 'typeSpec' && isAlias(module.heaps.blobs.get(cell));
  const { TypeDef, TypeRef, TypeSpec, AssemblyRef, ModuleRef, NestedClass } = module.tables;
  const mayLoseTypes = [TypeDef, TypeRef, TypeSpec, AssemblyRef, ModuleRef].some(({ removed }) => removed.size > 0);
  for (const table of module.allTables) {
    for (const { schema, cells } of neededColumns(table)) {
      for (let row = 1; row <= table.count; row++) {
        const token = makeToken(table.number, row);
        if (schema.kind !== 'blob') depend(token, cells[row] as Token);
        else if (cells[row] !== 0 && (mayLoseTypes || isAliasCell(schema.content, cells[row]))) {
          const content = schema.content === 'typeSpec' ? 'typeSpec' : 'signature';
          mapSignature(module.heaps.blobs.get(cells[row]), content, (type) => depend(token, type));
        }
      }
    }
  }
  for (const row of NestedClass) depend(NestedClass.get(row, 'NestedClass'), NestedClass.get(row, 'EnclosingClass'));

  // A map's iteration takes in what is added on the way.
  for (const [token, cause] of causes) {
    for (const dependent of dependents.get(token) ?? []) if (!causes.has(dependent)) causes.set(dependent, cause);
  }
  return causes;
}
