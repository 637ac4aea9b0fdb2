import { escapeControls } from '../../binary/text.ts';
import { abridged } from '../../commands/abridge.ts';
import { type ListedMember, type ListedType, type ListRequest, list } from '../../commands/list.ts';
import type { Page } from '../page.ts';
import type { Report } from '../report.ts';

function printAttributes(page: Page, { attributes }: ListedType | ListedMember, indent: string): void {
  for (const attribute of attributes) page.line(indent + page.colours.dim(escapeControls(abridged(attribute))));
}

function printType(page: Page, type: ListedType): void {
  printAttributes(page, type, '');
  page.heading(type.declaration);
  for (const member of type.members) {
    printAttributes(page, member, '    ');
    page.line(`    ${escapeControls(member.declaration)}`);
  }
  page.line();
}

export const report: Report<ListRequest> = {
  isDivisible: true,
  itemsName: 'types',
  *print(page, inputs, options, watcher) {
    let path: string | undefined;
    for (const type of list(inputs, options, watcher)) {
      // A bare list of classes would be half paths.
      const needsPath = type.platform === 'dotnet' || !options.typesOnly;
      if (!options.json && needsPath && type.path !== path && !inputs.references.places.isOnlyInput(type.path)) {
        page.line(page.colours.cyan(`// ${escapeControls(type.path)}`));
      }
      path = type.path;
      if (options.json) page.item(type);
      else if (options.typesOnly) page.line(escapeControls(type.declaration));
      else printType(page, type);
      yield;
    }
  },
};
