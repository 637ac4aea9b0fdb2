/** The bytes that `.data` declares, and the fields, pointers and vtable slots that lead to them. */
import { ByteWriter } from '../../binary/byte-writer.ts';
import { LIMITS } from '../../binary/limits.ts';
import { firstIndexWhere } from '../../binary/search.ts';
import { NIL } from '../metadata/token.ts';
import { VTableFlags } from '../pe/vtable-fixups.ts';
import { isScalar, SCALAR_SIZES } from '../signatures/constant.ts';
import { type TypeSignature, withoutModifiers } from '../signatures/type-signature.ts';
import type { DataAddress, DataBlock } from '../writer/image-data.ts';
import type { ModuleBuilder } from '../writer/module-builder.ts';
import type { Handle } from './declarations.ts';
import { cited, type Diagnostics, suggestion } from './diagnostics.ts';
import type { Span } from './text/sources.ts';

/** A data label where it is used. */
interface Use {
  readonly label: string;
  readonly span: Span;
}

interface Label {
  readonly offset: number;
  /** How many bytes from here on something takes for its own. */
  extent: number;
  address?: DataAddress;
}

export interface DataSection {
  readonly name: DataBlock['section'];
  readonly out: ByteWriter;
  readonly labels: Label[];
  readonly pointers: (Use & { readonly offset: number })[];
}

const POINTER_SIZE = 4;

function emptySection(name: DataBlock['section']): DataSection {
  return { name, out: new ByteWriter(0), labels: [], pointers: [] };
}

export class DataTable {
  readonly sections = { text: emptySection('text'), sdata: emptySection('sdata'), tls: emptySection('tls') };
  readonly #module: ModuleBuilder;
  readonly #diagnostics: Diagnostics;
  readonly #labels = new Map<string, Label>();
  readonly #fields: (Use & { readonly field: Handle; readonly type: TypeSignature })[] = [];
  readonly #fixups: (Use & { readonly count: number; readonly flags: number })[] = [];
  readonly #entries: { readonly method: Handle; readonly table: number; readonly slot: number; readonly span: Span }[] =
    [];
  readonly #exports: { readonly method: Handle; readonly ordinal: number; readonly name: string }[] = [];

  constructor(module: ModuleBuilder, diagnostics: Diagnostics) {
    this.#module = module;
    this.#diagnostics = diagnostics;
  }

  /** Whether the image needs more from its loader than pure IL does. */
  get isNative(): boolean {
    const { text, sdata, tls } = this.sections;
    return (
      this.#fixups.length + this.#exports.length + text.pointers.length + sdata.pointers.length + tls.out.length > 0
    );
  }

  get has64BitSlots(): boolean {
    return this.#fixups.some(({ flags }) => flags & VTableFlags.Slots64Bit);
  }

