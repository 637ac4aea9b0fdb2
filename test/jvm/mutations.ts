/** Damages class files by a seed, and takes them through everything that reads one. */
import { classFileRegions } from '../../src/jvm/classfile/explain.ts';
import { ClassFile, disassemble, FormatError, formatAnnotation, formatMethod } from '../../src/jvm/index.ts';

export function mutate(original: Uint8Array, seed: number): Uint8Array {
  let state = seed;
  function below(bound: number): number {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor(((Math.imul(state ^ (state >>> 15), 0x85ebca6b) >>> 0) / 2 ** 32) * bound);
  }
  const bytes = Uint8Array.from(original);
  for (let left = 1 + below(3); left > 0; left--) {
    const at = below(bytes.length);
    bytes[at] = [0, 0xff, 0x80, bytes[at] + 1, bytes[at] - 1, below(256)][below(6)];
  }
  return bytes;
}

const READERS: ((classFile: ClassFile) => unknown)[] = [
  (file) => disassemble(file),
  (file) => disassemble(file, { verbose: true }),
  (file) => [...file.pool],
  (file) => [file.kind, file.version, file.module, file.innerClasses, file.recordComponents?.map((item) => item.type)],
  (file) =>
    [file, ...file.fields, ...file.methods].map((item) => [
      item.annotations.map(formatAnnotation),
      item.typeAnnotations,
    ]),
  (file) => file.fields.map((field) => [field.type, field.constantValue, field.size]),
  (file) => file.methods.map((method) => [formatMethod(method), method.parameters, method.annotationDefault]),
  (file) => file.methods.map(({ code }) => code && [[...code.instructions()], code.exceptionTable, code.lineNumbers]),
];

/** The faults that are reported. Anything else that is thrown passes through. */
export function readEverything(bytes: Uint8Array): FormatError[] {
  const readers = READERS.map((read) => () => read(new ClassFile(bytes)));
  return [...readers, () => [...classFileRegions(bytes)[0].spans(0)]].flatMap((read) => {
    try {
      read();
      return [];
    } catch (error) {
      if (error instanceof FormatError) return [error];
      throw error;
    }
  });
}
