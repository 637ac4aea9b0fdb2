/** Records a program's run through the library, reads every step if asked, and prints the program's output. */
import { readFileSync } from 'node:fs';
import { record } from 'bytelens/engine';

const [mode, file, ...args] = process.argv.slice(2);
const budgets = { steps: Number.POSITIVE_INFINITY, milliseconds: Number.POSITIVE_INFINITY };
const trace = record(readFileSync(file), { args, budgets });
let output = mode === 'read' ? '' : trace.output(trace.length - 1);
if (mode === 'read') {
  trace.forEach((step) => {
    output += step.output;
  });
}
process.stdout.write(output);
