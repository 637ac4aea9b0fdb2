import { escapeControls, groupDigits } from '../../binary/text.ts';
import { type EditRequest, edit } from '../../commands/edit.ts';
import { tuneForShortWork } from '../../node/tuning.ts';
import { writeEdited } from '../../node/write-edited.ts';
import { InputError } from '../../workspace/input-error.ts';
import { toJson } from '../page.ts';
import type { Report } from '../report.ts';

export const report: Report<EditRequest & { readonly output: string }> = {
  *print(page, inputs, options, watcher) {
    const { output } = options;
    if (output === '') throw new InputError('-o needs a path');
    if (output === '-' && options.json) throw new InputError('standard output cannot take both the copy and --json');
    const { files, modules, changedModules, notices } = edit(inputs, options, {
      ...watcher,
      onShortWork: tuneForShortWork,
    });
    if (output !== '-') writeEdited(files, options.inputs, output);
    else if (files.length === 1) page.sink.bytes(files[0].read());
    else throw new InputError(`standard output takes one file, and the copy has ${files.length}`);
    for (const notice of notices) inputs.references.warn(notice);
    if (options.json) page.line(toJson({ output, modules, changedModules, notices }));
    else if (output !== '-') {
      const counts = `${groupDigits(changedModules)} of ${groupDigits(modules)}`;
      page.line(`${escapeControls(output)}: changed ${counts} classes and assemblies`);
    }
    yield;
  },
};
