import type { Region, Span } from '../../binary/spans.ts';
import { hex } from '../../binary/text.ts';
import type { Column, TableRows } from '../metadata/table.ts';
import type { Token } from '../metadata/token.ts';
import type { CellText } from './cell-text.ts';
import type { Explainer } from './explainer.ts';

/** Nothing else would report an address that leads nowhere, since no span is there. */
function addressValue(explainer: Explainer, column: Column, row: Token): string {
  const rva = column.raw(row);
  if (rva === 0 || explainer.image?.sectionOf(rva) !== undefined) return explainer.address(rva);
  throw column.fault(row, 'an address inside a section', hex(rva));
}

function cellValue(explainer: Explainer, text: CellText, column: Column, row: Token): string {
  try {
    return column.name === 'RVA' ? addressValue(explainer, column, row) : text.cell(column, row);
  } catch (error) {
    explainer.report(error);
    return hex(column.raw(row));
  }
}

function* cellSpans(explainer: Explainer, text: CellText, table: TableRows, from: number): Generator<Span> {
  const columns = Object.values(table.columns);
  for (let index = Math.max(0, Math.floor((from - table.offset) / table.rowSize)); index < table.count; index++) {
    const row = table.token(index + 1);
    const rowPath = table.pathOf(row);
    for (const column of columns) {
      const offset = column.offsetOf(row);
      if (offset + column.width <= from) continue;
      const value = cellValue(explainer, text, column, row);
      yield { offset, size: column.width, path: `${rowPath}.${column.name}`, value, meaning: column.schema.meaning };
    }
  }
}

export function tableRegions(explainer: Explainer, text: CellText): Region[] {
  return Object.values<TableRows>(text.metadata.tables).map((table) => ({
    offset: table.offset,
    size: table.count * table.rowSize,
    path: table.path,
    spans: (from) => cellSpans(explainer, text, table, from),
  }));
}
