import { escapeControls } from '../../binary/text.ts';
import { javaName } from '../classfile/java-text.ts';

/**
 * `missing-class` means that the answer is unknown. The others are answers: the JVM would throw `NoSuchFieldError` or
 * `NoSuchMethodError`, `IncompatibleClassChangeError`, `AbstractMethodError` or `IllegalAccessError`.
 */
type UnresolvedReason = 'missing-class' | 'no-such-member' | 'incompatible' | 'abstract' | 'inaccessible';

/** Why a question about classes has no definition for an answer. It is returned, never thrown: test with `instanceof`. */
export class Unresolved {
  readonly reason: UnresolvedReason;
  readonly message: string;
  /** The binary name of the class that was not found, when that is the reason. */
  readonly missingClass: string | undefined;

  constructor(reason: UnresolvedReason, message: string, missingClass?: string) {
    this.reason = reason;
    this.message = escapeControls(message);
    this.missingClass = missingClass;
  }
}

export function missingClass(name: string, subtype?: string): Unresolved {
  const role = subtype === undefined ? '' : `, a supertype of ${javaName(subtype)},`;
  return new Unresolved('missing-class', `class ${javaName(name)}${role} was not found`, name);
}
