import { counted, escapeControls, groupDigits } from '../../binary/text.ts';
import { type CheckResult, check } from '../../engine/check/check.ts';
import type { Inputs } from '../../workspace/inputs.ts';
import { Page, toJson } from '../page.ts';
import { printCalls } from './ending.ts';
import type { GuestOptions } from './options.ts';

function textOf({ missing, reachedMethods, usesReflection, isCutShort }: CheckResult): Uint8Array {
  const page = new Page(false);
  for (const { name, reason, isCertain, calls } of missing) {
    page.line(escapeControls(`${name}: ${reason}${isCertain ? ' (certain)' : ''}`));
    printCalls(page, calls);
    page.line();
  }
  const count = missing.length === 1 ? '1 member is' : `${groupDigits(missing.length)} members are`;
  const reached = counted(reachedMethods, 'reachable method');
  page.line(`${missing.length === 0 ? 'Nothing is' : count} missing in ${reached}.`);
  if (missing[0]?.isCertain) page.line('No run can return without what is marked as certain.');
  else if (missing.length > 0)
    page.line('Each is behind a branch or an indirect call: a run stops only if it gets to one.');
  if (usesReflection) page.line('Not checked: the methods that the program calls through reflection.');
  if (isCutShort) page.line('Not checked: further instances of generic code that has very many.');
  return page.sink.take();
}

export function printCheck(inputs: Inputs, { method, json }: GuestOptions, write: (bytes: Uint8Array) => void): number {
  const result = check(inputs, { method });
  write(json ? Buffer.from(`${toJson(result, 2)}\n`) : textOf(result));
  return result.missing.length === 0 ? 0 : 1;
}
