import { counted } from '../../src/binary/text.ts';

export function sizeText(bytes: number): string {
  if (bytes < 10_000) return counted(bytes, 'byte');
  return bytes < 1e6 ? `${(bytes / 1e3).toFixed(0)} KB` : `${(bytes / 1e6).toFixed(1)} MB`;
}
