import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { APICOMPAT, NEWTONSOFT_RELEASES } from '../../test/peers/tools.ts';
import { bytelens, race, WORK } from '../measure.ts';
import { faster, type Result } from '../result.ts';

/** Each tool writes the file that accepts what it found, so both do all the work and exit 0. */
function against(work: string, [old, next]: readonly string[], peerWords: readonly string[]): Result {
  const [ours, peer] = race(bytelens('diff', old, next, '--write-baseline', join(WORK, 'api.baseline')), [
    APICOMPAT,
    ...peerWords,
    '--generate-suppression-file',
    '--suppression-output-file',
    join(WORK, 'api.xml'),
  ]);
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
