import { type FileInfo, info } from '../../commands/info.ts';
import { factsOf } from '../../commands/info-facts.ts';
import type { Page } from '../page.ts';
import type { Report } from '../report.ts';

function printFile(page: Page, file: FileInfo): void {
  const rows = Object.entries(factsOf(file)).flatMap(([label, value]) =>
    [value || []].flat().map((text, i) => [i === 0 ? label : '', text]),
  );
  page.heading(file.path);
  page.grid(rows, '  ');
}

export const report: Report = {
  itemsName: 'files',
  *print(page, inputs, options, watcher) {
    let count = 0;
    for (const file of info(inputs, options, watcher)) {
      if (count++ > 0 && !options.json) page.line();
      yield options.json ? page.item(file) : printFile(page, file);
    }
  },
};
