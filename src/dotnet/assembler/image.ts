/** The names and header fields that the text leaves unsaid, or that do not fit the file that is being made. */
import { RuntimeFlags } from '../pe/cli-header.ts';
import { MACHINE_X64 } from '../writer/image-settings.ts';
import type { Job } from './job.ts';
import { addAssembly } from './syntax/manifest.ts';
import { stemOf } from './text/sources.ts';

/** A public key's blob has this many bytes before the modulus, which is as long as a signature. */
const KEY_HEADER_SIZE = 32;
const SMALLEST_SIGNATURE = 128;
const IMAGE_ALIGNMENT = 0x1_0000n;
const HIGHEST_32_BIT_BASE = 0x7fff_0000n;

function nameModule(job: Job, fileName: string): void {
  const { tables, token, entryPoint } = job.module;
  const stated = tables.Module.get(token, 'Name');
  const name = stated || fileName;
  if (stated === '') tables.Module.set(token, 'Name', name);
  // With no `.assembly`, a library that calls itself a module is one. Anything else is meant to be loaded.
  const isModule = name.endsWith('.netmodule') || (stated !== '' && !entryPoint);
  if (tables.Assembly.count === 0 && !isModule) addAssembly(job, stemOf(name));
}

/** The result is for any processor and has no precompiled code, whatever file the text was listed from. */
export function completeImage(job: Job, fileName: string): void {
  const { module, data } = job;
  const { image, tables } = module;
  const { ILOnly, ILLibrary, NativeEntryPoint, Requires32Bit } = RuntimeFlags;
  if (job.entryPoint !== undefined) module.entryPoint = job.entryPoint.token;
  nameModule(job, fileName);
  image.isDll = job.entryPoint === undefined;
  image.runtimeFlags &= ~(ILOnly | ILLibrary | NativeEntryPoint);
  if (!data.isNative) image.runtimeFlags |= ILOnly;
  else if (!data.has64BitSlots) image.runtimeFlags |= Requires32Bit;
  else Object.assign(image, { is64Bit: true, machine: MACHINE_X64 });
  const { imageBase = 0n, is64Bit } = image;
  if (imageBase === 0n || imageBase % IMAGE_ALIGNMENT !== 0n || (!is64Bit && imageBase > HIGHEST_32_BIT_BASE))
    image.imageBase = undefined;
  for (const row of tables.Assembly) {
    const keySize = tables.Assembly.get(row, 'PublicKey').length;
    if (keySize > 0) image.strongNameSize = Math.max(keySize - KEY_HEADER_SIZE, SMALLEST_SIGNATURE);
  }
}
