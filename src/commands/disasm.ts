import { decodeUtf8, escapeControls } from '../binary/text.ts';
import { TextSink } from '../binary/text-sink.ts';
import { printModule } from '../dotnet/ilasm/print-module.ts';
import { printClass } from '../jvm/javap/print-class.ts';
import { type DotnetModuleView, selectedTokens } from '../workspace/dotnet-view.ts';
import type { Inputs, Module } from '../workspace/inputs.ts';
import type { JvmModuleView } from '../workspace/jvm-view.ts';
import { overSelection, type Selected, type Selectors } from '../workspace/selection.ts';
import type { Watcher } from '../workspace/watcher.ts';
import { assemblyNotes, classNotes } from './stack.ts';

export interface DisasmRequest extends Selectors {
  /** For the JVM: the text of `javap -v -p`, and not of `javap -c -p`. ILAsm text always has everything. */
  readonly verbose?: boolean;
  /** For .NET: `false` leaves out the source lines and local names of a PDB. */
  readonly pdb?: boolean;
  /** Adds the types on the stack after each instruction, and marks allocations. */
  readonly stack?: boolean;
}

/** The path of a jar is escaped as in a URL, and one on a drive of Windows is that of a file URL. */
function asJavapShows(location: string): string {
  if (/^[a-z]:\\/i.test(location)) return `/${location.replaceAll('\\', '/')}`;
  return location.replace(/^jar:.*?!\//s, (jar) => encodeURI(jar.toWellFormed()).replace(/[?#]/g, encodeURIComponent));
}

function* writeClass(
  out: TextSink,
  view: JvmModuleView,
  { verbose, stack }: DisasmRequest,
  selected?: readonly Selected[],
): Generator<void> {
  const methods = selected?.[0].methods && new Set(selected[0].methods.map((method) => method.definition));
  const { entry } = view;
  const methodFilter = methods && ((method: unknown): boolean => methods.has(method));
  const notes = stack ? classNotes(view) : undefined;
  printClass(out, view.classFile, {
    verbose,
    location: verbose ? asJavapShows(entry.location) : undefined,
    modified: verbose ? entry.modified : undefined,
    methodFilter,
    annotate: notes && ((method) => notes(method).text),
  });
  yield;
}

function* writeAssembly(
  out: TextSink,
  inputs: Inputs,
  view: DotnetModuleView,
  request: DisasmRequest,
  selected?: readonly Selected[],
): Generator<void> {
  const tokens = selected && selectedTokens(selected);
  const hasMethods = selected?.[0].methods !== undefined;
  const notes = request.stack ? assemblyNotes(inputs, view) : undefined;
  try {
    yield* printModule(out, view.file.module, {
      debugInfo: request.pdb === false ? undefined : view.pdb,
      resolveEnum: view.resolveEnum,
      annotate: notes && ((method) => notes(view.definition.entity('MethodDef', method)).text),
      types: tokens && ((type) => tokens.types.has(type)),
      methods: hasMethods ? (method) => tokens?.methods.has(method) === true : undefined,
    });
  } catch (error) {
    // What came before the damage may be written already, and must not pass for the whole.
    out.text('\n#error "The text stops here: the file is damaged."\n');
    throw error;
  }
}

/** The text of one module, or of what is selected in it. */
export function writeModule(
  out: TextSink,
  inputs: Inputs,
  module: Module,
  request: DisasmRequest,
  selected?: readonly Selected[],
): Generator<void> {
  if (module.platform === 'jvm') return writeClass(out, module, request, selected);
  if (!inputs.references.places.isOnlyInput(module.path)) out.text(`// ${escapeControls(module.path)}\n`);
  return writeAssembly(out, inputs, module, request, selected);
}

/** Adds the text to `out`, and pauses wherever the caller may empty it. */
export function writeDisassembly(
  out: TextSink,
  inputs: Inputs,
  request: DisasmRequest = {},
  watcher: Watcher = {},
): Iterable<void> {
  return overSelection(inputs.inPassing(), request, watcher, (module, selected) =>
    writeModule(out, inputs, module, request, selected),
  );
}

/** `javap`'s text for class files and ILAsm text for assemblies, in pieces that each end a line. */
export function* disasm(inputs: Inputs, request: DisasmRequest = {}, watcher: Watcher = {}): Generator<string> {
  const out = new TextSink();
  for (const _ of writeDisassembly(out, inputs, request, watcher)) if (out.length > 0) yield decodeUtf8(out.take());
  if (out.length > 0) yield out.toString();
}
