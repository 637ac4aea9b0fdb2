import { collectPaths, type Define, examples, INPUTS, withSelectors } from './flags.ts';

export function defineVerify(command: Define): void {
  const help = `${examples(
    'verify app.jar',
    'verify Patched.dll --ref Game/Managed',
    "verify Shop.dll --method 'Cart::*' --unverifiable",
    'verify bin/ --json',
  )}

Exit status: 0 no error; 1 an error; 2 a file that cannot be opened. A missing reference is no error.`;
  withSelectors(command('verify', 'check structure rules, and the types in every method', help))
    .argument('<inputs...>', INPUTS, collectPaths)
    .option('--unverifiable', '.NET: also fail on IL that is valid but cannot be proved type-safe')
    .option('-v, --verbose', 'list every missing reference');
}
