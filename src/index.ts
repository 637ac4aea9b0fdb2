/** `bytelens`: the commands, over files of both platforms. It runs in a browser too. See docs/library.md. */
import { InputError } from './workspace/input-error.ts';
import { type MemoryFiles, memoryHost } from './workspace/memory-host.ts';
import type { WorkspaceOptions } from './workspace/references.ts';
import { Workspace } from './workspace/workspace.ts';

export type { Reached, Site, UnknownCall, Verdict } from './analysis/allocations/site.ts';
export type { Change } from './analysis/api/change.ts';
export type { ChangeKind, Impact } from './analysis/api/rules.ts';
export { dependencyGraph } from './analysis/references/graph-text.ts';
export type { JdkModules } from './analysis/references/jvm/jdk-modules.ts';
export type { LinkProblems } from './analysis/references/problems.ts';
export {
  type Declaration,
  type Dependency,
  FIND_KINDS,
  type FindKind,
  type LinkProblem,
  type Match,
  type Reference,
  type Subject,
  USE_KINDS,
  type Use,
  type UseKind,
} from './analysis/references/results.ts';
export { FormatError } from './binary/errors.ts';
export type { Span } from './binary/spans.ts';
export { WriteError } from './binary/write-error.ts';
export {
  type Allocs,
  type AllocsRequest,
  allocs,
  type JudgedMethod,
  type ListedMethod as AllocatingMethod,
} from './commands/allocs.ts';
export { type AsmRequest, asm } from './commands/asm.ts';
export { type DepsRequest, deps, jdkModules, linkProblems, usesBehind } from './commands/deps.ts';
export { type Diff, type DiffRequest, diff } from './commands/diff.ts';
export { type DisasmRequest, disasm } from './commands/disasm.ts';
export { type Edited, type EditedFile, type EditRequest, edit } from './commands/edit.ts';
export { type ExplainRequest, type Explanation, explain } from './commands/explain.ts';
export { type FindRequest, find } from './commands/find.ts';
export { type FileInfo, info } from './commands/info.ts';
export { instructions, type ListedMethod } from './commands/instructions.ts';
export { type ListedType, type ListRequest, list } from './commands/list.ts';
export { type RefsRequest, refs } from './commands/refs.ts';
export { type ListedResource, type ResourcesRequest, resources } from './commands/resources.ts';
export type { Stats } from './commands/stats/sum.ts';
export { stats } from './commands/stats.ts';
export type { RawRow, RawTable } from './commands/tables/raw-table.ts';
export { type Tables, tables } from './commands/tables.ts';
export { type FileVerification, type VerifyRequest, type Violation, verify } from './commands/verify.ts';
export { InputError } from './workspace/input-error.ts';
export type { Inputs, Module } from './workspace/inputs.ts';
export type { Selectors } from './workspace/selection.ts';
export type { MemberView, TypeView } from './workspace/view.ts';
export type { Watcher } from './workspace/watcher.ts';
export type { Workspace, WorkspaceOptions };

export interface MemoryOptions extends WorkspaceOptions {
  /** The paths to work on. By default that is all of the files, as if they were a folder. */
  readonly inputs?: readonly string[];
}

/** Opens files that are in memory, by path, with `/` between folders. */
export function openBytes(files: Readonly<Record<string, Uint8Array>>, options: MemoryOptions = {}): Workspace {
  if (ArrayBuffer.isView(files) || files instanceof ArrayBuffer)
    throw new InputError("openBytes takes files by name, as in { 'App.dll': bytes }.");
  const byPath: MemoryFiles = new Map(Object.entries(files));
  const inputs = options.inputs ?? (byPath.size === 1 ? [...byPath.keys()] : ['']);
  return new Workspace(memoryHost(byPath), inputs, options);
}
