import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { APICOMPAT, NEWTONSOFT_RELEASES } from '../../test/peers/tools.ts';
import { bytelens, type Command, race } from '../measure.ts';
import { faster, type Result } from '../result.ts';

/** Both tools exit 1 for the breaks that they find. */
function findingBreaks(command: Command): Command {
  return ['sh', '-c', '"$@"; [ $? = 1 ]', 'sh', ...command];
}

function against(work: string, versions: readonly string[], peerWords: readonly string[]): Result {
  const [ours, peer] = race(findingBreaks(bytelens('diff', ...versions)), findingBreaks([APICOMPAT, ...peerWords]));
  return faster(work, ours, 'ApiCompat', peer, 3);
}

export default function* diff(): Generator<Result> {
  const files = NEWTONSOFT_RELEASES.map((folder) => join(folder, 'lib/net45/Newtonsoft.Json.dll'));
  yield against('`diff` Newtonsoft.Json 9 and 13, one assembly', files, ['-l', files[0], '-r', files[1]]);
  const packages = NEWTONSOFT_RELEASES.flatMap((folder) =>
    readdirSync(folder).flatMap((name) => (name.endsWith('.nupkg') ? join(folder, name) : [])),
  );
  yield against('`diff` the two packages', packages, ['package', packages[1], '--baseline-package', packages[0]]);
}
