import { InstantiationFilter } from '../analysis/references/instantiation-filter.ts';
import { ListedCalls } from '../analysis/references/listed-calls.ts';
import { Program } from '../analysis/references/program.ts';
import type { Subject } from '../analysis/references/results.ts';
import { type SubjectSelectors, selectSubjects } from '../analysis/references/subjects.ts';
import { Tree, type TreeOptions } from '../analysis/references/tree.ts';
import { InputError } from '../workspace/input-error.ts';
import type { Inputs } from '../workspace/inputs.ts';
import type { Watcher } from '../workspace/watcher.ts';

export interface RefsRequest extends SubjectSelectors, TreeOptions {}

/** Each selected type or member, with what uses it in the inputs, or with what it uses. */
export function* refs(inputs: Inputs, request: RefsRequest, watcher: Watcher = {}): Generator<Subject> {
  const { types, methods, fields, subjects: exact, callees } = request;
  if (![types, methods, fields, exact].some((list) => list?.length)) {
    throw new InputError('refs needs something to look for: --type, --method or --field.');
  }
  const program = new Program(inputs, watcher);
  const subjects = selectSubjects(program, request, !callees);
  const listed = new ListedCalls();
  const instantiations = new InstantiationFilter(request);
  let hasAnswered = false;
  for (const item of subjects) {
    const isWanted = program.within(item, () => instantiations.for(item));
    if (isWanted === undefined) continue;
    const tree = new Tree(program, item, request, listed.forTree(), isWanted);
    // Of a library's many overloads, only those that are used are of interest.
    const isNamed = tree.links.some(({ through }) => through === undefined);
    if (!isNamed && item.unit === undefined && (hasAnswered || item !== subjects.at(-1))) continue;
    const subject = program.within(item, () => ({
      subject: item.describe(),
      isConstant: item.kind === 'field' && item.isConstant,
    }));
    if (subject !== undefined) yield { ...subject, references: { [Symbol.iterator]: () => tree[Symbol.iterator]() } };
    hasAnswered = true;
  }
}
