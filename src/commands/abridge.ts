/** Kotlin and Scala keep their own view of a class in these, as kilobytes of binary data in a string. */
const BINARY_ANNOTATION = /^(@kotlin\.Metadata|@scala\.reflect\.Scala(?:Long)?Signature)\(.*/s;

/** An annotation for people to read. JSON has it whole. */
export function abridged(annotation: string): string {
  return annotation.replace(BINARY_ANNOTATION, '$1(…)');
}
