import { FormatError } from '../../binary/errors.ts';
import type { ClassFile } from '../classfile/class-file.ts';

/** The major version with which each set of rules begins. */
export const Since = {
  java1: 45,
  java4: 48,
  java5: 49,
  java6: 50,
  java7: 51,
  java8: 52,
  java9: 53,
  java11: 55,
  java12: 56,
  java16: 60,
  java17: 61,
} as const;

/** JVMS 4.1. A version newer than any known is checked by the newest rules. */
export function checkVersion({ majorVersion, minorVersion, version }: ClassFile): void {
  if (majorVersion < Since.java1) {
    throw new FormatError({ offset: 6, structure: 'major_version', expected: 'at least 45', found: `${majorVersion}` });
  }
  if (majorVersion >= Since.java12 && minorVersion !== 0 && !version.isPreview) {
    throw new FormatError({ offset: 4, structure: 'minor_version', expected: '0 or 65535', found: `${minorVersion}` });
  }
}
