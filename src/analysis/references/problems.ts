/** What would fail to link, gathered by cause, and the types that are defined twice. */
import { addTo, cached } from '../../binary/maps.ts';
import { locationOf } from './links.ts';
import { type Item, type MemberItem, NO_OFFSET, type TypeItem } from './model.ts';
import type { Program } from './program.ts';
import type { LinkFault, LinkProblem, Location } from './results.ts';

export interface LinkProblems {
  readonly problems: readonly LinkProblem[];
  /** What could not be judged. It is no failure. */
  readonly unknown: readonly LinkProblem[];
}

/** A class that lacks a method loads well enough, as old JDBC drivers do. It is the call that fails. */
function isCalled(program: Program, method: MemberItem): boolean {
  return program.referencesTo(method).some(({ unit, reference }) =>
    program.within(unit, () =>
      program
        .sitesOf(unit)
        .inCode(reference, method)
        .some((site) => unit.receiverAt(site) !== undefined),
    ),
  );
}

function duplicates(program: Program, isSelected: (holder: Item) => boolean): LinkProblem[] {
  const scopes = new Map<string, Map<string, TypeItem[]>>();
  for (const unit of program.units) {
    const { scope = '', types = [] } = program.within(unit, () => unit.exclusiveTypes()) ?? {};
    const byName = cached(scopes, scope, () => new Map<string, TypeItem[]>());
    for (const type of types) addTo(byName, type.name, type);
  }
  const repeated = [...scopes.values()].flatMap((byName) =>
    [...byName].filter(([, types]) => types.length > 1 && types.some(isSelected)),
  );
  return repeated.map(([subject, types]) => ({
    kind: 'duplicate',
    subject,
    message: `${subject} is defined in ${types.map(({ unit }) => unit?.library.path).join(' and ')}`,
    error: null,
    isUnknown: false,
    neededBy: types.map((type) => locationOf(type, NO_OFFSET)),
  }));
}

export function findProblems(program: Program, isSelected: (holder: Item) => boolean): LinkProblems {
  const byCause = new Map<string, LinkFault & { readonly neededBy: Location[] }>();
  const called = new Map<MemberItem, boolean>();
  for (const unit of program.units) {
    program.within(unit, () => {
      const places = new Map<Item, Set<string>>();
      for (const { fault, holder, offset, onCallOf } of unit.linkFaults()) {
        if (!isSelected(holder) || (onCallOf && !cached(called, onCallOf, () => isCalled(program, onCallOf)))) continue;
        const cause = `${fault.error} ${fault.subject}\0${fault.message}`;
        const seen = cached(places, holder, () => new Set<string>());
        // One place on each line is enough, and one in each method for what is only unknown: there may be millions.
        const line = holder.kind === 'method' && !fault.isUnknown ? holder.sourceLine(offset)?.line : undefined;
        const place = `${line} ${cause}`;
        if (seen.has(place)) continue;
        seen.add(place);
        cached(byCause, cause, () => ({ ...fault, neededBy: [] })).neededBy.push(locationOf(holder, offset));
      }
    });
  }
  const found = [...byCause.values()];
  return {
    problems: [...found.filter(({ isUnknown }) => !isUnknown), ...duplicates(program, isSelected)],
    unknown: found.filter(({ isUnknown }) => isUnknown),
  };
}
