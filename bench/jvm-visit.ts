/* Visits every instruction of a jar whose classes are already in memory, as the drivers VisitAsm and VisitClassFile do. */
import { readFileSync } from 'node:fs';
import { openZip } from '../src/archive/zip.ts';
import { bytesSource } from '../src/binary/byte-source.ts';
import { ClassFile } from '../src/jvm/index.ts';

/** The first round is the cold figure and the best of the rest is the warm one. */
const ROUNDS = 20;

function visit(classes: readonly Uint8Array[], counts: Uint32Array): void {
  for (let i = 0; i < classes.length; i++) {
    const { methods } = new ClassFile(classes[i]);
    for (let j = 0; j < methods.length; j++) {
      const { code } = methods[j];
      if (code !== undefined) for (const cursor = code.cursor(); cursor.next(); ) counts[cursor.opcode]++;
    }
  }
}

const jar = openZip(bytesSource(readFileSync(process.argv[2])));
const classes: Uint8Array[] = [];
for (let index = 0; index < jar.count; index++) {
  if (jar.name(index).endsWith('.class')) classes.push(jar.open(index).read(0, jar.size(index)));
}

const counts = new Uint32Array(256);
const times: number[] = [];
for (let round = 0; round < ROUNDS; round++) {
  counts.fill(0);
  const start = performance.now();
  visit(classes, counts);
  times.push(performance.now() - start);
}
const instructions = counts.reduce((sum, count) => sum + count);
console.log(JSON.stringify({ coldMs: times[0], warmMs: Math.min(...times.slice(1)), instructions }));
