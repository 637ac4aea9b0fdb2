/** The page of the docs that lists what the class library has, made from the assembly itself. */
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { groupBy } from '../src/binary/maps.ts';
import { readModule } from '../src/dotnet/types/resolver.ts';
import { CORLIB_ASSEMBLY } from './corlib-sources.ts';

export const COVERAGE_PAGE = fileURLToPath(new URL('../docs/class-library-types.md', import.meta.url));

const INTRODUCTION = `# The types in the class library

These are the public types of [the engine's class library](class-library.md). \`npm run corlib\` writes this page from the
assembly. A name stands for its generic forms too, and a type need not have every member that it has in .NET:
\`bytelens list corlib/corlib.dll --type NAME\` shows those that it has, and [\`run --check\`](engine.md#checking-first) those
that a program lacks.
`;

const KINDS = ['Types', 'Interfaces', 'Exceptions', 'Attributes'] as const;

function kindOf(name: string): (typeof KINDS)[number] {
  if (/^I[A-Z][a-z]/.test(name)) return 'Interfaces';
  return name.endsWith('Exception') ? 'Exceptions' : name.endsWith('Attribute') ? 'Attributes' : 'Types';
}

export function coveragePage(): string {
  const { types } = readModule(readFileSync(CORLIB_ASSEMBLY));
  const byNamespace = groupBy(
    types.filter(({ isPublic, declaringType }) => isPublic && declaringType === undefined),
    ({ namespace }) => namespace,
  );
  const tables = KINDS.map((kind) => {
    const rows = [...byNamespace.keys()].sort().flatMap((namespace) => {
      const names = new Set(byNamespace.get(namespace)?.map(({ name }) => name.replace(/`\d+$/, '')));
      const own = [...names].filter((name) => kindOf(name) === kind).sort();
      return own.length === 0 ? [] : `| \`${namespace}\` | ${own.join(', ')} |\n`;
    });
    return `\n## ${kind}\n\n| Namespace | Has |\n| --- | --- |\n${rows.join('')}`;
  });
  return INTRODUCTION + tables.join('');
}
