/** What lets Windows load the file and native code call into it. PE format, "The .idata Section" and "The .edata Section". */
import { type Cursor, i32le, startsWith } from '../../binary/cursor.ts';
import { byteArray, type Layout, repeat, struct, uint16le, uint32le, uint64le } from '../../binary/layout.ts';
import { type Placement, readPlaced, readPlacedText, skipPlaced } from '../../binary/placement.ts';
import type { Image } from './image.ts';
import { ReadBudget } from './read-budget.ts';

export const IMPORT = struct({
  ImportLookupTable: uint32le({ meaning: 'The list of functions; 0 in the entry that ends the table.', refers: 'rva' }),
  TimeDateStamp: uint32le('Zero, unless the imports are bound.'),
  ForwarderChain: uint32le('Zero, unless the imports are bound.'),
  Name: uint32le({ meaning: 'The name of the native library.', refers: 'rva' }),
  ImportAddressTable: uint32le({ meaning: "The cells that receive the functions' addresses.", refers: 'rva' }),
});
const LOOKUP = "The address of a function's name, or with the top bit its number; 0 ends the list.";
const ADDRESS = "The loader puts the function's address here; 0 ends the list.";
const HINT = uint16le("A guess at the name's place among the library's exports.");

export const EXPORTS = struct({
  Flags: uint32le('Zero.'),
  TimeDateStamp: uint32le('When the table was made.'),
  MajorVersion: uint16le('A version for native tools; usually 0.'),
  MinorVersion: uint16le('A version for native tools; usually 0.'),
  Name: uint32le({ meaning: 'The name of this library.', refers: 'rva' }),
  OrdinalBase: uint32le('The number of the first export.'),
  AddressTableEntries: uint32le('How many exports there are.'),
  NumberOfNamePointers: uint32le('How many of them have a name.'),
  ExportAddressTable: uint32le({ meaning: 'The address of each export.', refers: 'rva' }),
  NamePointers: uint32le({ meaning: 'The address of each name.', refers: 'rva' }),
  OrdinalTable: uint32le({ meaning: 'The export that each name stands for.', refers: 'rva' }),
});
const EXPORT_ADDRESS = uint32le({ meaning: 'The code or data of an export.', refers: 'rva' });
const NAME_POINTER = uint32le({ meaning: 'The name of an export.', refers: 'rva' });
const ORDINAL = uint16le('Which export the name at the same place stands for.');

/** The jumps that managed compilers write, by how they start: `jmp [cell]`, and `mov rax, [cell]; jmp rax`. */
const STUBS = [
  { start: [0xff, 0x25], size: 6 },
  { start: [0x48, 0xa1], size: 12 },
];

export interface NativeExport {
  readonly ordinal: number;
  /** Undefined for an export by ordinal alone. */
  name: string | undefined;
  /** The address of the vtable slot that it jumps through, when that is all that it does. */
  readonly slot: number | undefined;
}

/** Nothing needs the values of the imports and the entry stub, so their methods only log where they are. */
export class NativeLinkage {
  readonly #image: Image;
  readonly #log: Placement[] | undefined;
  readonly #budget: ReadBudget;

  constructor(image: Image, log?: Placement[]) {
    this.#image = image;
    this.#log = log;
    this.#budget = new ReadBudget(image.bytes.length);
  }

  placeEntryStub(): void {
    const rva = this.#image.pe?.optional.AddressOfEntryPoint ?? 0;
    this.#placeStub(rva, 'entry_stub', 'Native code that jumps to the imported function which starts the runtime.');
  }

