import { type AssembledModule, assemble } from '../../../src/dotnet/assembler/assemble.ts';
import type { SourceRange } from '../../../src/dotnet/assembler/text/sources.ts';
import type { Token } from '../../../src/dotnet/metadata/token.ts';
import type { MethodDefinition } from '../../../src/dotnet/types/method-definition.ts';
import type { ModuleDefinition } from '../../../src/dotnet/types/module-definition.ts';
import type { VerifyError } from '../../../src/dotnet/verify/findings.ts';
import { verifyModule } from '../../../src/dotnet/verify/verify-module.ts';
import type { DotnetModuleView } from '../../../src/workspace/dotnet-view.ts';
import { memoryHost } from '../../../src/workspace/memory-host.ts';
import { Workspace } from '../../../src/workspace/workspace.ts';
import { targetOf } from '../links.ts';
import { Session } from '../session.ts';
import { type Start, start } from './program.ts';

/** `from` and `to` are offsets in the text. */
export interface Problem extends Pick<SourceRange, 'from' | 'to' | 'line'> {
  readonly severity: 'error' | 'warning';
  readonly message: string;
}

export interface WrittenInstruction extends Pick<SourceRange, 'from' | 'to'> {
  /** Of its method. */
  readonly token: number;
  readonly offset: number;
}

export interface Built {
  /** The assembly first, and then its PDB. */
  readonly files: readonly { readonly path: string; readonly bytes: Uint8Array }[];
  /** What the text calls the assembly. */
  readonly name: string;
  readonly runtimeConfig: Uint8Array | undefined;
  readonly start: Start | undefined;
  readonly instructions: readonly WrittenInstruction[];
}

export interface Checked {
  /** In the order of the text. */
  readonly problems: readonly Problem[];
  /** `undefined` unless the text assembles. What only the verifier refuses does. */
  readonly built?: Built;
}

/** Links name the file, so it does not depend on the text. */
const STEM = 'program';
const ASSEMBLY = `${STEM}.dll`;
const WHOLE_TEXT = { from: 0, to: 0, line: 1 };

function problemAt({ from, to, line }: Pick<Problem, 'from' | 'to' | 'line'>, message: string): Problem {
  return { severity: 'error', from, to, line, message };
}

function invalidIl(module: ModuleDefinition, { sourceMap }: AssembledModule): Problem[] {
  const { errors } = verifyModule(module);
  if (errors.length === 0) return [];
  const sentence = ({ expected, found }: VerifyError): string => `Expected ${expected}, found ${found}.`;
  const placed = new Set<string>();
  // An error has its method's name but not its token.
  const inMethods = sourceMap.methods().flatMap(({ token, range }) =>
    verifyModule(module, { only: [module.lookup(token) as MethodDefinition] }).errors.map((error) => {
      placed.add(error.message);
      const instruction = error.ilOffset === undefined ? undefined : sourceMap.rangeAt(token, error.ilOffset);
      return problemAt(instruction ?? range, sentence(error));
    }),
  );
  // The entry point that a bare body is given only repeats that body's fault.
  const others = errors.filter(({ message, ilOffset }) => !placed.has(message) && ilOffset === undefined);
  return [...others.map((error) => problemAt(WHOLE_TEXT, error.message.replace(/^offset \w+, /, ''))), ...inMethods];
}

function startOf(session: Session, view: DotnetModuleView, method: Token | undefined): Start | undefined {
  return start(session, { place: (method && targetOf(session, view, method).place) || { file: ASSEMBLY } });
}

/** Assembles and verifies a text. It runs nothing, and has no use for the open files. */
export function check(_: Session, { text }: { text: string }): Checked {
  const { module, diagnostics } = assemble(text, { fileName: ASSEMBLY, pdb: 'lines' });
  const stated = diagnostics.map((each) => ({ ...problemAt(each, each.message), severity: each.severity }));
  if (module === undefined) return { problems: stated };

  const { bytes, pdb, runtimeConfig, sourceMap } = module;
  const files = [{ path: ASSEMBLY, bytes }, ...(pdb === undefined ? [] : [{ path: `${STEM}.pdb`, bytes: pdb }])];
  const host = memoryHost(new Map(files.map((file) => [file.path, file.bytes])));
  const session = new Session(() => new Workspace(host, [ASSEMBLY]));
  const view = session.fileOf({ file: ASSEMBLY }).module as DotnetModuleView;
  const invalid = invalidIl(view.definition, module);
  const faulted = new Set(invalid.map(({ from }) => from));
  return {
    problems: [...stated.filter(({ from }) => !faulted.has(from)), ...invalid].sort((a, b) => a.from - b.from),
    built: {
      files,
      name: view.definition.assembly?.name.name ?? STEM,
      runtimeConfig: runtimeConfig === undefined ? undefined : new TextEncoder().encode(runtimeConfig),
      start: startOf(session, view, module.start?.token),
      instructions: sourceMap
        .methods()
        .flatMap(({ token }) =>
          sourceMap.instructions(token).map(({ offset, from, to }) => ({ token, offset, from, to })),
        ),
    },
  };
}
