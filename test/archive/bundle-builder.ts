/* Writes single-file .NET bundles in the layout of `Microsoft.NET.HostModel.Bundle`. */
import { deflateRawSync } from 'node:zlib';
import { bytesOf, type Content, fields } from './bytes.ts';
import { buildNative, type NativeFormat } from './native-builder.ts';

const SIGNATURE = Buffer.from('8b1202b96a612038727b930214d7a03213f5b9e6efae3318ee3b2dce24b36aae', 'hex');

export interface BundleOptions {
  readonly version?: number;
  readonly compressed?: boolean;
  readonly host?: NativeFormat;
}

function prefixed(text: string): Buffer {
  const bytes = bytesOf(text);
  const length = bytes.length < 0x80 ? [bytes.length] : [bytes.length | 0x80, bytes.length >> 7];
  return Buffer.concat([Uint8Array.from(length), bytes]);
}

/** A host whose marker says that the manifest is at `manifest`. With zero it is a plain apphost. */
export function buildApphost(format: NativeFormat = 'elf', manifest = 0): Buffer {
  return buildNative(format, { body: Buffer.concat([bytesOf('code'), fields([8, manifest]), SIGNATURE]) });
}

export function buildBundle(files: Record<string, Content>, options: BundleOptions = {}): Buffer {
  const { version = 6, compressed = false, host = 'elf' } = options;
  let position = buildApphost(host).length;
  const contents: Buffer[] = [];
  const manifest = [fields([4, version], [4, 0], [4, Object.keys(files).length]), prefixed('bundle-id')];
  if (version >= 2) manifest.push(Buffer.alloc(40));
  for (const [name, content] of Object.entries(files)) {
    const data = compressed ? deflateRawSync(content) : bytesOf(content);
    manifest.push(fields([8, position], [8, bytesOf(content).length]));
    if (version >= 6) manifest.push(fields([8, compressed ? data.length : 0]));
    manifest.push(fields([1, name.endsWith('.dll') ? 1 : 0]), prefixed(name));
    contents.push(data);
    position += data.length;
  }
  return Buffer.concat([buildApphost(host, position), ...contents, ...manifest]);
}
