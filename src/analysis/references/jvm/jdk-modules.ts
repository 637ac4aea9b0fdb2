import type { Unit } from '../model.ts';
import type { Program } from '../program.ts';
import type { JvmClass } from './items.ts';
import { JvmUnit } from './unit.ts';
import type { JvmWorld } from './world.ts';

export interface JdkModules {
  /** In order, less those that another of them requires transitively: what `jlink --add-modules` takes. */
  readonly modules: readonly string[];
  /** The classes that were not found, which may need more. */
  readonly notFound: readonly string[];
}

function impliedBy(world: JvmWorld, modules: Iterable<string>): Set<string> {
  const transitive = (name: string): string[] =>
    (world.jdkModuleNamed(name)?.requires ?? []).filter(({ isTransitive }) => isTransitive).map(({ module }) => module);
  const implied = new Set([...modules].flatMap(transitive));
  // A Set's iterator also visits what is added on the way.
  for (const name of implied) for (const next of transitive(name)) implied.add(next);
  return implied;
}

/** What the inputs need of the JDK, with what the classes need that they lead to outside it. */
export function neededModules(program: Program, world: JvmWorld): JdkModules {
  const needed = new Set<string>();
  const notFound = new Set<string>();
  const seen = new Set<JvmClass>();
  const units: Unit[] = program.units.filter((unit) => unit instanceof JvmUnit && world.isVisible(unit));
  for (const unit of units) {
    program.within(unit, () =>
      (unit as JvmUnit).eachDependency((_, type) => {
        if (seen.has(type) || type.unit !== undefined) return;
        seen.add(type);
        const module = world.jdkModule(type.library);
        const outside = module === undefined ? world.unitOutside(type) : undefined;
        if (module !== undefined) needed.add(module.name);
        else if (outside !== undefined) units.push(outside);
        else notFound.add(type.name);
      }),
    );
  }
  const implied = impliedBy(world, needed);
  return { modules: [...needed].filter((name) => !implied.has(name)).sort(), notFound: [...notFound].sort() };
}
