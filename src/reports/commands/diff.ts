import { type Change, fails } from '../../analysis/api/change.ts';
import { API_RULES, gateFinding } from '../../analysis/api/gate-findings.ts';
import { type DiffRequest, diff } from '../../commands/diff.ts';
import { InputError } from '../../workspace/input-error.ts';
import { noting } from '../../workspace/watcher.ts';
import { Workspace } from '../../workspace/workspace.ts';
import { checkJson, checkLines, Gate, type GateFlags } from '../gate.ts';
import { toJson } from '../page.ts';
import type { Report } from '../report.ts';
import { printMarkdown, printText } from './diff-text.ts';

interface Flags extends DiffRequest, GateFlags {
  readonly oldRef?: readonly string[];
  readonly newRef?: readonly string[];
  readonly markdown?: boolean;
  readonly verbose?: boolean;
  /** For a reader who gets the text in pages, and may stop after the first. */
  readonly summaryFirst?: boolean;
}

export const report: Report<Flags, boolean> = {
  *print(page, { references }, options, outer) {
    const { inputs: paths, baseline, writeBaseline, sarif, msbuild, strict = false } = options;
    if (paths.every((path) => path === '-')) throw new InputError('only one of the two versions can be standard input');
    const [old, next] = [options.oldRef, options.newRef].map((own = [], side) => {
      const refs = [...own, ...(references.options.refs ?? [])];
      const workspace = new Workspace(references.places.host, [paths[side]], { ...references.options, refs });
      workspace.references.places.checkRefs();
      return workspace;
    });
    const gate =
      msbuild || (baseline ?? writeBaseline ?? sarif) !== undefined
        ? new Gate('diff', [...API_RULES.values()], options)
        : undefined;
    let isComplete = true;
    const watcher = noting(outer, () => {
      isComplete = false;
    });
    const result = diff(old, next, { ...options, terse: !options.json && !options.verbose }, watcher);
    const failing = result.changes.filter((change) => fails(change, strict));
    const findings = gate === undefined ? [] : failing.map(gateFinding);
    const comparison = gate?.settle({ findings, notes: result.notes, isComplete, isCheck: true });
    const fresh = new Set(comparison?.fresh);
    const accepted = new Set<Change>(gate === undefined ? [] : failing.filter((_, at) => !fresh.has(findings[at])));
    if (options.json) {
      page.sink.text('{"changes":[');
      for (const [at, change] of result.changes.entries()) {
        page.sink.text(at === 0 ? '\n' : ',\n').text(toJson({ ...change, accepted: accepted.has(change) }));
        yield;
      }
      const check = comparison && baseline !== undefined && isComplete ? checkJson(comparison) : null;
      page.line(`\n],${toJson({ ...result, changes: undefined, check }).replace('{"changes":null,', '')}`);
    } else if (msbuild) for (const finding of fresh) page.line(gate?.errorLine(finding));
    else if (isComplete || result.changes.length > 0) {
      const closing = comparison && isComplete ? checkLines(comparison, options) : [];
      yield* (options.markdown ? printMarkdown : printText)(page, {
        ...result,
        accepted,
        closing,
        isVerbose: options.verbose === true,
        summaryFirst: options.summaryFirst,
      });
    }
    return failing.length > accepted.size;
  },
  finish: (_page, [hasFailed]) => hasFailed,
};
