/* Writes small images in the layout of the JDK's `lib/modules`. */
import { deflateSync } from 'node:zlib';
import { bytesOf, type Content } from './bytes.ts';

const SEED = 0x01000193;

interface Layer {
  readonly method: string;
  /** `share` adds a string to the image's table and returns its offset. */
  pack(bytes: Buffer, share: (text: string) => number): Buffer;
}

interface JimageOptions {
  readonly bigEndian?: boolean;
  /** Applied in this order to every resource. */
  readonly layers?: readonly Layer[];
}

export const ZIP_LAYER: Layer = { method: 'zip', pack: (bytes) => deflateSync(bytes) };

const utf8 = (text: string) => [1, 0, text.length, ...bytesOf(text)];
const CLASS_START = [0xca, 0xfe, 0xba, 0xbe, 0, 0, 0, 61, 0, 7];
const UNSHARED_REST = [5, 0, 0, 0, 0, 0, 0, 0, 9, ...utf8('kept'), 7, 0, 1, ...bytesOf('after the pool')];
/** The one class that `SHARING_LAYER` packs. */
export const SHARED_CLASS = Buffer.of(...CLASS_START, ...utf8('name'), ...utf8('(La/b/C;I)LD;'), ...UNSHARED_REST);

/** Writes offsets in each of their widths: one byte, two, three and four. */
export const SHARING_LAYER: Layer = {
  method: 'compact-cp',
  pack(_, share) {
    const names = [0xc0, share('a/b'), 0xe0, 0, share('C'), 0xa0 | share(''), 0xc0, share('D')];
    const descriptor = [25, 0xc0, share('(L;I)L;'), 0xa0 | names.length, ...names];
    return Buffer.of(...CLASS_START, 23, 0, 0, 0, share('name'), ...descriptor, ...UNSHARED_REST);
  },
};

/** Modified UTF-8 encodes each surrogate on its own. */
function encode(text: string): Buffer {
  const units = text.split('').map((unit) => {
    const code = unit.charCodeAt(0);
    return code >= 0x800
      ? Buffer.of(0xe0 | (code >> 12), 0x80 | ((code >> 6) & 63), 0x80 | (code & 63))
      : bytesOf(unit);
  });
  return Buffer.concat(units);
}

function hash(path: string, seed: number): number {
  return encode(path).reduce((sum, byte) => Math.imul(sum, SEED) ^ byte, seed) & 0x7fffffff;
}

/** A perfect hash needs a table length at which every bucket finds a seed, so the table may grow. */
function perfectHash(paths: string[], length: number): { redirects: number[]; slots: (string | undefined)[] } {
  const slots = new Array<string | undefined>(length).fill(undefined);
  const redirects = new Array<number>(length).fill(0);
  const buckets = redirects.map((_, at) => ({ at, held: paths.filter((path) => hash(path, SEED) % length === at) }));
  for (const { at, held } of buckets.sort((a, b) => b.held.length - a.held.length)) {
    if (held.length === 1) {
      redirects[at] = -1 - slots.indexOf(undefined);
      slots[-1 - redirects[at]] = held[0];
    } else if (held.length > 1) {
      const placesAt = (seed: number) => held.map((path) => hash(path, seed) % length);
      const fits = (seed: number) => new Set(placesAt(seed).filter((slot) => !slots[slot])).size === held.length;
      const seed = Array.from({ length: 500 }, (_, i) => SEED + 1 + i).find(fits);
      if (seed === undefined) return perfectHash(paths, length + 1);
      redirects[at] = seed;
      for (const [i, slot] of placesAt(seed).entries()) slots[slot] = held[i];
    }
  }
  return { redirects, slots };
}

/** Resources are named `module/folder/base.extension`. */
export function buildJimage(resources: Record<string, Content>, options: JimageOptions = {}): Buffer {
  const number = (size: number, value: number, bigEndian = options.bigEndian) => {
    const bytes = Buffer.from(
      BigInt.asUintN(size * 8, BigInt(value))
        .toString(16)
        .padStart(size * 2, '0'),
      'hex',
    );
    return bigEndian ? bytes : bytes.reverse();
  };
  let strings = Buffer.of(0);
  const shared = new Map([['', 0]]);
  const share = (text: string) => {
    if (!shared.has(text)) {
      shared.set(text, strings.length);
      strings = Buffer.concat([strings, encode(text), Buffer.of(0)]);
    }
    return shared.get(text) as number;
  };

  let content = Buffer.alloc(0);
  let locations = Buffer.of(0);
  const locationOf = new Map<string | undefined, number>();
  for (const [name, original] of Object.entries(resources)) {
    let data = bytesOf(original);
    for (const [i, { method, pack }] of (options.layers ?? []).entries()) {
      const body = pack(data, share);
      const sizes = [number(8, body.length), number(8, data.length), number(4, share(method)), number(4, -1)];
      data = Buffer.concat([number(4, 0xcafefafa), ...sizes, Buffer.of(i === 0 ? 1 : 0), body]);
    }
    const parts = (/^([^/]+)\/(?:(.*)\/)?([^/]*?)(?:\.([^./]+))?$/.exec(name) as string[]).slice(1);
    const values = [...parts.map((part) => share(part ?? '')), content.length];
    values.push(options.layers ? data.length : 0, bytesOf(original).length);
    const attributes = values.flatMap((value, i) => (value ? [((i + 1) << 3) | 2, ...number(3, value, true)] : []));
    locationOf.set(`/${name}`, locations.length);
    locations = Buffer.concat([locations, Buffer.of(...attributes, 0)]);
    content = Buffer.concat([content, data]);
  }

  const paths = Object.keys(resources).map((name) => `/${name}`);
  const { redirects, slots } = perfectHash(paths, paths.length);
  const header = [0xcafedada, 0x10000, 0, paths.length, slots.length, locations.length, strings.length];
  const words = [...header, ...redirects, ...slots.map((path) => locationOf.get(path) ?? 0)];
  return Buffer.concat([...words.map((word) => number(4, word)), locations, strings, content]);
}
