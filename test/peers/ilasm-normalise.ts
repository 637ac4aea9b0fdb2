/** Takes out of ildasm's text what ilasm cannot keep, whatever it is given. docs/ilasm.md lists the same things. */
import { RuntimeFlags } from '../../src/dotnet/pe/cli-header.ts';

const IMAGE_LINE =
  /^\s*(\/\/ (MVID:|Image base:|Metadata version:|Offset:|--- The following custom)|\.imagebase |\.stackreserve |$)/;
/** ilasm gives a class whose fields have offsets a layout row, which then says nothing. */
const EMPTY_LAYOUT = /^ *\.pack 0\n *\.size 0\n/gm;
const DATA_LABEL = /\b[DIT]_[0-9A-F]{8}\b/g;
/** ilasm sorts the tables of these with an unstable sort. */
const UNORDERED = /^\s*\.(custom|permissionset|override|get|set|addon|removeon|fire|other)\b/;
const STATEMENT_START = /^\s*(\.[a-z]|[{}]\s*(\/\/.*)?$|IL_|\/\/)/;

/** ildasm shows DebuggableAttribute as a comment. */
function uncomment(line: string): string {
  return line.replace(/^(\s*)\/\/ {2}(\.custom |\s{8})/, '$1$2');
}

/** Joins each directive with the lines that continue it. */
function statementsOf(text: string): string[] {
  const statements: string[] = [];
  for (const line of text.replace(EMPTY_LAYOUT, '').split('\n').map(uncomment)) {
    if (IMAGE_LINE.test(line)) continue;
    if (statements.length > 0 && !STATEMENT_START.test(line)) statements[statements.length - 1] += `\n${line}`;
    else statements.push(line);
  }
  return statements;
}

/** A data label becomes its number in order of first use, and the padding between data goes. */
function withoutAddresses(statements: readonly string[]): string[] {
  const labels = new Map<string, string>();
  function relabel(label: string): string {
    if (!labels.has(label)) labels.set(label, `${label[0]}_${labels.size}`);
    return labels.get(label) as string;
  }
  return statements.flatMap((statement) => {
    const flags = /^\.corflags (\w+)/.exec(statement);
    if (flags !== null) return `.corflags ${Number(flags[1]) & ~RuntimeFlags.StrongNameSigned}`;
    if (!/^\s*\.(field|data|vtfixup) /.test(statement)) return statement;
    const isPadding = /^\.data .*= int8\[\d+\]/.test(statement) && !labels.has(statement.match(DATA_LABEL)?.[0] ?? '');
    return isPadding ? [] : statement.replace(DATA_LABEL, relabel);
  });
}

/** Sorts each run of unordered directives. A run never spans two owners, since an owner's own line ends it. */
function sortRuns(statements: string[]): string[] {
  const indentOf = (index: number): number => UNORDERED.exec(statements[index] ?? '')?.[0].indexOf('.') ?? -1;
  for (let start = 0, end = 1; start < statements.length; start = end++) {
    if (indentOf(start) < 0) continue;
    while (indentOf(end) === indentOf(start)) end++;
    for (const [i, statement] of statements.slice(start, end).sort().entries()) statements[start + i] = statement;
  }
  return statements;
}

export function normalise(text: string): string[] {
  return sortRuns(withoutAddresses(statementsOf(text)));
}
