import { Option } from 'commander';
import { collect, collectPaths, type Define, examples, INPUTS, withGate, withSelectors } from './flags.ts';

const EXAMPLES = examples(
  'allocs Game.dll --type Player',
  "allocs Game.dll --from 'Player::Update'",
  "allocs app.jar --from 'OrderBook::on*' --allow-growth --check",
  'allocs bin/Game.dll --write-baseline allocs.baseline',
  'allocs bin/Game.dll --check --baseline allocs.baseline --sarif allocs.sarif',
);

const CHECKS = `
A check judges the methods that --from names, or without it those marked with an attribute or
annotation named NoAlloc. It exits 1 if one allocates or makes a call that cannot be followed.`;

export function defineAllocs(command: Define): void {
  const allocs = withSelectors(
    command('allocs', 'where code allocates, without running it; a gate for builds', `${CHECKS}\n${EXAMPLES}`)
      .argument('<inputs...>', INPUTS, collectPaths)
      .option('--from <glob>', 'follow calls from these methods, and give each a verdict (repeatable)', collect),
  )
    .option('--allow-growth', 'allow allocations that only grow a collection, a buffer or a pool')
    .addOption(
      new Option('--runtime <name>', '.NET: whose sizes and boxes (default: mono for Unity, else coreclr)').choices([
        'coreclr',
        'mono',
      ]),
    )
    .option('-v, --verbose', 'with verdicts, show every site, also those that run once or before a throw')
    .option('--check', 'exit 1 unless every verdict is none');
  withGate(allocs);
}
