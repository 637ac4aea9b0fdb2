import type { MachineOptions } from '../../src/engine/machine.ts';
import { load } from './machines.ts';
import { STANDARD_INPUT, transcript } from './recordings.ts';

/**
 * The engine's side of a recording, for each run of an assembly. The runs share one machine, so that what they have in
 * common is compiled once. A stop that .NET has no status for is spelt out.
 */
export function engineRunner(assembly: string, options?: Partial<MachineOptions>): (args: string[]) => string {
  let output = '';
  let input: string[] = [];
  const host = {
    write(stream: string, text: string) {
      if (stream === 'out') output += text;
    },
    read: () => input.shift(),
    now: () => Date.UTC(2025, 0),
    randomWord: () => 1,
  };
  const { machine } = load(assembly, { host, ...options });
  return (args) => {
    output = '';
    // In pieces, one of which ends between a carriage return and its line feed.
    input = STANDARD_INPUT.split(/(?<=\r)/);
    machine.kernel.exitCode = 0;
    const outcome = machine.runMain(machine.module.entryPoint as never, args);
    if (outcome.kind === 'returned') return transcript(output, outcome.value);
    if (outcome.kind === 'exited') return transcript(output, outcome.status);
    if (outcome.kind === 'unhandled') return transcript(output, 134);
    return `${output}${outcome.kind}: ${'what' in outcome ? outcome.what : ''}`;
  };
}
