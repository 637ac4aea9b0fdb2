/** What a module has outside its metadata: header fields, field data, Win32 resources and the debug directory. */
import { hasFlag } from '../../binary/flags.ts';
import { LIMITS } from '../../binary/limits.ts';
import { hex } from '../../binary/text.ts';
import { WriteError } from '../../binary/write-error.ts';
import { MethodImplAttributes } from '../metadata/flags.ts';
import { NIL, type Token } from '../metadata/token.ts';
import type { DotnetModule } from '../module.ts';
import { RuntimeFlags } from '../pe/cli-header.ts';
import { DebugType, PORTABLE_CODE_VIEW, readDebugDirectory } from '../pe/debug-directory.ts';
import type { Section } from '../pe/image.ts';
import { withoutSystem } from '../pe/machine.ts';
import { FileCharacteristics } from '../pe/pe-headers.ts';
import { ReadBudget } from '../pe/read-budget.ts';
import { ReadyToRunFlags, readReadyToRun } from '../pe/ready-to-run.ts';
import { readWin32Resources } from '../pe/win32-resources.ts';
import { FieldSizes } from '../signatures/field-size.ts';
import type { DataBlock } from './image-data.ts';
import { type ImageSettings, isFileAlignment } from './image-settings.ts';
import type { DebugRecord, ModuleBuilder } from './module-builder.ts';

import { checkSize } from './primitives.ts';

/** One block of relocations, for the entry stub's operand or, on Itanium, its two cells. */
const STUB_RELOCATIONS_SIZE = 12;
const [CODE_TYPE] = MethodImplAttributes.IL;

function nativePartOf(source: DotnetModule): string | undefined {
  const { cliHeader, image, tables } = source;
  const { Flags, VTableFixups, ManagedNativeHeader } = cliHeader;
  const { Export, TLS, BaseRelocation } = image.directories;
  const { RVA, ImplFlags } = tables.MethodDef.columns;
  const isNative = (flags: number, row: number): boolean =>
    (flags & CODE_TYPE) !== 0 && RVA.raw(tables.MethodDef.token(row)) !== 0;
  if (ImplFlags.rawCells().some(isNative)) return 'methods in native code';
  if (hasFlag(Flags, RuntimeFlags.NativeEntryPoint)) return 'a native entry point';
  if (VTableFixups.Size > 0) return 'vtable fixups, through which native code calls it';
  if (ManagedNativeHeader.Size > 0) return readReadyToRun(source) ? undefined : 'native code that is not ReadyToRun';
  if (Export?.Size) return 'native exports';
  if (TLS?.Size) return 'thread-local storage';
  return (BaseRelocation?.Size ?? 0) > STUB_RELOCATIONS_SIZE ? 'addresses that the loader patches' : undefined;
}

export function refuseNativeCode(source: DotnetModule): void {
  const part = nativePartOf(source);
  if (part !== undefined) throw new WriteError(`a mixed-mode image cannot be rewritten without damage: it has ${part}`);
}

function settingsOf(source: DotnetModule): Partial<ImageSettings> {
  const { cliHeader, image } = source;
  const precompiled = readReadyToRun(source);
  const runtime = {
    runtimeFlags: precompiled ? (cliHeader.Flags & ~RuntimeFlags.ILLibrary) | RuntimeFlags.ILOnly : cliHeader.Flags,
    runtimeVersion: [cliHeader.MajorRuntimeVersion, cliHeader.MinorRuntimeVersion] as const,
    strongNameSize: image.open(cliHeader.StrongNameSignature, 'cli_header.StrongNameSignature')?.remaining ?? 0,
  };
  if (image.pe === undefined) return { ...runtime, isDll: source.entryPoint === NIL };
  const { coff, optional } = image.pe;
  const kind = {
    ...runtime,
    isDll: hasFlag(coff.Characteristics, FileCharacteristics.Dll),
    subsystem: optional.Subsystem,
    stackReserve: BigInt(optional.SizeOfStackReserve),
  };
  // The rest describes the native code, and the IL that it was made from ran on any processor.
  if (precompiled && hasFlag(precompiled.flags, ReadyToRunFlags.PlatformNeutralSource)) return kind;
  return {
    ...kind,
    machine: withoutSystem(coff.Machine),
    is64Bit: image.format === 'PE32+',
    isLargeAddressAware: hasFlag(coff.Characteristics, FileCharacteristics.LargeAddressAware),
    imageBase: BigInt(optional.ImageBase),
    ...(isFileAlignment(optional.FileAlignment) && { fileAlignment: optional.FileAlignment }),
    subsystemVersion: [optional.MajorSubsystemVersion, optional.MinorSubsystemVersion],
    dllCharacteristics: optional.DllCharacteristics,
  };
}

