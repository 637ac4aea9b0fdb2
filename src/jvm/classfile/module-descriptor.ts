import { Access } from './access-flags.ts';
import type { AttributeOwner } from './attributes.ts';
import type { PoolIndex } from './pool-tags.ts';

/** An `exports` or `opens` directive. */
export interface PackageDirective {
  readonly package: string;
  readonly flags: number;
  /** Empty when it holds for every module. */
  readonly to: readonly string[];
}

export interface ModuleRequirement {
  readonly module: string;
  readonly flags: number;
  readonly isTransitive: boolean;
  readonly isStatic: boolean;
  readonly version: string | undefined;
}

/** What a `module-info.class` says. Packages and classes are named with slashes. */
export interface ModuleDescriptor {
  readonly name: string;
  readonly flags: number;
  readonly isOpen: boolean;
  readonly version: string | undefined;
  readonly requires: readonly ModuleRequirement[];
  readonly exports: readonly PackageDirective[];
  readonly opens: readonly PackageDirective[];
  readonly uses: readonly string[];
  readonly provides: readonly { readonly service: string; readonly with: readonly string[] }[];
  /** Undefined unless a packaging tool has recorded them. */
  readonly packages: readonly string[] | undefined;
  readonly mainClass: string | undefined;
  readonly targetPlatform: string | undefined;
}

export function moduleDescriptor(classFile: AttributeOwner): ModuleDescriptor | undefined {
  const module = classFile.attribute('Module');
  if (module === undefined) return undefined;
  const text = (index: PoolIndex): string => classFile.pool.text(index);
  const optional = (index: PoolIndex | undefined): string | undefined => (index ? text(index) : undefined);
  function directive(index: PoolIndex, flags: number, to: readonly PoolIndex[]): PackageDirective {
    return { package: text(index), flags, to: to.map(text) };
  }
  return {
    name: text(module.module_name_index),
    flags: module.module_flags,
    isOpen: (module.module_flags & Access.open) !== 0,
    version: optional(module.module_version_index),
    requires: module.requires.map((row) => ({
      module: text(row.requires_index),
      flags: row.requires_flags,
      isTransitive: (row.requires_flags & Access.transitive) !== 0,
      isStatic: (row.requires_flags & Access.staticPhase) !== 0,
      version: optional(row.requires_version_index),
    })),
    exports: module.exports.map((row) => directive(row.exports_index, row.exports_flags, row.exports_to_index)),
    opens: module.opens.map((row) => directive(row.opens_index, row.opens_flags, row.opens_to_index)),
    uses: module.uses_index.map(text),
    provides: module.provides.map((row) => ({
      service: text(row.provides_index),
      with: row.provides_with_index.map(text),
    })),
    packages: classFile.attribute('ModulePackages')?.package_index.map(text),
    mainClass: optional(classFile.attribute('ModuleMainClass')?.main_class_index),
    targetPlatform: optional(classFile.attribute('ModuleTarget')?.target_platform_index),
  };
}
