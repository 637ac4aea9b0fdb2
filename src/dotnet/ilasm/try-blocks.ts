import type { ExceptionClause } from '../cil/exception-clauses.ts';

/** Deeper than this, indentation would hide more than it shows. */
const MOST_LEVELS = 64;

/** A brace in the text, before the instruction at `offset`. */
export interface Brace {
  readonly offset: number;
  readonly opens: boolean;
  readonly block: 'try' | 'filter' | 'handler';
  readonly clause: ExceptionClause;
}

/** A protected range with the handlers that follow it, end to end. */
interface Statement {
  readonly start: number;
  end: number;
  readonly clauses: ExceptionClause[];
}

function statementsOf(clauses: readonly ExceptionClause[]): Statement[] | undefined {
  const byRange = new Map<string, Statement>();
  for (const clause of clauses) {
    const range = `${clause.tryStart}-${clause.tryEnd}`;
    const statement = byRange.get(range) ?? { start: clause.tryStart, end: clause.tryEnd, clauses: [] };
    if (clause.filterStart !== statement.end) return undefined;
    statement.clauses.push(clause);
    statement.end = clause.handlerEnd;
    byRange.set(range, statement);
  }
  return [...byRange.values()].sort((a, b) => a.start - b.start || b.end - a.end);
}

/**
 * The braces of nested `.try` blocks, in the order of the text. Undefined unless the assembler, which makes a clause
 * as each handler closes, would make exactly these clauses in exactly this order.
 */
export function nestClauses(clauses: readonly ExceptionClause[]): Brace[] | undefined {
  const statements = statementsOf(clauses);
  if (statements === undefined) return undefined;
  const braces: Brace[] = [];
  let next = 0;
  let closed = 0;

  const placeBlock = (
    block: Brace['block'],
    clause: ExceptionClause,
    start: number,
    end: number,
    level: number,
  ): boolean => {
    braces.push({ offset: start, opens: true, block, clause });
    const fits = start < end && level <= MOST_LEVELS && placeStatements(start, end, level + 1);
    braces.push({ offset: end, opens: false, block, clause });
    return fits;
  };

  const placeStatements = (start: number, end: number, level: number): boolean => {
    for (let free = start; next < statements.length && statements[next].start < end; ) {
      const statement = statements[next++];
      const first = statement.clauses[0];
      if (statement.start < free || statement.end > end) return false;
      if (!placeBlock('try', first, first.tryStart, first.tryEnd, level)) return false;
      for (const clause of statement.clauses) {
        const { kind, filterStart, handlerStart, handlerEnd } = clause;
        if (kind === 'filter' && !placeBlock('filter', clause, filterStart, handlerStart, level)) return false;
        if (!placeBlock('handler', clause, handlerStart, handlerEnd, level) || clause !== clauses[closed++])
          return false;
      }
      free = statement.end;
    }
    return true;
  };

  return placeStatements(0, Number.POSITIVE_INFINITY, 1) ? braces : undefined;
}
