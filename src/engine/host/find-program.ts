/** Picks the one module to run from the inputs, or says why there is none. */
import { reading } from '../../binary/errors.ts';
import type { DotnetModuleView } from '../../workspace/dotnet-view.ts';
import { InputError } from '../../workspace/input-error.ts';
import type { Inputs, Module } from '../../workspace/inputs.ts';
import { memoryHost } from '../../workspace/memory-host.ts';
import type { CodeFile } from '../../workspace/opener.ts';
import { Selection } from '../../workspace/selection.ts';
import { Workspace } from '../../workspace/workspace.ts';

/** The bytes of an assembly or of a single-file bundle, a workspace that holds one program, or one of its modules. */
export type ProgramSource = Uint8Array | ArrayBuffer | Inputs | Module;

const MOST_NAMED = 5;
const REFERENCE_ASSEMBLY = 'System.Runtime.CompilerServices.ReferenceAssemblyAttribute';
/** What an assembly that is given as bytes is called. */
const NAMELESS = 'program';

function notDotnet(path: string): InputError {
  return new InputError(
    `${path} is JVM code, and the engine runs only .NET. Run it with java, or read it with disasm.`,
  );
}

function runnable(module: Module): DotnetModuleView {
  if (module.platform === 'jvm') throw notDotnet(module.path);
  if (!module.definition.assembly?.hasAttribute(REFERENCE_ASSEMBLY)) return module;
  throw new InputError(
    `${module.path} is a reference assembly, whose methods have no code. Name the real one: the build puts it in bin, not in a folder named ref.`,
  );
}

/** The SDK writes this file for an application alone, which saves opening a whole runtime. */
function isApplication({ entry }: CodeFile): boolean {
  return entry.beside(`${entry.name.replace(/\.[^.]*$/, '')}.runtimeconfig.json`) !== undefined;
}

function onlyModule(inputs: Inputs, method: string | undefined): Module {
  const all = [...inputs.codeFiles()];
  const files = all.length === 1 ? all : all.filter(({ kind }) => kind === 'assembly');
  if (all.length === 0) throw new InputError('there is no .NET assembly in the input');
  if (files.length === 0 || files[0].kind === 'class') throw notDotnet((all[0].entry.container ?? all[0].entry).path);
  const open = (file: CodeFile): DotnetModuleView => inputs.open(file) as DotnetModuleView;
  if (files.length === 1) return open(files[0]);

  const selection = new Selection({ methods: method === undefined ? [] : [method] });
  const isWanted = (module: DotnetModuleView): boolean =>
    reading(module.path, () =>
      method === undefined ? module.definition.entryPoint !== undefined : !selection.from(module.types()).next().done,
    );
  const applications = files.filter(isApplication).map(open).filter(isWanted);
  const found = applications.length > 0 ? applications : files.map(open).filter(isWanted);
  if (found.length === 1) return found[0];
  if (found.length === 0) {
    selection.checkMatched(inputs);
    throw new InputError(
      `none of the ${files.length} assemblies in the input has an entry point. Name the one to use.`,
    );
  }
  const names = found.slice(0, MOST_NAMED).map(({ path }) => path);
  throw new InputError(
    `found ${names.join(', ')}${found.length > MOST_NAMED ? ' and more' : ''}. Name the one to run.`,
  );
}

/** Among several assemblies it is the one that has `method`, or else an entry point. */
export function findProgram(
  source: ProgramSource,
  files: Readonly<Record<string, Uint8Array>> = {},
  method?: string,
): DotnetModuleView {
  if (source instanceof ArrayBuffer) return findProgram(new Uint8Array(source), files, method);
  if (source instanceof Uint8Array) {
    const byName = new Map(Object.entries(files));
    const name = [...byName.keys()].find((key) => files[key] === source) ?? NAMELESS;
    return findProgram(new Workspace(memoryHost(byName.set(name, source)), [name]), {}, method);
  }
  if (typeof source !== 'object' || source === null) {
    throw new InputError(
      "expected an assembly's bytes, a workspace or a module. For a path, pass open(path) of bytelens/node.",
    );
  }
  return runnable('platform' in source ? source : onlyModule(source, method));
}
