import { ClassFile } from '../classfile/class-file.ts';
import type { PoolIndex } from '../classfile/pool-tags.ts';
import { ClassBuilder } from './class-builder.ts';
import { compactPool } from './compact-pool.ts';
import { renameClass } from './rename-class.ts';
import type { Renaming } from './renaming.ts';

/**
 * `renameClass` for a `module-info.class`, whose lists of packages must also follow classes that change package: the JVM
 * refuses a package that is exported but empty, or listed twice. `destinations` has, for each old package of the module,
 * the packages that its files are now in.
 */
export function renameModule(
  classFile: ClassFile,
  renaming: Renaming,
  destinations: ReadonlyMap<string, ReadonlySet<string>>,
): Uint8Array {
  const renamed = renameClass(classFile, renaming);
  const builder = new ClassBuilder(renamed);
  const { attributes, pool } = builder;
  let hasChanged = false;

  /** One row for each new package, made from the first old row that leads to it. */
  function follow<Row>(
    rows: readonly Row[],
    indexOf: (row: Row) => PoolIndex,
    copy: (row: Row, index: PoolIndex) => Row,
  ): Row[] {
    const byName = new Map<string, Row>();
    for (const row of rows) {
      const name = pool.text(indexOf(row));
      for (const each of destinations.get(classFile.pool.string(indexOf(row))) ?? [name]) {
        if (!byName.has(each))
          byName.set(each, each === name ? row : copy(row, pool.add({ kind: 'Package', name: each })));
      }
    }
    const result = [...byName.values()];
    hasChanged ||= result.length !== rows.length || result.some((row, position) => row !== rows[position]);
    return result;
  }

  const module = attributes.get('Module');
  if (module !== undefined) {
    const exports = follow(
      module.exports,
      (row) => row.exports_index,
      (row, exports_index) => ({ ...row, exports_index }),
    );
    const opens = follow(
      module.opens,
      (row) => row.opens_index,
      (row, opens_index) => ({ ...row, opens_index }),
    );
    attributes.set('Module', { ...module, exports, opens });
  }
  const packages = attributes.get('ModulePackages')?.package_index;
  if (packages !== undefined) {
    attributes.set('ModulePackages', {
      package_index: follow(
        packages,
        (index) => index,
        (_, index) => index,
      ),
    });
  }
  return hasChanged ? compactPool(new ClassFile(builder.toBytes())) : renamed;
}
