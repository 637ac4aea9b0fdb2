import { ALLOCATION_RULES, gateFinding } from '../../analysis/allocations/gate-findings.ts';
import type { Comparison } from '../../analysis/gate/baseline.ts';
import type { GateFinding } from '../../analysis/gate/finding.ts';
import { counted, escapeControls } from '../../binary/text.ts';
import { type AllocsRequest, allocs, type JudgedMethod, type ListedMethod } from '../../commands/allocs.ts';
import { tuneForSpreadWork } from '../../node/tuning.ts';
import { InputError } from '../../workspace/input-error.ts';
import { noting } from '../../workspace/watcher.ts';
import { checkJson, checkLines, Gate, type GateFlags } from '../gate.ts';
import { type Page, toJson } from '../page.ts';
import type { Options, Report } from '../report.ts';
import { printJudged, printListed, sourceText } from './allocs-text.ts';

interface Flags extends AllocsRequest, GateFlags {
  readonly check?: boolean;
  readonly verbose?: boolean;
}

/** By then a list is a long one, and all its code is loaded. */
const MANY_METHODS = 100;

const NOTHING_TO_CHECK =
  'there is nothing to check: no method is marked with an attribute or annotation named NoAlloc. Mark some, or name them with --from.' +
  ' (A Java annotation with @Retention(SOURCE), or a [Conditional] attribute, is not in the compiled file.)';

/** What has gone by so far. */
class Tally {
  readonly verdicts = { none: 0, allocates: 0, unknown: 0 };
  readonly findings: GateFinding[] = [];
  methods = 0;
  sites = 0;
  isComplete = true;

  add(method: ListedMethod | JudgedMethod, keepsFindings: boolean): void {
    this.methods++;
    this.sites += method.sites.length;
    if (method.verdict !== undefined) this.verdicts[method.verdict]++;
    if (!keepsFindings) return;
    const found =
      method.verdict === undefined
        ? method.sites.filter(({ when }) => when !== 'once' && when !== 'throw')
        : (method.causes ?? []);
    for (const cause of found) this.findings.push(gateFinding(method, cause));
  }
}

/** They are for the gate alone. */
function withoutCauses(method: ListedMethod | JudgedMethod): object {
  if (method.verdict === undefined) return method;
  const { causes, ...shown } = method;
  return shown;
}

function printMethod(
  page: Page,
  method: ListedMethod | JudgedMethod,
  isFirst: boolean,
  options: Options & Flags,
): void {
  if (options.json) page.sink.text(isFirst ? '\n' : ',\n').text(toJson(withoutCauses(method)));
  else if (options.msbuild) return;
  else if (method.verdict === undefined) printListed(page, method);
  else printJudged(page, method, options.verbose === true);
}

function printTotals(
  page: Page,
  { verdicts, methods, sites }: Tally,
  follows: boolean,
  notes: readonly string[],
): void {
  const shares = Object.entries(verdicts).flatMap(([verdict, count]) => (count > 0 ? `${count} ${verdict}` : []));
  if (follows) page.line(`${counted(methods, 'method')}: ${shares.join(', ')}.`);
  else
    page.line(`${counted(sites, 'site')} in ${counted(methods, 'method')}. Calls were not followed: --from does that.`);
  for (const note of notes) page.line(page.colours.dim(`Note: ${escapeControls(note)}`));
}

function printCheck(page: Page, comparison: Comparison<GateFinding>, flags: Flags): void {
  const [outcome, ...rest] = checkLines(comparison, flags);
  const colour = comparison.fresh.length === 0 ? page.colours.green : page.colours.red;
  page.line();
  page.line(outcome.replace(/^Check \w+/, colour));
  for (const { location, path, message } of comparison.fresh)
    page.line(escapeControls(`  ${location.source ? sourceText(location.source) : path}: ${message}`));
  for (const line of rest) page.line(line);
}

export const report: Report<Flags, boolean> = {
  followsReferences: true,
  *print(page, inputs, options, outer) {
    const { from = [], baseline, writeBaseline, sarif, json, msbuild = false } = options;
    const isCheck = options.check === true || msbuild || baseline !== undefined;
    const marked = from.length === 0 && (isCheck || writeBaseline !== undefined);
    const follows = marked || from.length > 0;
    if (follows && options.methods)
      throw new InputError('--method picks methods to list. To pick methods to judge, use --from.');
    const gate =
      isCheck || (writeBaseline ?? sarif) !== undefined ? new Gate('allocs', ALLOCATION_RULES, options) : undefined;
    const tally = new Tally();
    const watcher = noting(outer, () => {
      tally.isComplete = false;
    });
    const result = allocs(inputs, { ...options, marked, withCauses: gate !== undefined }, watcher);
    let comparison: Comparison<GateFinding> | undefined;
    if (json) page.sink.text('{"methods":[');
    try {
      for (const method of result.methods) {
        printMethod(page, method, tally.methods === 0, options);
        tally.add(method, gate !== undefined);
        if (!follows && tally.methods === MANY_METHODS) tuneForSpreadWork();
        yield;
      }
      if (marked && tally.methods === 0 && tally.isComplete) throw new InputError(NOTHING_TO_CHECK);
      comparison = gate?.settle({ ...tally, notes: [...result.notes], isCheck });
    } finally {
      const check = isCheck && comparison && tally.isComplete ? checkJson(comparison) : null;
      if (json) page.line(`\n],"notes":${toJson([...result.notes])},"check":${toJson(check)}}`);
    }
    if (msbuild) for (const finding of comparison?.fresh ?? []) page.line(gate?.errorLine(finding));
    else if (!json && (tally.methods > 0 || (tally.isComplete && result.notes.size > 0))) {
      printTotals(page, tally, follows, [...result.notes]);
      if (writeBaseline !== undefined && comparison) page.line(escapeControls(checkLines(comparison, options)[0]));
      else if (isCheck && comparison && tally.isComplete) printCheck(page, comparison, options);
    }
    return isCheck && comparison !== undefined && comparison.fresh.length > 0;
  },
  finish: (_page, [hasFailed]) => hasFailed,
};
