/* The part of a command that makes it a check: the baseline, the SARIF log, and errors for a build. */
import { resolve } from 'node:path';
import packageJson from '../../package.json' with { type: 'json' };
import { Baseline, type Comparison } from '../analysis/gate/baseline.ts';
import type { GateFinding, Rule } from '../analysis/gate/finding.ts';
import { sarifLog } from '../analysis/gate/sarif.ts';
import type { SourceTree } from '../analysis/gate/source-tree.ts';
import { counted, decodeTextFile, escapeControls } from '../binary/text.ts';
import { readIfPresent, repositoryRoot, sourceTreeAt } from '../node/gate-files.ts';
import { writeWhole } from '../node/write-whole.ts';
import { InputError } from '../workspace/input-error.ts';

export interface GateFlags {
  readonly baseline?: string;
  readonly writeBaseline?: string;
  readonly msbuild?: boolean;
  readonly sarif?: string;
  readonly sourceRoot?: string;
}

interface GateRun {
  readonly findings: readonly GateFinding[];
  readonly notes: readonly string[];
  /** False if an input could not be read. */
  readonly isComplete: boolean;
  /** Whether a finding fails the command. */
  readonly isCheck: boolean;
}

export class Gate {
  readonly #flags: GateFlags;
  readonly #rules: readonly Rule[];
  readonly #baseline: Baseline;
  readonly #root: string;
  readonly #sources: SourceTree;

  /** Reads the files that the flags name, so that a wrong one fails before the work and nothing else is overwritten. */
  constructor(command: string, rules: readonly Rule[], flags: GateFlags) {
    const { baseline, writeBaseline, sarif, sourceRoot = repositoryRoot() } = flags;
    const path = baseline ?? writeBaseline;
    const bytes = path === undefined ? undefined : readIfPresent(path);
    if (baseline !== undefined && bytes === undefined) {
      throw new InputError(`${baseline}: no such file. Make it with --write-baseline.`);
    }
    const isNew = path === undefined || bytes === undefined || (bytes.length === 0 && baseline === undefined);
    const oldLog = sarif === undefined ? '' : decodeTextFile(readIfPresent(sarif) ?? new Uint8Array());
    if (oldLog.trim() !== '' && !/^\s*\{.*"runs"/s.test(oldLog))
      throw new InputError(`${sarif}: not written: it is not a SARIF log`);
    this.#flags = flags;
    this.#rules = rules;
    this.#baseline = isNew ? new Baseline(command) : Baseline.read(bytes, path, command);
    this.#root = sourceRoot;
    this.#sources = sourceTreeAt(sourceRoot);
  }

  /** Writes the files that were asked for. A baseline that has just been written accepts everything. */
  settle({ findings, notes, isComplete, isCheck }: GateRun): Comparison<GateFinding> {
    const { writeBaseline, sarif } = this.#flags;
    if (writeBaseline !== undefined) {
      if (!isComplete) throw new InputError(`${writeBaseline}: not written, since an input could not be read`);
      writeWhole(writeBaseline, this.#baseline.rewritten(findings));
    }
    const comparison =
      writeBaseline === undefined
        ? this.#baseline.compare(findings)
        : { fresh: [], accepted: findings.length, stale: [] };
    if (sarif === undefined) return comparison;
    const log = sarifLog(findings, new Set(comparison.fresh), {
      toolVersion: packageJson.version,
      rules: this.#rules,
      level: isCheck ? 'error' : 'warning',
      notes,
      isComplete,
      locate: (file, { path }) => this.#sources.find(file === path ? resolve(path.split('!/')[0]) : file, path),
    });
    writeWhole(sarif, `${JSON.stringify(log, undefined, 2)}\n`);
    return comparison;
  }

  /** In the form that MSBuild and editors read: `/src/Cart.cs(12,9): error BL1001: …`. */
  errorLine({ rule, message, path, location: { source } }: GateFinding): string {
    const found = source === null ? undefined : this.#sources.find(source.file, path);
    const file = found === undefined ? (source?.file ?? path) : resolve(this.#root, found);
    const position = source === null ? '' : `(${[source.line, source.column ?? []].flat()})`;
    return escapeControls(`${file}${position}: error ${rule.id}: ${message}`);
  }
}

export function checkJson({ fresh, stale }: Comparison<GateFinding>): object {
  const failures = fresh.map(({ rule, key, message, location }) => ({
    rule: rule.id,
    key,
    message,
    source: location.source,
  }));
  return { passed: fresh.length === 0, failures, stale };
}

/** The outcome for people, and then any advice. */
export function checkLines({ fresh, accepted, stale }: Comparison<GateFinding>, flags: GateFlags): string[] {
  const { baseline, writeBaseline } = flags;
  if (writeBaseline !== undefined) return [`Wrote ${counted(accepted, 'finding')} to ${writeBaseline}.`];
  const old = baseline === undefined ? '' : ` The baseline accepts ${counted(accepted, 'finding')}.`;
  const failed = `Check failed: ${counted(fresh.length, baseline === undefined ? 'finding' : 'new finding')}.`;
  const advice = `No longer needed in the baseline: ${counted(stale.length, 'line')}. --write-baseline drops them.`;
  return [(fresh.length === 0 ? 'Check passed.' : failed) + old, ...(stale.length > 0 ? [advice] : [])];
}
