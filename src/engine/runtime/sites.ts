/**
 * Guest stack traces cost nothing until they are wanted: each line of generated code knows its instruction, and the
 * JavaScript stack says which lines are running.
 */
import { hasFlag } from '../../binary/flags.ts';
import { fileNameOf } from '../../binary/text.ts';
import { MethodImplAttributes } from '../../dotnet/metadata/flags.ts';
import { findPdb } from '../../dotnet/pdb/find-pdb.ts';
import type { PortablePdb } from '../../dotnet/pdb/portable-pdb.ts';
import type { MethodDefinition } from '../../dotnet/types/method-definition.ts';
import type { ModuleDefinition } from '../../dotnet/types/module-definition.ts';
import type { Type } from '../../dotnet/types/system/types.ts';
import { FIRST_LINE } from './generate.ts';
import type { RuntimeMethod } from './runtime-method.ts';

/** One instruction of one instantiation. */
export interface Site {
  readonly method: RuntimeMethod;
  readonly offset: number;
  /** The call that this method was inlined at. */
  readonly caller: Site | undefined;
  /** Known only when profiling: what is allocated here is an estimate. */
  readonly isEstimate?: boolean;
}

interface SourceLine {
  readonly file: string;
  readonly line: number;
  readonly column: number;
}

const HIDDEN = 'System.Diagnostics.StackTraceHiddenAttribute';

/** Machines that call each other share one JavaScript stack. */
let machineCount = 0;

/** As reflection's `Name` gives it. */
function simpleName(type: Type): string {
  switch (type.kind) {
    case 'array':
      return `${simpleName(type.element)}[${','.repeat(type.rank - 1)}]`;
    case 'byref':
    case 'pointer':
      return simpleName(type.element) + (type.kind === 'byref' ? '&' : '*');
    case 'defined':
    case 'parameter':
      return type.definition.name;
    default:
      return type.toString('short');
  }
}

interface StateMachine {
  /** The iterator or async method that the programmer wrote. */
  readonly origin: MethodDefinition;
  readonly isAsync: boolean;
  readonly isIterator: boolean;
}

/** For a method of a type that the compiler made of another method, and named after it. */
export function stateMachineOf({ definition }: RuntimeMethod): StateMachine | undefined {
  const type = definition?.declaringType;
  const named = type?.name.match(/^(?:<(.+)>d(?:__\d+)?|VB\$StateMachine_\d+_(.+?))(?:`\d+)?$/);
  if (!named) return undefined;
  for (const origin of type?.declaringType?.methodsNamed(named[1] ?? named[2]) ?? []) {
    const [isAsync, isIterator, isBoth] = ['Async', 'Iterator', 'AsyncIterator'].map((kind) =>
      origin.hasAttribute(`System.Runtime.CompilerServices.${kind}StateMachineAttribute`),
    );
    if (isAsync || isIterator || isBoth) return { origin, isAsync: !isIterator, isIterator: !isAsync };
  }
  return undefined;
}

export class Sites {
  readonly #prefix = `bytelens-guest-${machineCount++}-`;
  /** By script, then by line. */
  readonly #scripts: (readonly Site[])[] = [];
  readonly #pdbs = new Map<ModuleDefinition, PortablePdb | undefined>();

  /** Gives the comment that names a script whose lines are at these sites. */
  register(lines: readonly Site[]): string {
    return `\n//# sourceURL=${this.#prefix}${this.#scripts.push(lines) - 1}`;
  }

  /** Innermost first. */
  framesOf(capture: Error): Site[] {
    const frames: Site[] = [];
    for (const [, script, line] of `${capture.stack}`.matchAll(new RegExp(`${this.#prefix}(\\d+):(\\d+)`, 'g'))) {
      let site: Site | undefined = this.#scripts[Number(script)][Number(line) - FIRST_LINE];
      for (; site !== undefined; site = site.caller) frames.push(site);
    }
    return frames;
  }

  pdbOf(module: ModuleDefinition): PortablePdb | undefined {
    if (!this.#pdbs.has(module)) {
      const { file, resolver } = module;
      const beside = (name: string): Uint8Array | undefined => resolver.search.beside(file, name)?.bytes;
      this.#pdbs.set(module, findPdb(file.module, beside, fileNameOf(file.path)).pdb);
    }
    return this.#pdbs.get(module);
  }

  /** From the module's PDB, if it has one. */
  sourceOf({ method, offset }: Site): SourceLine | undefined {
    const { module, token } = method.closed.source;
    const pdb = this.pdbOf(module);
    const point = pdb?.lineAt(token, offset);
    return (
      pdb && point && { file: pdb.document(point.document).name, line: point.startLine, column: point.startColumn }
    );
  }

  /** One line of `Exception.StackTrace`; `undefined` for a frame that .NET leaves out. */
  describe(site: Site, showsSource = true): string | undefined {
    const { definition, runtime } = site.method;
    if (definition === undefined) return undefined;
    if (definition.hasAttribute(HIDDEN) || definition.declaringType.hasAttribute(HIDDEN)) return undefined;
    if (hasFlag(definition.implFlags, MethodImplAttributes.AggressiveInlining)) return undefined;
    const machine = stateMachineOf(site.method);
    const shown = machine?.origin ?? definition;
    const { declaringType, genericParameters, parameters } = shown;
    const step = machine?.isIterator ? `+${definition.name}()` : '';
    const types = runtime.types.method(shown).signature.parameters;
    const generic = genericParameters.length === 0 ? '' : `[${genericParameters.map(({ name }) => name)}]`;
    const list = parameters.map(({ name }, i) => `${simpleName(types[i])} ${name}`.trimEnd()).join(', ');
    const source = showsSource ? this.sourceOf(site) : undefined;
    const place = source === undefined ? '' : ` in ${source.file}:line ${source.line}`;
    return `   at ${declaringType.fullName.replaceAll('+', '.')}.${shown.name}${generic}(${list})${step}${place}`;
  }
}
