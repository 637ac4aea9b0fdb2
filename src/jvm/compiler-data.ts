const ANNOTATIONS =
  /^(kotlin\.(Metadata|.*\.(SourceDebugExtension|DebugMetadata))|scala\.reflect\.Scala(Long)?Signature)$/;

/** Kotlin and Scala keep their own view of a class in such annotations, as kilobytes of strings that nobody wrote. */
export function holdsCompilerData(annotationType: string): boolean {
  return ANNOTATIONS.test(annotationType);
}
