import type { Rolldown } from 'tsdown';

/**
 * A plugin that escapes each character past ASCII. One such character makes V8 decode a whole chunk the slow way, into
 * two bytes a character, on every start. It runs last, since the minifier takes escapes out.
 */
export function asciiChunks(): { name: string; generateBundle: Rolldown.FunctionPluginHooks['generateBundle'] } {
  const escaped = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return {
    name: 'ascii-chunks',
    generateBundle(_options, bundle): void {
      for (const file of Object.values(bundle)) {
        if (file.type === 'chunk') file.code = file.code.replace(/[\u0080-\uffff]/g, escaped);
      }
    },
  };
}
