import { InputError, type InputFault } from '../workspace/input-error.ts';
import type { Inputs } from '../workspace/inputs.ts';
import type { CodeFile } from '../workspace/opener.ts';
import { Selection, type Selectors } from '../workspace/selection.ts';
import { attempt, report, type Watcher } from '../workspace/watcher.ts';

const MOST_NAMED = 3;

/** For a command that shows one file. A folder or a container will do if only one file in it has what is selected. */
export function onlyFile(inputs: Inputs, selectors: Selectors, watcher: Watcher): CodeFile {
  const selection = new Selection(selectors);
  const found: CodeFile[] = [];
  const faults: InputFault[] = [];
  const searching: Watcher = { signal: watcher.signal, onFault: (fault) => faults.push(fault) };
  for (const file of inputs.codeFiles(searching)) {
    const isChosen =
      selection.isEverything ||
      attempt(
        searching,
        file.entry.path,
        () => !selection.from(inputs.inPassing().open(file)?.types() ?? []).next().done,
      );
    if (isChosen && found.push(file) > MOST_NAMED) break;
  }
  // With nothing found, damage is the likeliest reason, and ends the command.
  const fatal = found.length === 0 ? faults.pop() : undefined;
  for (const fault of faults) report(watcher, fault, '');
  if (fatal !== undefined) throw fatal;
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
