import { ClassBuilder, u2, u4 } from '../jvm/class-builder.ts';

/** The class `Chain`, whose `m0` calls `m1`, and so on up to `m<length>`. */
export function callChain(length: number): Uint8Array {
  const builder = new ClassBuilder();
  builder.thisClass = builder.class('Chain');
  const [descriptor, code] = [builder.utf8('()V'), builder.utf8('Code')];
  const names = Array.from({ length: length + 1 }, (_, at) => builder.utf8(`m${at}`));
  for (const [at, name] of names.entries()) {
    const next =
      at < length && builder.entry(10, u2(builder.thisClass), u2(builder.entry(12, u2(names[at + 1]), u2(descriptor))));
    const instructions = next ? [0xb8, ...u2(next), 0xb1] : [0xb1];
    const body = [u2(0), u2(0), u4(instructions.length), instructions, u2(0), u2(0)].flat();
    builder.methods.push([u2(8), u2(name), u2(descriptor), u2(1), u2(code), u4(body.length), body].flat());
  }
  return builder.build();
}
