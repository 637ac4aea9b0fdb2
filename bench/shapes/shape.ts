/** A program that is extreme in one way. Each has a type `Subject`, whose static method `Run` leads into the extreme part. */
export interface Shape {
  /** What there is `size` of. */
  readonly what: string;
  readonly size: number;
  /** The files of a program with so many of them, by name. */
  files(count: number): Record<string, Uint8Array>;
}

export function times<T>(count: number, make: (i: number) => T): T[] {
  return Array.from({ length: count }, (_, i) => make(i));
}
