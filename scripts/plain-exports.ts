import type { Rolldown } from 'tsdown';

const GETTER =
  /^Object\.defineProperty\(exports, ['"]([\w$]+)['"], \{\s*enumerable: true,\s*get: function \(\) \{\s*return ([\w$]+);\s*\}\s*\}\);/gm;

/**
 * A plugin that makes a chunk's exports plain properties. The bundler makes them getters, so that each use from another
 * chunk is a call, which is slow until V8 has optimised both sides. They stand at the chunk's end, so each has its value
 * by then, unless it is an `export let` or its module is run late.
 */
export function plainExports(): Rolldown.Plugin {
  return {
    name: 'plain-exports',
    transform(code, id): void {
      if (id.endsWith('.ts') && /^export (let|var) /m.test(code))
        this.error(`${id} exports a variable, whose changes would not be seen`);
    },
    renderChunk(code, { fileName }): string {
      if (/\b__esm(Min)?\(/.test(code)) this.error(`${fileName} runs a module late, so its exports would be undefined`);
      return code.replace(GETTER, 'exports.$1 = $2;');
    },
  };
}
