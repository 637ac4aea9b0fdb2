/** dotnet-visit ASSEMBLY. A pass opens bytes that are already in memory and counts the opcodes of every method. */
import { readFileSync } from 'node:fs';
import { DotnetModule, ModuleCursor, OPCODE_SLOTS } from '../src/dotnet/index.ts';

/** The same plan as drivers/DotnetVisit.cs: passes go on for this long, and the fastest counts. */
const WARMING_MS = 2000;
const LEAST_WARM_PASSES = 5;

function visit(bytes: Uint8Array, counts: Int32Array): void {
  for (const cursor = new ModuleCursor(new DotnetModule(bytes)); cursor.next(); ) counts[cursor.slot]++;
}

const bytes = readFileSync(process.argv[2]);
let instructions = 0;

function timePass(): number {
  const counts = new Int32Array(OPCODE_SLOTS);
  const start = performance.now();
  visit(bytes, counts);
  const elapsed = performance.now() - start;
  instructions = counts.reduce((sum, count) => sum + count);
  return elapsed;
}

const coldMs = timePass();
const warm: number[] = [];
while (warm.length < LEAST_WARM_PASSES || warm.reduce((sum, time) => sum + time) < WARMING_MS) warm.push(timePass());
console.log(JSON.stringify({ coldMs, warmMs: Math.min(...warm), instructions }));
