/** The parts of two declarations that have been matched with each other. */
import { fromTo, type Tell } from './change.ts';
import { supertypesOf } from './hierarchy.ts';
import { TRAIT_RULES } from './rules.ts';
import type { ApiElement, ApiMember, Attribute, Library, Trait } from './surface.ts';

const UNCHECKED = ['java/lang/RuntimeException', 'java/lang/Error'];

export function compareTraits(old: readonly Trait[], next: readonly Trait[], tell: Tell): void {
  if (old.length + next.length === 0) return;
  for (const trait of next) if (!old.includes(trait)) tell(TRAIT_RULES[trait][0], `now ${trait}`);
  for (const trait of old) if (!next.includes(trait)) tell(TRAIT_RULES[trait][1], `no longer ${trait}`);
}

function notIn(
  some: readonly Attribute[],
  others: readonly Attribute[],
  keyOf: (each: Attribute) => string,
): Attribute[] {
  const keys = new Set(others.map(keyOf));
  return some.filter((each) => !keys.has(keyOf(each)));
}

function compareAttributes(old: readonly Attribute[], next: readonly Attribute[], tell: Tell): void {
  if (old.length === next.length && old.every(({ key }, at) => key === next[at].key)) return;
  const [before, after] = [notIn(old, next, ({ key }) => key), notIn(next, old, ({ key }) => key)];
  const added = new Set(notIn(after, before, (each) => each.text()));
  const byName = new Map(Array.from(added, (attribute) => [attribute.name, attribute]));
  for (const was of notIn(before, after, (each) => each.text())) {
    const now = byName.get(was.name);
    if (now !== undefined && added.delete(now)) tell('attribute-changed', fromTo(was.text(), now.text()));
    else tell('attribute-removed', was.text());
  }
  for (const now of added) tell('attribute-added', now.text());
}

function compareGenerics(old: ApiElement, next: ApiElement, isOverridden: boolean, tell: Tell): void {
  const parameters = old.typeParameters;
  const successors = next.typeParameters;
  for (let at = 0; at < parameters.length; at++) {
    const was = parameters[at];
    const now = successors[at];
    if (now === undefined) break;
    for (const [key, text] of now.constraints) {
      if (!was.constraints.has(key))
        tell(was.implies(key) ? 'constraint-restated' : 'constraint-added', `${now.name} : ${text}`);
    }
    for (const [key, text] of was.constraints) {
      const removal = isOverridden ? 'override-constraint-removed' : 'constraint-removed';
      if (!now.constraints.has(key)) tell(now.implies(key) ? 'constraint-restated' : removal, `${was.name} : ${text}`);
    }
    for (const text of now.sourceConstraints)
      if (!was.sourceConstraints.includes(text)) tell('generics-changed', `${now.name} : ${text}`);
    for (const text of was.sourceConstraints)
      if (!now.sourceConstraints.includes(text)) tell('constraint-removed', `${was.name} : ${text}`);
    if (was.variance === now.variance) continue;
    if (was.variance === undefined) tell('generics-added', `${now.variance} ${now.name}`);
    else tell('variance-removed', `${was.variance} ${was.name}`);
  }
  const before = old.erasedGenerics;
  const after = next.erasedGenerics;
  if (before === after) return;
  const changed = [...before].filter(([part, text]) => (after.get(part) ?? text) !== text);
  if (changed.length > 0) tell(changed.every(([, text]) => text === '') ? 'generics-added' : 'generics-changed');
}

/** What types and members both have. `isOverridden` says that clients may override it. */
export function compareElements(old: ApiElement, next: ApiElement, isOverridden: boolean, tell: Tell): void {
  compareGenerics(old, next, isOverridden, tell);
  compareAttributes(old.attributes, next.attributes, tell);
}

export function compareParameters(old: ApiMember, next: ApiMember, tell: Tell): void {
  const successors = next.parameters;
  const parameters = old.parameters;
  for (let at = 0; at < parameters.length && at < successors.length; at++) {
    const was = parameters[at];
    const now = successors[at];
    if (was.name && now.name && was.name !== now.name) tell('parameter-renamed', fromTo(was.name, now.name));
    if (was.passing !== now.passing) tell('parameter-passing-changed', fromTo(was.passing, now.passing));
    if (was.defaultValue === now.defaultValue) continue;
    const detail = `${was.name ?? 'default'}: ${fromTo(was.defaultValue, now.defaultValue)}`;
    if (was.defaultValue === undefined) tell('call-form-added', detail);
    else tell(now.defaultValue === undefined ? 'default-removed' : 'default-changed', detail);
  }
}

/** Of `thrown`, the checked ones that `declared` does not cover. One that is not found may be checked. */
function uncovered(thrown: readonly string[], declared: readonly string[], library: Library): string[] {
  const covering = new Set([...declared, ...UNCHECKED]);
  return thrown.flatMap((name) => {
    const type = covering.has(name) ? undefined : library.resolve(name);
    if (type === undefined) return [];
    if (type.isMissing) return `${type.subject}, if that is checked`;
    return [...supertypesOf(type).keys()].some((key) => covering.has(key)) ? [] : type.subject;
  });
}

export function compareExceptions(
  old: ApiMember,
  next: ApiMember,
  oldLibrary: Library,
  newLibrary: Library,
  tell: Tell,
): void {
  const before = old.exceptions;
  const after = next.exceptions;
  if (before.length + after.length === 0) return;
  for (const name of uncovered(after, before, newLibrary)) tell('checked-exception-added', name);
  for (const name of uncovered(before, after, oldLibrary)) tell('checked-exception-removed', name);
}
