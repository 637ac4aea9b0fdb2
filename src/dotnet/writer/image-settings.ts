import { RuntimeFlags } from '../pe/cli-header.ts';
import { DllCharacteristics } from '../pe/pe-headers.ts';

export const MACHINE_X86 = 0x014c;
export const MACHINE_X64 = 0x8664;

/** The fields of the PE and CLI headers that are a choice. All others follow from the content. */
export interface ImageSettings {
  /** The COFF header's. With `runtimeFlags` that do not require 32 bits, x86 stands for any processor. */
  machine: number;
  /** PE32+ in place of PE32. */
  is64Bit: boolean;
  isDll: boolean;
  isLargeAddressAware: boolean;
  /** Left out, it is the usual one for the kind of file. */
  imageBase: bigint | undefined;
  fileAlignment: number;
  stackReserve: bigint;
  /** 2 for a windowed program, 3 for a console one. */
  subsystem: number;
  subsystemVersion: readonly [major: number, minor: number];
  dllCharacteristics: number;
  /** The CLI header's: see `RuntimeFlags`. */
  runtimeFlags: number;
  runtimeVersion: readonly [major: number, minor: number];
  /** Room for a strong name signature, which is left zero for a signing tool to fill. */
  strongNameSize: number;
}

/** A library for any processor, as the C# compiler writes it. */
export function defaultSettings(): ImageSettings {
  const { DynamicBase, NXCompatible, NoSEH, TerminalServerAware } = DllCharacteristics;
  return {
    machine: MACHINE_X86,
    is64Bit: false,
    isDll: true,
    isLargeAddressAware: true,
    imageBase: undefined,
    fileAlignment: 0x200,
    stackReserve: 0x10_0000n,
    subsystem: 3,
    subsystemVersion: [4, 0],
    dllCharacteristics: DynamicBase | NXCompatible | NoSEH | TerminalServerAware,
    runtimeFlags: RuntimeFlags.ILOnly,
    runtimeVersion: [2, 5],
    strongNameSize: 0,
  };
}

export function imageBaseOf({ imageBase, is64Bit, isDll }: ImageSettings): bigint {
  if (imageBase !== undefined) return imageBase;
  if (is64Bit) return isDll ? 0x1_8000_0000n : 0x1_4000_0000n;
  return isDll ? 0x1000_0000n : 0x40_0000n;
}

export function isFileAlignment(size: number): boolean {
  return size >= 0x200 && size <= 0x1_0000 && (size & (size - 1)) === 0;
}
