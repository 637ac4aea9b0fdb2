import { Access } from '../classfile/access-flags.ts';
import { ATTRIBUTES, type AttributeName } from '../classfile/attribute-layouts.ts';
import type { Attribute } from '../classfile/attributes.ts';
import { checkAttributes } from './attribute-rules.ts';
import { type ClassCheck, classHeader, fault, faultIn } from './class-check.ts';
import { shown, supertypeFault } from './class-rules.ts';
import { flagText } from './flag-rules.ts';

/** The attributes that the specification defines and a module may have. */
const MODULE_ATTRIBUTES: readonly AttributeName[] = [
  'Module',
  'ModulePackages',
  'ModuleMainClass',
  'InnerClasses',
  'SourceFile',
  'SourceDebugExtension',
  'RuntimeVisibleAnnotations',
  'RuntimeInvisibleAnnotations',
];

/** JVMS 4.1 and 4.7.25, for a `module-info.class`. */
export function checkModule(check: ClassCheck): void {
  const { classFile } = check;
  const { accessFlags, name, superName, interfaceNames, fields, methods } = classFile;
  const header = classHeader(classFile);
  if (accessFlags !== Access.module)
    throw faultIn(header, 0, 'access_flags', 'only ACC_MODULE', flagText(accessFlags, 'class'));
  if (name !== 'module-info') throw faultIn(header, 2, 'this_class', 'module-info', shown(name));
  if (superName !== undefined) throw supertypeFault(check, -1, 'none in a module', shown(superName));
  if (interfaceNames.length > 0) throw supertypeFault(check, 0, 'none in a module', shown(interfaceNames[0]));
  for (const member of [...fields, ...methods]) throw fault(member, 'no members in a module', `a ${member.location}`);
  checkAttributes(check, classFile, (attributeName, attribute) => {
    if (!MODULE_ATTRIBUTES.includes(attributeName)) throw fault(attribute, 'an attribute of a module', attributeName);
    if (attributeName.startsWith('Module')) attribute.decode();
  });
  const attribute = classFile.findAttribute('Module');
  if (attribute === undefined)
    throw fault({ offset: classFile.attributesOffset, path: 'attributes' }, 'a Module attribute', 'none');
  checkDirectives(check, attribute);
}

function checkDirectives({ pool }: ClassCheck, attribute: Attribute): void {
  const module = attribute.read(ATTRIBUTES.Module.layout);
  const required = module.requires.map((row) => row.requires_index);
  const tables = {
    requires: required,
    exports: module.exports.map((row) => row.exports_index),
    opens: module.opens.map((row) => row.opens_index),
    uses: module.uses_index,
    provides: module.provides.map((row) => row.provides_index),
  };
  for (const [directive, indexes] of Object.entries(tables)) {
    const seen = new Set<string>();
    for (const name of indexes.map((index) => pool.string(index))) {
      if (seen.has(name)) throw fault(attribute, `one "${directive}" of ${shown(name)}`, 'another');
      seen.add(name);
    }
  }
  const isBase = pool.string(module.module_name_index) === 'java.base';
  if (isBase ? required.length > 0 : !required.some((index) => pool.string(index) === 'java.base')) {
    throw fault(attribute, isBase ? 'no "requires" in java.base' : '"requires java.base"', isBase ? 'one' : 'none');
  }
  if (module.module_flags & Access.open && module.opens.length > 0)
    throw fault(attribute, 'no "opens" in an open module', 'one');
  if (module.provides.some((row) => row.provides_with_index.length === 0)) {
    throw fault(attribute, 'a class for each "provides"', 'none');
  }
}
