import type { ClassKind } from '../../jvm/classfile/class-file.ts';
import { formatClass } from '../../jvm/classfile/declarations.ts';
import { formatAnnotation, javaName } from '../../jvm/classfile/java-text.ts';
import type { ModuleDescriptor } from '../../jvm/classfile/module-descriptor.ts';
import type { ClassVersion } from '../../jvm/classfile/version.ts';
import type { JvmModuleView } from '../../workspace/jvm-view.ts';

export interface ClassInfo {
  readonly kind: 'class file';
  readonly path: string;
  readonly size: number;
  readonly name: string;
  readonly classKind: ClassKind;
  readonly declaration: string;
  readonly version: ClassVersion;
  readonly flags: readonly string[];
  readonly superClass: string | undefined;
  readonly interfaces: readonly string[];
  readonly enclosingClass: string | undefined;
  readonly sourceFile: string | undefined;
  readonly counts: { readonly constants: number; readonly methods: number; readonly fields: number };
  /** The names of the class's own attributes. */
  readonly attributes: readonly string[];
  readonly annotations: readonly string[];
  readonly module: ModuleDescriptor | undefined;
}

export function classInfo({ path, classFile }: JvmModuleView): ClassInfo {
  const { superName, enclosingClassName } = classFile;
  return {
    kind: 'class file',
    path,
    size: classFile.bytes.length,
    name: javaName(classFile.name),
    classKind: classFile.kind,
    declaration: formatClass(classFile),
    version: classFile.version,
    flags: classFile.flagNames,
    superClass: superName && javaName(superName),
    interfaces: classFile.interfaceNames.map(javaName),
    enclosingClass: enclosingClassName && javaName(enclosingClassName),
    sourceFile: classFile.sourceFile,
    counts: { constants: classFile.pool.count - 1, methods: classFile.methods.length, fields: classFile.fields.length },
    attributes: classFile.attributes.map(({ name }) => name),
    annotations: classFile.annotations.map(formatAnnotation),
    module: classFile.module,
  };
}
