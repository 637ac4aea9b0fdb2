/** What the headers point at. ECMA-335 II.25 and II.15.4.1.2 */
import { FormatError } from '../../binary/errors.ts';
import { NIL } from '../metadata/token.ts';
import { readDebugDirectory } from '../pe/debug-directory.ts';
import { readReadyToRun } from '../pe/ready-to-run.ts';
import { versionInfoOf } from '../pe/version-resource.ts';
import { vtableFixups } from '../pe/vtable-fixups.ts';
import type { ModuleCheck } from './module-check.ts';

const ENTRY_RESULTS: readonly unknown[] = ['void', 'int32', 'uint32'];

function checkEntryPoint({ module, system }: ModuleCheck): void {
  const token = module.file.module.entryPoint;
  if (token === NIL || module.tables.File.has(token)) return;
  const method = module.entity('MethodDef', token);
  const { hasThis, returnType, parameters } = system.method(method).signature;
  const isGeneric = method.genericParameters.length + method.declaringType.genericParameters.length > 0;
  const takesArguments = parameters.length <= 1 && parameters.every((type) => type === system.array(system.string));
  if (hasThis || isGeneric || !takesArguments || !ENTRY_RESULTS.includes(returnType.underlyingPrimitive)) {
    const expected = 'an entry point that is static and not generic, takes nothing or string[], and gives void or int';
    throw method.fault(expected, `${returnType} ${system.method(method)}`);
  }
}

function checkGlobalType({ module: { tables } }: ModuleCheck): void {
  const { count, offset, path } = tables.TypeDef;
  if (count === 0) throw new FormatError({ offset, structure: path, expected: 'a row for <Module>', found: 'none' });
}

export function checkImage(check: ModuleCheck): void {
  const { module } = check.module.file;
  const { image, cliHeader, cliHeaderOffset } = module;
  check.attempt(() => checkGlobalType(check));
  check.attempt(() => checkEntryPoint(check));
  check.attempt(() => readDebugDirectory(image));
  check.attempt(() => versionInfoOf(image));
  check.attempt(() => vtableFixups(module));
  check.attempt(() => readReadyToRun(module));
  for (const name of ['Resources', 'StrongNameSignature'] as const) {
    check.attempt(() => image.open(cliHeader[name], `cli_header.${name}`, cliHeaderOffset));
  }
}
