import { Option } from 'commander';
import { collect, collectPaths, type Define, examples, onePath, withGate, withSelectors } from './flags.ts';

const HELP = `
A change is breaking if a program that was compiled against OLD fails to load, link or run with NEW.
It exits 1 for one that is, and for one that is unless a supertype that was not found excuses it.
${examples(
  'diff shop-1.4.jar shop-1.5.jar',
  'diff Shop.1.4.0.nupkg Shop.1.5.0.nupkg --markdown',
  "diff old/ build/classes/java/main --exclude '*.internal.*' --exclude-marked Beta",
  'diff released/Shop.dll bin/Shop.dll --write-baseline api.baseline',
  'diff released/Shop.dll bin/Shop.dll --baseline api.baseline --sarif api.sarif',
)}`;

export function defineDiff(command: Define): void {
  const diff = command('diff', 'how an API changed, what that breaks, and the next version', HELP)
    .argument('<old>', 'the earlier version: a file, a folder, a jar or a package', onePath)
    .argument('<new>', 'the later one', onePath);
  withSelectors(diff)
    .option('--exclude <glob>', 'leave out these types (repeatable)', collect)
    .option('--exclude-marked <name>', 'leave out what has this attribute or annotation (repeatable)', collect)
    .option('--internals', 'count what is internal, package-private or not exported as API too')
    .option('--strict', 'also fail for changes that break recompiling or change behaviour')
    .option('--old-ref <path>', 'as --ref, for OLD alone (repeatable)', collectPaths)
    .option('--new-ref <path>', 'as --ref, for NEW alone (repeatable)', collectPaths)
    .option('-v, --verbose', 'also list changes that no client notices, such as to attributes')
    .addOption(
      new Option('--markdown', 'print Markdown, for release notes or a pull request').conflicts(['json', 'msbuild']),
    );
  withGate(diff);
}
