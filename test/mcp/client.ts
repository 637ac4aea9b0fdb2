import { Client, type ClientOptions } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { BYTELENS } from '../cli/cli.ts';

/** The official client, talking to the built executable. */
export async function connect(root: string, options?: ClientOptions) {
  const client = new Client({ name: 'test', version: '1' }, options);
  const env = process.env as Record<string, string>;
  await client.connect(new StdioClientTransport({ command: process.execPath, args: [BYTELENS, 'mcp', root], env }));

  async function call(name: string, given: object, signal?: AbortSignal) {
    const { content, isError } = await client.callTool({ name, arguments: { ...given } }, { signal });
    const blocks = content.map((block) => (block.type === 'text' ? block.text : ''));
    const all = blocks.join('\n');
    return { isError, text: blocks[0], all, cursor: /cursor: "(.*)"$/.exec(all)?.[1] };
  }

  async function pages(name: string, given: object) {
    const all = [await call(name, given)];
    for (let { cursor } = all[0]; cursor; { cursor } = all[all.length - 1])
      all.push(await call(name, { ...given, cursor }));
    return all;
  }

  return { client, call, pages };
}

export type Agent = Awaited<ReturnType<typeof connect>>;
