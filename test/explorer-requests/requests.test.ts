import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { zipSync } from 'fflate';
import { expect, test } from 'vitest';
import * as bytes from '../../explorer/analysis/requests/bytes.ts';
import * as tables from '../../explorer/analysis/requests/tables.ts';
import { StructureNode } from '../../explorer/analysis/structure.ts';
import { hashOf, placeOf } from '../../explorer/place.ts';
import { Memo } from '../../explorer/workers/work.ts';
import { explorerFaults } from '../../scripts/check-layers.ts';
import { listedBlocks } from '../../src/commands/blocks.ts';
import { assemble } from '../../src/dotnet/index.ts';
import { explain, instructions, openBytes } from '../../src/index.ts';
import { cartClass, shopDll, shopJar } from '../cli/cli.ts';
import { ALL_ROWS, askEverything, finished, nodesUnder, sessionOf } from './ask-everything.ts';

const shopPdb = readFileSync('examples/dotnet/Shop.pdb');

test.each([
  ['an assembly', { 'Shop.dll': shopDll, 'Shop.pdb': shopPdb }],
  ['a PDB', { 'Shop.pdb': shopPdb }],
  ['a nested jar', { 'app.war': zipSync({ 'lib/shop.jar': shopJar, 'classes/shop/Cart.class': cartClass }) }],
])('%s answers every request, and each node is found again from its link', (_, files) => {
  expect(askEverything(sessionOf(files))).toEqual([]);
  for (const node of [...nodesUnder(sessionOf(files).root)].slice(1))
    expect(sessionOf(files).find(placeOf(hashOf(node.place))).id).toBe(node.id);
});

test.each([
  ['Shop.dll', shopDll],
  ['Cart.class', cartClass],
])('damage in %s is never more than a refusal', (name, whole) => {
  const numRuns = Number(process.env.BYTELENS_DAMAGE_RUNS ?? 10);
  const changes = fc.array(fc.tuple(fc.noBias(fc.nat(Math.min(whole.length, 0x1000) - 1)), fc.nat(255)), {
    minLength: 1,
    maxLength: 4,
  });
  let refusals = 0;
  const survives = fc.property(changes, (all) => {
    const damaged = new Uint8Array(whole);
    for (const [offset, byte] of all) damaged[offset] = byte;
    refusals += askEverything(sessionOf({ [name]: damaged }), (i) => i < 2 || i % 4 === 0).length;
  });
  fc.assert(survives, { numRuns, seed: Number(process.env.BYTELENS_SEED ?? 1), endOnFailure: true });
  expect(refusals).toBeGreaterThan(0);
});

test('the structure of a large file, which is found piece by piece, has each span of explain once', () => {
  const file = explain(openBytes({ 'a.dll': readFileSync('corlib/corlib.dll') }));
  const leaves = [...nodesUnder(new StructureNode(file))].flatMap(({ span }) =>
    span ? `${span.offset} ${span.path}` : [],
  );
  expect(leaves.join()).toBe(Array.from(file.spans, ({ offset, path }) => `${offset} ${path}`).join());
});

test('the hex rows have the bytes of the file', () => {
  const { rows } = bytes.rows(sessionOf({ 'Shop.dll': shopDll }), { place: {}, width: 16, ...ALL_ROWS });
  expect(Buffer.concat(rows.flat().map((run) => run.bytes)).equals(shopDll)).toBe(true);
});

test('the link of a name leads to the string that ends with it', () => {
  const session = sessionOf({ 'Shop.dll': shopDll });
  const { rows } = finished(tables.rows(session, { place: {}, table: 'MemberRef', ...ALL_ROWS }));
  expect(rows.length).toBeGreaterThan(20);
  for (const { texts, links } of rows) {
    const { table, key } = links.find(({ column }) => column === 2);
    expect(finished(tables.detail(session, { place: {}, table, key })).texts[1].endsWith(`${texts[2]}"`)).toBe(true);
  }
});

test('blocks end at jumps and start at their targets and at handlers', () => {
  const { module } = assemble(`.assembly A {} .method static void F(int32) {
    a: ldarg.0 switch (a, c, c)
       br.s c
       nop
    c: .try { leave.s e } finally { endfinally }
    e: ret }`);
  const [{ code }] = instructions(openBytes({ 'A.dll': module.bytes }));
  expect(listedBlocks('dotnet', code).map(({ edges }) => edges.map(({ kind, to }) => `${kind} ${to}`))).toEqual([
    ['next 1', 'jump 0', 'jump 3'],
    ['jump 3'],
    ['next 3'],
    ['jump 5', 'exception 4'],
    [],
    [],
  ]);
});

test('work that was given up is taken up where it stopped', () => {
  const memo = new Memo<string>();
  const done: number[] = [];
  function* work() {
    for (const step of [1, 2, 3]) yield { text: `${done.push(step)}` };
    return 'end';
  }
  memo.get('key', work).next();
  expect([finished(memo.get('key', work)), done]).toEqual(['end', [1, 2, 3]]);
});

test('the explorer may import portable layers only', () => {
  const faultsOf = (from: string) => explorerFaults('explorer/ui/a.ts', `import '${from}';`).length;
  expect(
    ['../../src/commands/list.ts', '../../src/node/index.ts', '../../src/cli/run.ts', 'node:fs'].map(faultsOf),
  ).toEqual([0, 1, 1, 1]);
});
