/** `.data`, and the directives through which native code reaches managed methods. ECMA-335 II.16.3 and II.15.5 */
import type { ByteWriter } from '../../../binary/byte-writer.ts';
import { LIMITS } from '../../../binary/limits.ts';
import { vtableWords } from '../../ilasm/flag-words.ts';
import { SCALAR_SIZES } from '../../signatures/constant.ts';
import type { DataSection } from '../data-table.ts';
import type { Handle } from '../declarations.ts';
import type { Job } from '../job.ts';
import { readFlags } from './flags.ts';
import { acceptScalarName, readScalar, utf16 } from './scalars.ts';

function readScalars({ tokens }: Job, out: ByteWriter): void {
  const type = acceptScalarName(tokens) ?? tokens.expected('data, such as int32(7) or bytearray (01 02)');
  const size = SCALAR_SIZES[type];
  const start = out.length;
  if (type === 'char' && tokens.accept('*')) {
    out.bytes(utf16(`${tokens.parenthesised(() => tokens.string())}\0`));
    return;
  }
  if (tokens.key === '(') tokens.parenthesised(() => readScalar(tokens, out, type));
  else out.zeros(size);
  if (tokens.key !== '[') return;
  const total = size * tokens.bracketed(0, Math.floor((LIMITS.assemblySize.most - start) / size));
  out.length = start;
  out.claim(Math.max(total, size));
  for (let filled = size; filled < total; filled *= 2)
    out.buffer.copyWithin(start + filled, start, start + Math.min(filled, total - filled));
  out.length = start + total;
}

function readItem(job: Job, section: DataSection): void {
  const { tokens } = job;
  if (tokens.accept('bytearray')) section.out.bytes(tokens.bytes());
  else if (tokens.accept('&'))
    tokens.parenthesised(() => job.data.addPointer(section, tokens.span, tokens.id('a data label')));
  else readScalars(job, section.out);
}

export function readData(job: Job): void {
  const { tokens, data } = job;
  tokens.next();
  const section = data.sections[tokens.accept('tls') ? 'tls' : tokens.accept('cil') ? 'text' : 'sdata'];
  if (tokens.following() === '=') {
    data.addLabel(section, tokens.span, tokens.id('a data label'));
    tokens.next();
  }
  if (tokens.accept('{')) tokens.list('}', () => readItem(job, section));
  else readItem(job, section);
}

/** `.vtfixup [2] int32 fromunmanaged at VT_01` */
export function readFixup({ tokens, data }: Job): void {
  tokens.next();
  const count = tokens.key === '[' ? tokens.bracketed(0, 0xffff) : 1;
  const flags = readFlags(tokens, vtableWords);
  tokens.expect('at');
  data.addFixup(count, flags, tokens.span, tokens.id('a data label'));
}

/** `.vtentry 1 : 2` or `.export [1] as Name`, inside `method`. */
export function readNativeEntry({ tokens, data }: Job, method: Handle & { readonly name: string }): void {
  const { place } = tokens;
  if (tokens.keyword() === '.export') {
    const ordinal = tokens.bracketed();
    const name = tokens.accept('as') ? tokens.dottedName('the name to export') : method.name;
    data.addExport(method, ordinal, name);
    return;
  }
  const table = tokens.integer(1, 0xffff);
  tokens.expect(':');
  const slot = tokens.integer(1, 0xffff);
  data.addEntry(method, table - 1, slot - 1, tokens.since(place));
}
