/* Sites and unknown calls in the words of a check. */
import type { GateFinding, Location, Rule } from '../gate/finding.ts';
import type { MethodName, Place } from '../source/place.ts';
import type { Cause } from './causes.ts';
import { type Finding, type Site, type When, withoutNumbers } from './site.ts';

const ALLOCATION: Rule = {
  id: 'BL1001',
  name: 'Allocation',
  summary: 'A method allocates on the heap.',
  help: 'Remove the allocation, or accept it with bytelens allocs --write-baseline.',
};

const UNKNOWN_CALL: Rule = {
  id: 'BL1002',
  name: 'UnknownCall',
  summary: 'A method that must not allocate makes a call that cannot be followed.',
  help: 'Pass the missing library with --ref, call a concrete type, or accept it with bytelens allocs --write-baseline.',
};

export const ALLOCATION_RULES: readonly Rule[] = [ALLOCATION, UNKNOWN_CALL];

const WHEN_TEXT: Readonly<Record<When, string>> = {
  always: 'on every call',
  sometimes: 'on some paths',
  growth: 'on growth',
  once: 'once',
  throw: 'before a throw',
};

export function frequencyText({ when, inLoop }: Finding): string {
  return WHEN_TEXT[when] + (inLoop ? ', in a loop' : '');
}

function locationOf({ method, source }: Place): Location {
  return { member: method, source };
}

function messageOf(root: string, cause: Cause): string {
  const { method, beyond, leadsTo } = cause;
  const steps = [
    root,
    ...(method === root || cause.body === root ? [] : [`through ${method}`]),
    ...(beyond ? [`in ${leadsTo === undefined ? '' : 'a new call of '}${beyond[0].method}`] : []),
  ];
  const subject = steps.length > 1 ? `${steps.join(', ')},` : root;
  if ('callee' in cause) return `${subject} calls ${cause.callee}, which cannot be followed: ${cause.reason}`;
  const size = cause.bytes === null ? '' : `, ${cause.bytes} bytes`;
  return `${subject} allocates ${cause.allocated} (${cause.kind}${size}) ${frequencyText(cause)}. ${cause.fix}`;
}

/** `root` is the method that was judged, or that holds the site. */
export function gateFinding(root: MethodName & { readonly path: string }, found: Cause | Site): GateFinding {
  const cause: Cause = { chain: [], omittedCalls: 0, ...found };
  const trail = [...cause.chain, cause, ...(cause.beyond ?? [])].map(locationOf);
  const lastWithSource = [root, ...cause.chain, cause].findLast(({ source }) => source !== null);
  return {
    rule: 'callee' in cause ? UNKNOWN_CALL : ALLOCATION,
    key: withoutNumbers(cause.key),
    leadsTo: cause.leadsTo && withoutNumbers(cause.leadsTo),
    message: messageOf(root.method, cause),
    path: root.path,
    location: { member: cause.method, source: lastWithSource?.source ?? null },
    trail: trail.length > 1 ? trail : [],
  };
}
