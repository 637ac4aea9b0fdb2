import { hex } from '../../binary/text.ts';
import type { Token } from '../metadata/token.ts';
import type { DotnetModule } from '../module.ts';
import type { Section } from '../pe/image.ts';
import { exportsBySlot, type VTableFixup, vtableFixups } from '../pe/vtable-fixups.ts';
import { FieldSizes } from '../signatures/field-size.ts';
import { vtableWords } from './flag-words.ts';
import type { Listing } from './listing.ts';
import { identifier } from './quoting.ts';

/** By the name of its section, the letter of a label and the word after `.data`. Any other section is plain data. */
const PLACES: Partial<Record<string, readonly [letter: string, word: string]>> = {
  '.text': ['I', 'cil '],
  '': ['I', 'cil '],
  '.tls': ['T', 'tls '],
};
const PLAIN_PLACE = ['D', ''] as const;

/** The bytes of the image that declarations point at: the data of fields, and the slots of vtable fixups. */
export class ImageData {
  readonly #module: DotnetModule;
  readonly #listing: Listing;
  readonly #fieldSizes: FieldSizes;
  readonly #fixups: readonly VTableFixup[];
  /** By method, its `.vtentry` and `.export` lines. */
  readonly #tableEntries = new Map<Token, string[]>();
  /** By address, how many bytes the text so far has named there. Infinity when that is not known. */
  readonly #named = new Map<number, number>();

  constructor(module: DotnetModule, listing: Listing) {
    this.#module = module;
    this.#listing = listing;
    this.#fieldSizes = new FieldSizes(module.metadata, module.image.format === 'PE32+' ? 8 : 4);
    this.#fixups = vtableFixups(module);
    if (this.#fixups.length > 0) this.#findTableEntries();
  }

  /** The label for a FieldRVA row. Its bytes are then due in `printData`. */
  labelOfField(row: Token): string {
    const { FieldRVA } = this.#module.tables;
    const rva = FieldRVA.RVA(row);
    // C++/CLI's `__ImageBase`. No label can stand for it, so the text has the address, as ildasm's does.
    if (rva === 0) return '0x00000000';
    if (this.#module.image.sectionOf(rva) === undefined) {
      throw FieldRVA.columns.RVA.fault(row, 'an address inside a section', hex(rva));
    }
    return this.#name(rva, this.#fieldSizes.sizeOf(FieldRVA.Field(row)) ?? Number.POSITIVE_INFINITY);
  }

  printFixups(): void {
    for (const { rva, flags, slotSize, methods } of this.#fixups) {
      const label = this.#name(rva, methods.length * slotSize);
      this.#listing.line(`.vtfixup [${methods.length}] ${vtableWords(flags)}at ${label}`);
    }
  }

  printTableEntries(method: Token): void {
    if (this.#tableEntries.size === 0) return;
    for (const line of this.#tableEntries.get(method) ?? []) this.#listing.line(line);
  }

  *printData(): Generator<void> {
    if (this.#named.size === 0) return;
    const { image, tables } = this.#module;
    const listing = this.#listing;
    const addresses = [...this.#named.keys()].sort((a, b) => a - b);
    const allAddresses = new Uint32Array([...tables.FieldRVA].map(tables.FieldRVA.RVA)).sort();
    let next = 0;
    let covered = 0;
    listing.out.newline();
    for (const [index, rva] of addresses.entries()) {
      const section = image.sectionOf(rva) as Section;
      while (next < allAddresses.length && allAddresses[next] <= rva) next++;
      const size = this.#named.get(rva) as number;
      // Data of unknown size runs up to the next field's. Data that overlaps is cut at each label, and so shown once.
      covered = Math.max(covered, Number.isFinite(size) ? rva + size : (allAddresses[next] ?? size));
      covered = Math.min(covered, section.rva + Math.max(section.virtualSize, rva - section.rva + 1));
      const length = Math.min(covered, addresses[index + 1] ?? covered) - rva;
      const inFile = Math.max(0, Math.min(length, section.rva + section.size - rva));
      const head = `.data ${(PLACES[section.name] ?? PLAIN_PLACE)[1]}`;
      listing.out.text(`${head}${this.#label(rva)} = `);
      if (inFile > 0) {
        const offset = image.offsetOf(rva, inFile, 'data');
        listing.out.text('bytearray ');
        yield* listing.largeBlob(image.bytes.subarray(offset, offset + inFile));
      }
      if (length > inFile || inFile === 0) listing.out.text(`${inFile > 0 ? head : ''}int8[${length - inFile}]\n`);
      yield;
    }
  }

  #name(rva: number, size: number): string {
    this.#named.set(rva, Math.max(size, this.#named.get(rva) ?? 0));
    return this.#label(rva);
  }

  #label(rva: number): string {
    const [letter] = PLACES[(this.#module.image.sectionOf(rva) as Section).name] ?? PLAIN_PLACE;
    return `${letter}_${rva.toString(16).toUpperCase().padStart(8, '0')}`;
  }

  #findTableEntries(): void {
    const exports = exportsBySlot(this.#module.image);
    this.#fixups.forEach(({ rva, slotSize, methods }, table) => {
      methods.forEach((method, slot) => {
        const lines = this.#tableEntries.get(method) ?? [];
        this.#tableEntries.set(method, lines);
        lines.push(`.vtentry ${table + 1} : ${slot + 1}`);
        const { ordinal, name } = exports.get(rva + slot * slotSize) ?? {};
        if (ordinal !== undefined) lines.push(`.export [${ordinal}]${name ? ` as ${identifier(name)}` : ''}`);
      });
    });
  }
}
