/** `.line`, `#line` and `.language`, which say what source the IL was compiled from. ECMA-335 II.5.7 */
import type { Job } from '../job.ts';
import { QUOTED, STRING } from '../text/scanner.ts';

/** Reads one of them, if that stands next: `.line 16,17 : 9,27 'Cart.cs'`, or any shorter form. */
export function acceptLineDirective({ tokens, sourceMap }: Job): boolean {
  const { key } = tokens;
  if (key !== '.line' && key !== '#line' && key !== '.language') return false;
  tokens.next();
  if (key === '.language') {
    do tokens.quoted();
    while (tokens.accept(','));
    return true;
  }
  const line = tokens.uint32();
  const endLine = tokens.accept(',') ? tokens.uint32() : line;
  const column = tokens.accept(':') ? tokens.uint32() : 0;
  const endColumn = tokens.accept(',') ? tokens.uint32() : column;
  const hasFile = (tokens.key === QUOTED || tokens.key === STRING) && tokens.labelEnd() === 0;
  const file = (hasFile && tokens.quoted()) || sourceMap.statedFile;
  sourceMap.statedFile = file;
  sourceMap.statedLine = { file, line, column, endLine, endColumn };
  return true;
}
