import type { Command } from 'commander';
import { examples } from './flags.ts';

export function defineMcp(program: Command): void {
  program
    .command('mcp')
    .description('serve the commands to a coding agent, by the Model Context Protocol on standard input and output')
    .argument('[root]', 'the only folder that is read, apart from an installed .NET or JDK', '.')
    .addHelpText(
      'after',
      `${examples('mcp', 'mcp ~/projects/shop')}\n\nIt writes nothing, and ends when its input closes.`,
    )
    .action(async (root: string) => (await import('../../mcp/server.ts')).serveMcp(root));
}