  addLabel(section: DataSection, span: Span, name: string): void {
    if (this.#labels.has(name))
      this.#diagnostics.error(span, `There is already data called ${cited(name)}. Rename one of them.`);
    const label = { offset: section.out.length, extent: 0 };
    this.#labels.set(name, label);
    section.labels.push(label);
  }

  addPointer(section: DataSection, span: Span, label: string): void {
    section.pointers.push({ label, span, offset: section.out.length });
    section.out.zeros(this.has64BitSlots ? 2 * POINTER_SIZE : POINTER_SIZE);
  }

  placeField(field: Handle, type: TypeSignature, span: Span, label: string): void {
    this.#fields.push({ field, type, label, span });
  }

  addFixup(count: number, flags: number, span: Span, label: string): void {
    this.#fixups.push({
      count,
      flags: flags & VTableFlags.Slots64Bit ? flags : flags | VTableFlags.Slots32Bit,
      label,
      span,
    });
  }

  addEntry(method: Handle, table: number, slot: number, span: Span): void {
    this.#entries.push({ method, table, slot, span });
  }

  addExport(method: Handle, ordinal: number, name: string): void {
    this.#exports.push({ method, ordinal, name });
  }

  /** Once the fields and methods have their tokens. */
  addToModule(): void {
    const reach = (use: Use, size: number): void => {
      const label = this.#find(use);
      if (size > LIMITS.assemblySize.most)
        this.#diagnostics.error(use.span, `This goes past the limit of ${LIMITS.assemblySize.text}.`);
      else if (label !== undefined) label.extent = Math.max(label.extent, size);
    };
    for (const use of this.#fields) reach(use, this.#sizeOf(use.type));
    for (const use of this.#fixups) reach(use, use.count * slotSizeOf(use.flags));
    const links = Object.values(this.sections).map((section) => this.#cutIntoBlocks(section));
    for (const link of links) link();
    for (const use of this.#fields) this.#module.setFieldData(use.field.token, this.#find(use)?.address);
    this.#addNativeEntries();
  }

  #find({ label, span }: Use): Label | undefined {
    const found = this.#labels.get(label);
    const advice = `Declare it: .data ${label} = int32(0).`;
    if (found === undefined)
      this.#diagnostics.error(
        span,
        () => `No .data is called ${cited(label)}.${suggestion(label, this.#labels.keys(), advice)}`,
      );
    return found;
  }

  /** Zero where the text does not say. */
  #sizeOf(declared: TypeSignature): number {
    const type = withoutModifiers(declared);
    const { ClassLayout } = this.#module.tables;
    if (type.kind === 'primitive') return isScalar(type.name) ? SCALAR_SIZES[type.name] : 0;
    const [layout] = type.kind === 'named' ? ClassLayout.where('Parent', type.token) : [];
    return layout === undefined ? 0 : ClassLayout.get(layout, 'ClassSize');
  }

  /**
   * A listing leaves out the padding that aligned each field, so every label that a field is at starts an aligned
   * block, unless an earlier field reaches past it. Gives the work of filling in the pointers.
   */
  #cutIntoBlocks({ name, out, labels, pointers }: DataSection): () => void {
    const starts = [0];
    let covered = 0;
    for (const { offset, extent } of labels) {
      if (extent > 0 && offset >= covered && offset > (starts.at(-1) as number)) starts.push(offset);
      covered = Math.max(covered, offset + extent);
    }
    if (covered > out.length) out.zeros(covered - out.length);
    const blocks = starts.map((start, i) => ({
      section: name,
      bytes: out.buffer.subarray(start, starts[i + 1] ?? out.length),
      pointers: [] as NonNullable<DataBlock['pointers']>[number][],
    }));
    const addressOf = (offset: number): { block: (typeof blocks)[number]; offset: number } => {
      const index = firstIndexWhere(starts.length, (i) => starts[i] > offset) - 1;
      return { block: blocks[index], offset: offset - starts[index] };
    };
    for (const label of labels) label.address = addressOf(label.offset);
    return () => {
      for (const pointer of pointers) {
        const { block, offset } = addressOf(pointer.offset);
        const target = this.#find(pointer)?.address;
        if (target !== undefined) block.pointers.push({ offset, target });
      }
    };
  }

  #addNativeEntries(): void {
    const { vtableFixups, exports } = this.#module;
    const slots = new Map<Handle, DataAddress>();
    const tables = this.#fixups.map((fixup) => ({
      address: this.#find(fixup)?.address,
      flags: fixup.flags,
      methods: new Array(fixup.count).fill(NIL),
    }));
    for (const { method, table, slot, span } of this.#entries) {
      const { address, flags = 0, methods = [] } = tables.at(table) ?? {};
      if (slot >= methods.length) {
        this.#diagnostics.warning(
          span,
          `This is ignored: there is no slot ${slot + 1} in a .vtfixup number ${table + 1}.`,
        );
        continue;
      }
      methods[slot] = method.token;
      if (address !== undefined)
        slots.set(method, { block: address.block, offset: address.offset + slot * slotSizeOf(flags) });
    }
    for (const { address, flags, methods } of tables)
      if (address !== undefined) vtableFixups.push({ address, flags, methods });
    for (const { method, ordinal, name } of this.#exports) {
      let slot = slots.get(method);
      if (slot === undefined) {
        const flags =
          VTableFlags.FromUnmanaged | (this.has64BitSlots ? VTableFlags.Slots64Bit : VTableFlags.Slots32Bit);
        slot = { block: { section: 'sdata', bytes: new Uint8Array(slotSizeOf(flags)) }, offset: 0 };
        vtableFixups.push({ address: slot, flags, methods: [method.token] });
      }
      exports.push({ ordinal, name, slot });
    }
  }
}

function slotSizeOf(flags: number): number {
  return flags & VTableFlags.Slots64Bit ? 2 * POINTER_SIZE : POINTER_SIZE;
}
