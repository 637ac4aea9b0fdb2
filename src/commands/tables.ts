import { reading } from '../binary/errors.ts';
import { nearest } from '../binary/nearest.ts';
import { hex } from '../binary/text.ts';
import { Metadata } from '../dotnet/metadata/metadata.ts';
import { InputError } from '../workspace/input-error.ts';
import type { Inputs, Module } from '../workspace/inputs.ts';
import type { CodeFile } from '../workspace/opener.ts';
import { Selection, type Selectors } from '../workspace/selection.ts';
import type { Watcher } from '../workspace/watcher.ts';
import { onlyFile } from './only-file.ts';
import { dotnetTables } from './tables/dotnet.ts';
import { jvmTables } from './tables/jvm.ts';
import type { RawFile, RawTable, RowDetail } from './tables/raw-table.ts';

export interface Tables extends RawFile {
  readonly path: string;
  /** By name, in any letter case, or by number: `MethodDef`, `6`, `0x0A`, `#Strings`, `constant_pool`. */
  table(name: string): RawTable;
}

function plain(name: string): string {
  return name.toLowerCase().replace(/[#_\s-]/g, '');
}

function findTable(all: readonly RawTable[], path: string, name: string): RawTable {
  const isNumber = /^(0x[\da-f]+|\d+)$/i.test(name);
  const found = all.find((table) =>
    isNumber ? table.number === Number(name) : [table.table, ...table.aliases].map(plain).includes(plain(name)),
  );
  if (found !== undefined) return found;
  const names = all.map((table) => table.table);
  throw new InputError(`${path} has no table ${name}.${isNumber ? '' : nearest(name, names)}`);
}

function rawFile(inputs: Inputs, file: CodeFile, selectors: Selectors): RawFile {
  if (file.kind === 'pdb') return dotnetTables(new Metadata(file.read()));
  const module = inputs.inPassing().open(file) as Module;
  const selection = new Selection(selectors);
  const selected = selection.isEverything ? undefined : [...selection.from(module.types())];
  selection.checkMatched(inputs);
  return module.platform === 'jvm'
    ? jvmTables(module, selected)
    : dotnetTables(module.file.module.metadata, module, selected);
}

/**
 * The raw structures of one assembly, Portable PDB or class file. Selectors pick the file out of a container, and
 * keep the rows that define what is selected or point at it. Rows are decoded as they are read, and may fail then.
 */
export function tables(inputs: Inputs, selectors: Selectors = {}, watcher: Watcher = {}): Tables {
  const file = onlyFile(inputs, selectors, watcher);
  const { path } = file.entry;
  const raw = reading(path, () => rawFile(inputs, file, selectors));
  function detail(token: number): RowDetail {
    if (token >= 2 ** 32) throw new InputError(`there is no token ${hex(token)}: a token has 32 bits`);
    return raw.detail(token);
  }
  return { ...raw, path, detail, table: (name) => findTable(raw.tables, path, name) };
}
