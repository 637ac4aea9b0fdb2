import { basename, resolve } from 'node:path';
import { CORELIB } from '../../test/peers/tools.ts';
import { BARE_NODE, bytelens, race } from '../measure.ts';
import { type Result, within } from '../result.ts';

const PATTERNS = 'test/fixtures/dotnet/allocations/Plain.dll';

/** Listing every site should cost no more than printing the code, and a verdict little more than starting Node. */
export default function* allocs(): Generator<Result> {
  const [listing, disasm] = race(bytelens('allocs', CORELIB), bytelens('disasm', CORELIB));
  yield within('`allocs` of CoreLib', listing, '`disasm` of it', disasm, 1);
  for (const [input, from] of [
    ['examples/dotnet/Shop.dll', '*'],
    [PATTERNS, 'Patterns.Boxes::*'],
    ['test/fixtures/jvm/allocations/patterns.jar', 'Library::format'],
  ]) {
    const [ours, node] = race(bytelens('allocs', resolve(input), '--from', from), BARE_NODE);
    yield within(`\`allocs --from '${from}'\` on ${basename(input)}`, ours, '`node -e 0`', node, 10);
  }
}
