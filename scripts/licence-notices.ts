/** The licences of the libraries that we bundle ask that their notices go with each copy. */
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Rolldown } from 'tsdown';

const IN_PACKAGE = /^([^\0]*\/node_modules\/((?:@[^/]+\/)?[^/]+))\//;

/** A plugin that writes `licences/NAME.txt` beside a bundle for each package that has code in it. */
export function licenceNotices(): { name: string; generateBundle: Rolldown.FunctionPluginHooks['generateBundle'] } {
  return {
    name: 'licence-notices',
    generateBundle(_options, bundle): void {
      const folders = new Map<string, string>();
      for (const id of Object.values(bundle).flatMap((file) => (file.type === 'chunk' ? file.moduleIds : []))) {
        const [, folder, name] = IN_PACKAGE.exec(id.replaceAll('\\', '/')) ?? [];
        if (name !== undefined) folders.set(name, folder);
      }
      for (const [name, folder] of folders) {
        const files = readdirSync(folder).filter((file) => /^(licen[cs]e|notice)/i.test(file));
        if (files.length === 0) this.error(`${name} is bundled, and has no licence file`);
        const source = files.map((file) => readFileSync(join(folder, file), 'utf8')).join('\n');
        this.emitFile({ type: 'asset', fileName: `licences/${name.replace('@', '').replace('/', '-')}.txt`, source });
      }
    },
  };
}
