import { escapeControls, groupDigits } from '../../binary/text.ts';
import { type ResourcesRequest, resources } from '../../commands/resources.ts';
import { extract } from '../../node/extract.ts';
import { attempt } from '../../workspace/watcher.ts';
import type { Report } from '../report.ts';

const SIZE_WIDTH = 13;

export const report: Report<ResourcesRequest & { readonly extract?: string }> = {
  itemsName: 'resources',
  *print(page, inputs, options, watcher) {
    const folder = options.extract;
    let owner: string | undefined;
    for (const { path, name, location, size, folders, read } of resources(inputs, options, watcher)) {
      const written =
        folder === undefined ? undefined : attempt(watcher, path, () => extract(folder, [...folders, name], read()));
      if (options.json) page.item({ path, name, location, size, written });
      else {
        if (path !== owner) page.heading(path);
        const sizeText = size === undefined ? 'not found' : groupDigits(size);
        page.line(
          escapeControls(
            `${sizeText.padStart(SIZE_WIDTH)}  ${location.padEnd(8)}  ${name}${written ? ` → ${written}` : ''}`,
          ),
        );
      }
      owner = path;
      yield;
    }
  },
};
