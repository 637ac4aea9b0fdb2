const PROCESSORS: ReadonlyMap<number, string> = new Map([
  [0x014c, 'x86'],
  [0x01c0, 'ARM'],
  [0x01c4, 'ARM'],
  [0x0200, 'Itanium'],
  [0x5064, 'RISC-V 64'],
  [0x6264, 'LoongArch64'],
  [0x8664, 'x64'],
  [0xaa64, 'ARM64'],
]);

/** ReadyToRun code for another system than Windows has its machine number XORed with that system's constant. */
const SYSTEMS: ReadonlyMap<number, string | undefined> = new Map([
  [0, undefined],
  [0x4644, 'Apple'],
  [0xadc4, 'FreeBSD'],
  [0x7b79, 'Linux'],
  [0x1993, 'NetBSD'],
  [0x1992, 'SunOS'],
]);

interface Machine {
  readonly processor: string;
  /** Only when the field names one. */
  readonly system: string | undefined;
}

/** Decodes the COFF header's `Machine` field. */
export function machineOf(field: number): Machine | undefined {
  for (const [constant, system] of SYSTEMS) {
    const processor = PROCESSORS.get(field ^ constant);
    if (processor !== undefined) return { processor, system };
  }
  return undefined;
}

/** The `Machine` field as it would be for Windows, which is what an image with no native code has. */
export function withoutSystem(field: number): number {
  return field ^ ([...SYSTEMS.keys()].find((constant) => PROCESSORS.has(field ^ constant)) ?? 0);
}
