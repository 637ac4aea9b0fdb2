/** Answers the questions in the output of `test/peers/drivers/TypeFacts.cs` from our own type system. */
import { canCast, dispatch, Layouts, type ModuleDefinition, TypeSystem } from '../../../src/dotnet/index.ts';
import type { Runtime } from '../../../src/dotnet/types/system/layout.ts';

const EXCEPTIONS = { abstract: 'EntryPointNotFoundException', ambiguous: 'AmbiguousImplementationException' };

/** The facts on which we differ from the runtime, and how many of each kind there were. */
export function checkTypeFacts(module: ModuleDefinition, facts: string, runtime: Runtime = 'coreclr') {
  const system = new TypeSystem(module);
  const layouts = new Layouts(runtime);
  const typeOf = (token) => {
    const entity = module.lookup(token);
    return entity.kind === 'field' ? system.field(entity).type : system.defined(entity);
  };
  let targets = [];
  const answers = {
    size: (type) => layouts.storageOf(type)?.size,
    offsets: (type) =>
      type.fields
        .filter((field) => !field.definition.isStatic)
        .map((field) => layouts.offsetOf(field) ?? '?')
        .join(),
    object: (type) => layouts.objectSize(type),
    vector: (type) => layouts.arraySize(system.array(type), 3),
    matrix: (type) => layouts.arraySize(system.array(type, 2), 6),
    targets: (first, ...rest) => {
      targets = [first, ...rest.map(typeOf)];
      return targets.length;
    },
    casts: (type) => targets.map((target) => Number(canCast(type, target))).join(''),
    call: (receiver, owner, token) => {
      const open = typeOf(owner).method(module.lookup(token));
      const { outcome, method } = dispatch(
        receiver,
        open.instantiate(open.methodArguments.map(() => system.primitive('int32'))),
      );
      return method?.definition.token ?? EXCEPTIONS[outcome] ?? outcome;
    },
  };
  const counts: Record<string, number> = {};
  const differences: string[] = [];
  for (const line of facts.split('\n').filter(Boolean)) {
    const [question, expected] = line.split(' = ');
    const [kind, ...words] = question.split(' ');
    const [first, ...rest] = words.map(Number);
    const type = typeOf(first);
    const found = `${answers[kind](type, ...rest)}`;
    counts[kind] = (counts[kind] ?? 0) + 1;
    if (found === expected) continue;
    if (kind === 'casts')
      differences.push(`${type} to ${targets.filter((_, i) => found[i] !== expected[i]).join('; ')}`);
    else {
      const subject = kind === 'call' ? `${typeOf(rest[0]).method(module.lookup(rest[1]))} on ${type}` : type;
      differences.push(`${kind} of ${subject}: expected ${expected}, found ${found}`);
    }
  }
  return { counts, differences };
}
