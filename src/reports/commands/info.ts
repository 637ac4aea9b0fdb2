import { escapeControls } from '../../binary/text.ts';
import { factsOf } from '../../commands/info/facts.ts';
import { type FileInfo, info } from '../../commands/info.ts';
import type { Page } from '../page.ts';
import type { Report } from '../report.ts';

function printFile(page: Page, file: FileInfo): void {
  const rows = Object.entries(factsOf(file)).flatMap(([label, value]) =>
    [value || []].flat().map((text, i) => [i === 0 ? label : '', text]),
  );
  page.heading(file.path);
  page.grid(rows, '  ');
}

function printLine(page: Page, file: FileInfo): void {
  const [identity] = Object.values(factsOf(file));
  page.line(escapeControls(`${file.path}  ${identity}`));
}

export const report: Report<{ readonly brief?: boolean }> = {
  itemsName: 'files',
  *print(page, inputs, options, watcher) {
    const { json, brief } = options;
    let count = 0;
    for (const file of info(inputs, options, watcher)) {
      if (count++ > 0 && !json && !brief) page.line();
      yield json ? page.item(file) : (brief ? printLine : printFile)(page, file);
    }
  },
};
