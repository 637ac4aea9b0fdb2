import { reading } from '../binary/errors.ts';
import { InputError } from '../workspace/input-error.ts';
import type { Inputs } from '../workspace/inputs.ts';
import type { CodeFile } from '../workspace/opener.ts';
import { Selection, type Selectors } from '../workspace/selection.ts';

const MOST_NAMED = 3;

function* codeFiles(inputs: Inputs): Generator<CodeFile> {
  for (const file of inputs.files()) {
    if (file.kind === 'container') yield* codeFiles(inputs.inside(file));
    else yield file;
  }
}

/** For a command that shows one file. A folder or a container will do if only one file in it has what is selected. */
export function onlyFile(inputs: Inputs, selectors: Selectors = {}): CodeFile {
  const selection = new Selection(selectors);
  const found: CodeFile[] = [];
  for (const file of codeFiles(inputs)) {
    const isChosen =
      selection.isEverything ||
      reading(file.entry.path, () => !selection.from(inputs.inPassing().open(file)?.types() ?? []).next().done);
    if (isChosen && found.push(file) > MOST_NAMED) break;
  }
  if (found.length === 1) return found[0];
  if (found.length === 0) {
    selection.checkMatched(inputs);
    throw new InputError('there is no assembly or class file in the input');
  }
  const names = found.slice(0, MOST_NAMED).map((file) => file.entry.path);
  const more = found.length > MOST_NAMED ? ' and more' : '';
  throw new InputError(
    `this command shows one file, but found ${names.join(', ')}${more}. Name one, or pick it with --type.`,
  );
}