  placeImports(): void {
    const input = this.#image.openDirectory('Import', 'toSectionEnd');
    for (let i = 0; input !== undefined; i++) {
      const path = `imports[${i}]`;
      const source = input.position;
      const { ImportLookupTable, ImportAddressTable, Name } = readPlaced(IMPORT, input, path, this.#log);
      if (Name === 0) return;
      this.#placeText(this.#image.cursorAt(Name, path, source), 'The name of a native library.', `${path}.Library`);
      const cells = this.#placeCells(ImportAddressTable, ADDRESS, `${path}.Addresses`, source);
      const names =
        ImportLookupTable === 0 ? cells : this.#placeCells(ImportLookupTable, LOOKUP, `${path}.Lookups`, source);
      names.forEach((rva, n) => {
        if (rva >= 0x8000_0000) return;
        const name = this.#image.cursorAt(rva, `${path}.Functions[${n}]`, source);
        readPlaced(HINT, name, `${path}.Functions[${n}].Hint`, this.#log);
        this.#placeText(name, 'The name of an imported function.', `${path}.Functions[${n}].Name`);
      });
    }
  }

  readExports(): NativeExport[] {
    const input = this.#image.openDirectory('Export', 'toSectionEnd');
    if (input === undefined) return [];
    const source = input.position;
    const table = readPlaced(EXPORTS, input, 'exports', this.#log);
    const at = (rva: number): Cursor => this.#image.cursorAt(rva, 'exports', source);
    const readAll = (count: number, item: Layout<number>, rva: number, name: string): readonly number[] =>
      count === 0 ? [] : readPlaced(repeat(count, item), at(rva), `exports.${name}`, this.#log);
    if (table.Name !== 0) this.#placeText(at(table.Name), 'The name of this library.', 'exports.Library');
    const addresses = readAll(table.AddressTableEntries, EXPORT_ADDRESS, table.ExportAddressTable, 'Addresses');
    const exports = addresses.map((rva, i): NativeExport => {
      const slot = this.#placeStub(rva, `exports.Stubs[${i}]`, 'Native code that jumps to an exported managed method.');
      return { ordinal: table.OrdinalBase + i, name: undefined, slot };
    });
    const ordinals = readAll(table.NumberOfNamePointers, ORDINAL, table.OrdinalTable, 'Ordinals');
    readAll(table.NumberOfNamePointers, NAME_POINTER, table.NamePointers, 'Pointers').forEach((rva, i) => {
      const name = this.#placeText(at(rva), 'The name of an export.', `exports.Names[${i}]`);
      if (ordinals[i] < exports.length) exports[ordinals[i]].name = name;
    });
    return exports;
  }

  /** Returns the cells before the zero that ends the list. */
  #placeCells(rva: number, meaning: string, path: string, source: number): number[] {
    const input = this.#image.cursorAt(rva, path, source);
    const layout = this.#image.format === 'PE32+' ? uint64le(meaning) : uint32le(meaning);
    for (const cells: number[] = []; ; ) {
      this.#budget.spend(4, input.position, path);
      const cell = Number(readPlaced<number | bigint>(layout, input, `${path}[${cells.length}]`, this.#log));
      if (cell === 0) return cells;
      cells.push(cell);
    }
  }

  #placeText(input: Cursor, meaning: string, path: string): string {
    const start = input.position;
    const text = readPlacedText(meaning, input, path, this.#log);
    this.#budget.spend(input.position - start, start, path);
    return text;
  }

  /** Returns the address of the cell that the stub jumps through. Any other code is a native compiler's. */
  #placeStub(rva: number, path: string, meaning: string): number | undefined {
    const { pe } = this.#image;
    if (pe === undefined || this.#image.storedAt(rva) === undefined) return undefined;
    const input = this.#image.cursorAt(rva, path);
    const stub = STUBS.find(({ start }) => startsWith(input.bytes, start, input.position));
    if (stub === undefined || stub.size > input.remaining) return undefined;
    const cell = i32le(input.bytes, input.position + stub.start.length);
    skipPlaced(byteArray(stub.size, meaning), stub.size, input, path, this.#log);
    return (cell - Number(BigInt.asUintN(32, BigInt(pe.optional.ImageBase)))) >>> 0;
  }
}
