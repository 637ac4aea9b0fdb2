/** Finds the structures around the metadata by running each of their readers with a log. */
import { byteArray } from '../../binary/layout.ts';
import { type Placement, readPlaced } from '../../binary/placement.ts';
import { NIL } from '../metadata/token.ts';
import type { DotnetModule } from '../module.ts';
import { readDebugDirectory } from '../pe/debug-directory.ts';
import type { Image } from '../pe/image.ts';
import { placeCertificates, placeNativeTables, placeRelocations } from '../pe/loader-tables.ts';
import { NativeLinkage } from '../pe/native-linkage.ts';
import type { Directory } from '../pe/pe-headers.ts';
import { type ReadyToRunHeader, readReadyToRun } from '../pe/ready-to-run.ts';
import { readVersionInfo } from '../pe/version-resource.ts';
import { vtableFixups } from '../pe/vtable-fixups.ts';
import { ResourceType, readWin32Resources } from '../pe/win32-resources.ts';
import { formatGuid, GUID_SIZE } from '../pe/windows-types.ts';
import type { Explainer } from './explainer.ts';

/** The whole of a section that Roslyn adds to reference assemblies. */
const MVID = byteArray(GUID_SIZE, {
  meaning: "A copy of the module's Mvid, which a build can compare without reading metadata.",
  show: formatGuid,
});

/** What any PE file may have, managed or not. */
export function placeImageParts(explainer: Explainer, image: Image, log: Placement[]): void {
  const linkage = new NativeLinkage(image, log);
  explainer.attempt(() => linkage.placeEntryStub());
  explainer.attempt(() => linkage.placeImports());
  explainer.attempt(() => linkage.readExports());
  for (const place of [readDebugDirectory, placeRelocations, placeCertificates, placeNativeTables]) {
    explainer.attempt(() => place(image, log));
  }
  const mvid = image.sections.find(({ name }) => name === '.mvid');
  if (mvid !== undefined) explainer.attempt(() => readPlaced(MVID, image.cursorAt(mvid.rva, 'mvid'), 'mvid', log));
  const resources = explainer.attempt(() => readWin32Resources(image, log)) ?? [];
  let reached = 0;
  for (const resource of resources.toSorted((a, b) => a.offset - b.offset)) {
    if (resource.ids[0] !== ResourceType.VERSION || resource.offset < reached) continue;
    reached = resource.offset + resource.size;
    explainer.attempt(() => readVersionInfo(image, resource, log));
  }
}

/** What the CLI header points at. */
export function placeModuleParts(
  explainer: Explainer,
  module: DotnetModule,
  log: Placement[],
): ReadyToRunHeader | undefined {
  const placeWhole = (directory: Directory, path: string, meaning: string, source: number): void => {
    const input = explainer.attempt(() => module.image.open(directory, path, source));
    if (input !== undefined) readPlaced(byteArray(input.remaining, meaning), input, path, log);
  };
  const signature = "A hash of the file, signed with the key of the assembly's strong name; zeros until it is signed.";
  placeWhole(module.cliHeader.StrongNameSignature, 'strong_name_signature', signature, module.cliHeaderOffset);
  explainer.attempt(() => vtableFixups(module, log));

  const { ManifestResource } = module.tables;
  for (const row of ManifestResource) {
    explainer.attempt(() => {
      if (ManifestResource.Implementation(row) !== NIL) return;
      const meaning = `The embedded resource ${explainer.token(row, 0, '')}.`;
      module.resourceAt(ManifestResource.Offset(row), log, meaning);
    });
  }

  const readyToRun = explainer.attempt(() => readReadyToRun(module, log));
  for (const section of readyToRun?.sections ?? []) {
    placeWhole(section, `ready_to_run.${section.name}`, section.meaning, readyToRun?.offset ?? 0);
  }
  return readyToRun;
}
