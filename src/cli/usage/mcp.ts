import type { Command } from 'commander';
import { examples } from './flags.ts';

export function defineMcp(program: Command): void {
  program
    .command('mcp')
    .description('serve the commands to coding agents (Model Context Protocol)')
    .argument('[root]', 'the only folder that is read, apart from an installed .NET or JDK', '.')
    .addHelpText(
      'after',
      `${examples('mcp', 'mcp ~/projects/shop')}\n\nIt speaks on standard input and output, writes no file, and ends when its input closes.`,
    )
    .action(async (root: string) => (await import('../../mcp/server.ts')).serveMcp(root));
}
