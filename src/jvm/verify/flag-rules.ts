/* Which access flags may go together (JVMS 4.1, 4.5, 4.6). Each function gives the rule that is broken, if one is. */
import { flagNames } from '../../binary/flags.ts';
import { ACCESS_FLAGS, Access } from '../classfile/access-flags.ts';
import type { ClassFile } from '../classfile/class-file.ts';
import { Since } from '../classfile/version.ts';

type FlagContext = 'class' | 'innerClass' | 'field' | 'method';

const VISIBILITY = Access.public | Access.private | Access.protected;
const CONSTANT = Access.public | Access.static | Access.final;

export function flagText(flags: number, context: FlagContext): string {
  return flagNames(flags, ACCESS_FLAGS[context]).join(', ') || 'no flags';
}

export function isModule({ accessFlags, majorVersion }: ClassFile): boolean {
  return (accessFlags & Access.module) !== 0 && majorVersion >= Since.java9;
}

/** Flags that a later version brought mean nothing in an earlier one. */
function since(major: number, first: number, flags: number): number {
  return major >= first ? flags : 0;
}

function without(flags: number, forbidden: number, context: FlagContext, subject: string): string | undefined {
  return flags & forbidden ? `${subject} without ${flagText(flags & forbidden, context)}` : undefined;
}

function oneVisibility(flags: number): string | undefined {
  const visibility = flags & VISIBILITY;
  return visibility & (visibility - 1) ? 'at most one of ACC_PUBLIC, ACC_PRIVATE and ACC_PROTECTED' : undefined;
}

export function brokenClassRule(flags: number, major: number): string | undefined {
  if (flags & Access.interface) {
    // Early compilers left ACC_ABSTRACT off interfaces, and the JVM adds it.
    if (!(flags & Access.abstract) && major >= Since.java6) return 'an interface with ACC_ABSTRACT';
    const forbidden =
      Access.final | since(major, Since.java5, Access.super | Access.enum) | since(major, Since.java9, Access.module);
    return without(flags, forbidden, 'class', 'an interface');
  }
  return (
    without(flags, flags & Access.abstract ? Access.final : 0, 'class', 'an abstract class') ??
    without(
      flags,
      since(major, Since.java5, Access.annotation) | since(major, Since.java9, Access.module),
      'class',
      'a class',
    )
  );
}

export function brokenFieldRule(flags: number, major: number, inInterface: boolean): string | undefined {
  if (!inInterface) {
    return oneVisibility(flags) ?? without(flags, flags & Access.final ? Access.volatile : 0, 'field', 'a final field');
  }
  if ((flags & CONSTANT) !== CONSTANT) return `a field of an interface with ${flagText(CONSTANT, 'field')}`;
  const forbidden = Access.private | Access.protected | Access.volatile | Access.transient;
  return without(flags, forbidden | since(major, Since.java5, Access.enum), 'field', 'a field of an interface');
}

function brokenInterfaceMethodRule(flags: number, major: number): string | undefined {
  const subject = 'a method of an interface';
  if (major < Since.java8 && (~flags & (Access.public | Access.abstract)) !== 0) {
    return `${subject} with ACC_PUBLIC and ACC_ABSTRACT, before version 52`;
  }
  if (major < Since.java5) return without(flags, Access.static | Access.final | Access.native, 'method', subject);
  if (!(flags & VISIBILITY)) return `${subject} with ACC_PUBLIC or ACC_PRIVATE`;
  const forbidden = Access.protected | Access.final | Access.synchronized | Access.native;
  return oneVisibility(flags) ?? without(flags, forbidden, 'method', subject) ?? brokenAbstractRule(flags, major);
}

function brokenAbstractRule(flags: number, major: number): string | undefined {
  if (!(flags & Access.abstract)) return undefined;
  const strict = major < Since.java17 ? Access.strict : 0;
  const forbidden = Access.final | Access.native | Access.private | Access.static;
  return without(
    flags,
    forbidden | since(major, Since.java5, Access.synchronized | strict),
    'method',
    'an abstract method',
  );
}

export function brokenMethodRule(flags: number, major: number, inInterface: boolean, name: string): string | undefined {
  // The JVM ignores all other flags of a class initialiser.
  if (name === '<clinit>') return flags & Access.static || major < Since.java7 ? undefined : 'ACC_STATIC on <clinit>';
  if (inInterface) return brokenInterfaceMethodRule(flags, major);
  if (name !== '<init>') return oneVisibility(flags) ?? brokenAbstractRule(flags, major);
  const forbidden = Access.static | Access.final | Access.synchronized | Access.native | Access.abstract;
  return (
    oneVisibility(flags) ??
    without(flags, forbidden | since(major, Since.java5, Access.bridge), 'method', 'a constructor')
  );
}
