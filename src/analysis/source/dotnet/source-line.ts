import { NIL, type Token } from '../../../dotnet/metadata/token.ts';
import type { PortablePdb } from '../../../dotnet/pdb/portable-pdb.ts';
import type { SequencePoint } from '../../../dotnet/pdb/sequence-points.ts';
import type { SourceLine } from '../place.ts';

/** Code that the compiler put before the first line, such as a closure's, counts as on that line. */
export function sourceLine(pdb: PortablePdb | undefined, token: Token, offset: number): SourceLine | null {
  if (pdb === undefined) return null;
  const firstOf = (method: Token): SequencePoint | undefined =>
    pdb.sequencePoints(method).find(({ isHidden }) => !isHidden);
  const point =
    pdb.lineAt(token, offset) ??
    firstOf(token) ??
    (pdb.moveNextOf(token) === NIL ? undefined : firstOf(pdb.moveNextOf(token)));
  return point === undefined
    ? null
    : { file: pdb.document(point.document).name, line: point.startLine, column: point.startColumn };
}
