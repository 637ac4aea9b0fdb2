/* The rules for the class as a whole that need no other class (JVMS 4.1, 4.7). */

import { FormatError } from '../../binary/errors.ts';
import { Access } from '../classfile/access-flags.ts';
import { ATTRIBUTES } from '../classfile/attribute-layouts.ts';
import type { Attribute } from '../classfile/attributes.ts';
import { type ClassFile, recordComponents } from '../classfile/class-file.ts';
import { ATTRIBUTE_HEADER_SIZE } from '../classfile/field-layouts.ts';
import { javaName } from '../classfile/java-text.ts';
import { Since } from '../classfile/version.ts';
import { abridged } from '../flow/verification-type.ts';
import { isArrayName, OBJECT } from '../types/class-names.ts';
import { checkAttributes } from './attribute-rules.ts';
import { type ClassCheck, classHeader, fault, faultIn } from './class-check.ts';
import { brokenClassRule, flagText } from './flag-rules.ts';

const INNER_CLASS_ROW_SIZE = 8;
const INNER_CLASS_FLAGS = 0xf63f;

export function shown(name: string | undefined): string {
  return name === undefined ? 'none' : abridged(javaName(name));
}

/** The fault of the superclass, at position -1, or of an interface. */
export function supertypeFault({ classFile }: ClassCheck, position: number, expected: string, found: string): Error {
  if (position < 0) return faultIn(classHeader(classFile), 4, 'super_class', expected, found);
  return faultIn(classHeader(classFile), 8 + 2 * position, `interfaces[${position}]`, expected, found);
}

/** JVMS 4.1. A version newer than any known is checked by the newest rules. */
export function checkVersion({ majorVersion, minorVersion, version }: ClassFile): void {
  if (majorVersion < Since.java1) {
    throw new FormatError({ offset: 6, structure: 'major_version', expected: 'at least 45', found: `${majorVersion}` });
  }
  if (majorVersion >= Since.java12 && minorVersion !== 0 && !version.isPreview) {
    throw new FormatError({ offset: 4, structure: 'minor_version', expected: '0 or 65535', found: `${minorVersion}` });
  }
}

export function checkHeader(check: ClassCheck): void {
  const { classFile, major } = check;
  const { name, superName, interfaceNames, isInterface } = check.context.self;
  const header = classHeader(classFile);
  const brokenRule = brokenClassRule(classFile.accessFlags, major);
  if (brokenRule !== undefined)
    throw faultIn(header, 0, 'access_flags', brokenRule, flagText(classFile.accessFlags, 'class'));
  if (isArrayName(name)) throw faultIn(header, 2, 'this_class', 'a class', shown(name));
  if (superName === undefined ? name !== OBJECT : isArrayName(superName)) {
    throw supertypeFault(check, -1, 'a class', shown(superName));
  }
  if (isInterface && superName !== OBJECT) throw supertypeFault(check, -1, 'java.lang.Object', shown(superName));
  const seen = new Set<string>();
  interfaceNames.forEach((listed, position) => {
    if (isArrayName(listed)) throw supertypeFault(check, position, 'an interface', shown(listed));
    if (seen.has(listed)) throw supertypeFault(check, position, 'each interface once', `${shown(listed)} again`);
    seen.add(listed);
  });
}

function checkInnerClasses({ pool, major }: ClassCheck, attribute: Attribute): void {
  const seen = new Set<string>();
  attribute.read(ATTRIBUTES.InnerClasses.layout).classes.forEach((entry, row) => {
    const { inner_class_info_index: inner, outer_class_info_index: outer } = entry;
    const flags = entry.inner_class_access_flags & INNER_CLASS_FLAGS;
    const refuse = (expected: string, found: string): Error =>
      faultIn(attribute, ATTRIBUTE_HEADER_SIZE + 2 + INNER_CLASS_ROW_SIZE * row, `classes[${row}]`, expected, found);
    if (outer === inner || (outer !== 0 && isArrayName(pool.className(outer)))) {
      throw refuse('another class as the outer class', shown(pool.className(outer)));
    }
    const brokenRule = brokenClassRule(flags, major);
    if (brokenRule !== undefined) throw refuse(brokenRule, flagText(flags, 'innerClass'));
    const key = String.fromCharCode(inner, outer, entry.inner_name_index, flags);
    if (seen.has(key) && major >= Since.java5) throw refuse('each class once', `${shown(pool.className(inner))} again`);
    seen.add(key);
  });
}

function checkRecord(check: ClassCheck, attribute: Attribute): void {
  for (const component of recordComponents(check.classFile, attribute)) {
    check.names.fieldName(component.nameIndex);
    check.names.fieldDescriptor(component.descriptorIndex);
    checkAttributes(check, component);
  }
}

export function checkClassAttributes(check: ClassCheck): void {
  const { classFile } = check;
  checkAttributes(check, classFile, (name, attribute) => {
    if (name === 'InnerClasses') checkInnerClasses(check, attribute);
    else if (name === 'Record') checkRecord(check, attribute);
    else if (name === 'NestHost' && classFile.findAttribute('NestMembers') !== undefined) {
      throw fault(attribute, 'NestHost or NestMembers', 'both');
    } else if (name === 'PermittedSubclasses' && classFile.accessFlags & Access.final) {
      throw fault(attribute, 'no PermittedSubclasses attribute in a final class', 'one');
    }
  });
}
