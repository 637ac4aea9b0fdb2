import { escapeControls } from '../../binary/text.ts';
import { abridged } from '../../commands/abridge.ts';
import { type ListedMember, type ListRequest, list, listEach, type TypeHead } from '../../commands/list.ts';
import type { Page } from '../page.ts';
import type { Report } from '../report.ts';

const MEMBERS_A_PAUSE = 256;

function printAttributes(page: Page, { attributes }: TypeHead | ListedMember, indent: string): void {
  for (const attribute of attributes) page.line(indent + page.colours.dim(escapeControls(abridged(attribute))));
}

function* printType(page: Page, type: TypeHead, members: Iterable<ListedMember>): Generator<void> {
  printAttributes(page, type, '');
  page.heading(type.declaration);
  let count = 0;
  try {
    for (const member of members) {
      printAttributes(page, member, '    ');
      page.sink.spaces(4).escaped(member.declaration).newline();
      if (++count % MEMBERS_A_PAUSE === 0) yield;
    }
  } catch (error) {
    // The members before the damage may be written already, and must not pass for the whole type.
    page.line('    // The members stop here: the file is damaged.\n');
    throw error;
  }
  yield page.line();
}

export const report: Report<ListRequest> = {
  isDivisible: true,
  itemsName: 'types',
  *print(page, inputs, options, watcher) {
    if (options.json) {
      for (const type of list(inputs, options, watcher)) yield page.item(type);
      return;
    }
    let path: string | undefined;
    yield* listEach(inputs, options, watcher, (type, members) => {
      // A bare list of classes would be half paths.
      const needsPath = type.platform === 'dotnet' || !options.typesOnly;
      if (needsPath && type.path !== path && !inputs.references.places.isOnlyInput(type.path)) {
        page.line(page.colours.cyan(`// ${escapeControls(type.path)}`));
      }
      path = type.path;
      return options.typesOnly ? [page.line(escapeControls(type.declaration))] : printType(page, type, members);
    });
  },
};
