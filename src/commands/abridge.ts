import { holdsCompilerData } from '../jvm/compiler-data.ts';

/** An annotation for people to read. JSON has it whole. */
export function abridged(annotation: string): string {
  const type = /^@([\w.]+)\(/.exec(annotation)?.[1];
  return type !== undefined && holdsCompilerData(type) ? `@${type}(…)` : annotation;
}
