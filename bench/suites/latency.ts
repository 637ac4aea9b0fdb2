import { join } from 'node:path';
import { CORELIB, JDK25 } from '../../test/peers/tools.ts';
import { BARE_NODE, bytelens, race } from '../measure.ts';
import { type Result, within } from '../result.ts';

/** One answer from a large file should cost about as much as starting Node. */
export default function* latency(): Generator<Result> {
  const questions = {
    "`info` on JDK 25's lib/modules": bytelens('info', join(JDK25, 'lib/modules')),
    '`disasm --method` in CoreLib': bytelens('disasm', CORELIB, '--method', 'String::Concat(string, string)'),
    '`disasm --method` in CoreLib, by a bare name': bytelens('disasm', CORELIB, '--method', 'IsNullOrWhiteSpace'),
    '`explain --at` in CoreLib': bytelens('explain', CORELIB, '--at', '0x200000'),
  };
  for (const [work, command] of Object.entries(questions)) {
    const [ours, node] = race(command, BARE_NODE);
    yield within(work, ours, '`node -e 0`', node, 3);
  }
}