function debugRecordsOf(source: DotnetModule): DebugRecord[] {
  const { image, cliHeader } = source;
  const { entries } = readDebugDirectory(image);
  const links = entries.filter(({ Type }) => Type === DebugType.CodeView);
  // A precompiled image links to the symbols of its native code first, and then to those of its IL.
  const nativeLink = links.length > 1 || links[0]?.MinorVersion !== PORTABLE_CODE_VIEW ? links[0] : undefined;
  return entries
    .filter(
      (entry) => cliHeader.ManagedNativeHeader.Size === 0 || (entry.Type !== DebugType.PerfMap && entry !== nativeLink),
    )
    .map(({ Type, TimeDateStamp, MajorVersion, MinorVersion, PointerToRawData, SizeOfData }) => {
      const start = image.base + PointerToRawData;
      const data = image.bytes.subarray(start, PointerToRawData === 0 ? start : start + SizeOfData);
      return { Type, TimeDateStamp, MajorVersion, MinorVersion, data };
    });
}

interface DataRange {
  readonly section: Section;
  readonly start: number;
  end: number;
  alignment: number;
  readonly fields: [field: Token, rva: number][];
}

/** Fields whose data overlaps share a range. Data of unknown size runs up to the next field's, or its section's end. */
function dataRanges(source: DotnetModule): DataRange[] {
  const { image, metadata } = source;
  const { FieldRVA } = source.tables;
  const sizes = new FieldSizes(metadata, image.format === 'PE32+' ? 8 : 4);
  const rows = [...FieldRVA].sort((a, b) => FieldRVA.RVA(a) - FieldRVA.RVA(b));
  const ranges: DataRange[] = [];
  let next = 0;
  for (const row of rows) {
    const rva = FieldRVA.RVA(row);
    const field = FieldRVA.Field(row);
    const section = image.sectionOf(rva);
    if (section === undefined) throw FieldRVA.columns.RVA.fault(row, 'an address inside a section', hex(rva));
    if (field === NIL) throw FieldRVA.columns.Field.fault(row, 'a field', 'none');
    while (next < rows.length && FieldRVA.RVA(rows[next]) <= rva) next++;
    const sectionEnd = Math.max(rva, section.rva + (section.virtualSize || section.size));
    const size = sizes.sizeOf(field) ?? (next < rows.length ? FieldRVA.RVA(rows[next]) : sectionEnd) - rva;
    let range = ranges.at(-1);
    if (range === undefined || rva >= range.end || range.section !== section) {
      range = { section, start: rva, end: rva, alignment: 8, fields: [] };
      ranges.push(range);
    }
    range.end = Math.max(range.end, Math.min(rva + size, sectionEnd));
    range.alignment = Math.max(range.alignment, sizes.packingOf(field));
    range.fields.push([field, rva]);
  }
  return ranges;
}

function takeOverData(source: DotnetModule, module: ModuleBuilder): void {
  let total = 0;
  for (const { section, start, end, alignment, fields } of dataRanges(source)) {
    total += end - start;
    checkSize(total);
    // Past its size in the file, a section is zeros.
    const bytes = new Uint8Array(end - start);
    const inFile = source.bytes.subarray(section.offset, section.offset + section.size);
    bytes.set(inFile.subarray(start - section.rva, end - section.rva));
    const place = section.name === '.text' || section.name === '' ? 'text' : 'sdata';
    const block: DataBlock = { section: place, bytes, alignment, formerAddress: start };
    for (const [field, rva] of fields) module.fieldData.set(field, { block, offset: rva - start });
  }
}

export function takeOverImage(source: DotnetModule, module: ModuleBuilder): void {
  const { bytes, image, tables } = source;
  // Any number of rows may point at one large resource, and each would be written.
  const budget = new ReadBudget(LIMITS.assemblySize.most);
  Object.assign(module.image, settingsOf(source));
  module.debugRecords = debugRecordsOf(source);
  module.win32Resources = readWin32Resources(image).map(({ ids, path, offset, size, codePage }) => {
    budget.spend(size, offset, path);
    return { ids, bytes: bytes.subarray(offset, offset + size), codePage };
  });
  for (const row of tables.ManifestResource) {
    if (tables.ManifestResource.Implementation(row) !== NIL) continue;
    const content = source.resourceAt(tables.ManifestResource.Offset(row));
    budget.spend(content.length, tables.ManifestResource.columns.Offset.offsetOf(row), 'resources');
    module.resources.set(row, content);
  }
  takeOverData(source, module);
}
