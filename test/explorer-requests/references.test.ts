import { zipSync } from 'fflate';
import { expect, test } from 'vitest';
import * as code from '../../explorer/analysis/requests/code.ts';
import * as dependencies from '../../explorer/analysis/requests/dependencies.ts';
import * as uses from '../../explorer/analysis/requests/uses.ts';
import { assemble } from '../../src/dotnet/index.ts';
import { deps, openBytes, usesBehind } from '../../src/index.ts';
import { cartClass, shopDll, shopJar } from '../cli/cli.ts';
import { readFixture } from '../files.ts';
import { ALL_ROWS, finished, nodesUnder, ROOM, sessionOf } from './ask-everything.ts';

const stores = ['Store.dll', 'store17.jar'].map((name) => ({
  [name]: readFixture(`references/uses/${name}`),
}));

test.each(stores)(
  'each call, read and write leads to such an instruction, in lambdas and state machines too',
  (files) => {
    const session = sessionOf(files);
    const opcodes = {
      call: /^(call|invoke|jmp)/,
      read: /^(lds?fld|get|call|invoke)/,
      write: /^(sts?fld|put|call|invoke)/,
    };
    const seen = new Set();
    for (const { place } of [...nodesUnder(session.root)].filter((node) => node.member)) {
      for (const { kind, from, where } of finished(uses.rows(session, { place, callees: false, ...ALL_ROWS })).rows) {
        if (!(kind in opcodes)) continue;
        const { rows } = finished(code.rows(session, { place: where.place, ...ALL_ROWS }));
        expect(rows.find(({ offset }) => `${offset}` === where.place.offset).opcode).toMatch(opcodes[kind]);
        seen.add(kind).add(from.place.member === where.place.member ? 'plain' : 'generated');
      }
    }
    expect([...seen].sort()).toEqual(['call', 'generated', 'plain', 'read', 'write']);
  },
);

test.each(['library', 'package', 'type'] as const)(
  'by %s, the references behind an edge are those that --why gives',
  (by) => {
    for (const files of stores) {
      const workspace = openBytes(files);
      const edges = deps(workspace, { by, why: '*' }).slice(0, 40);
      expect(edges.length).toBeGreaterThan(0);
      for (const edge of edges) expect(usesBehind(workspace, { by, edge })).toEqual(edge.uses);
    }
  },
);

test.each([
  [{ file: 'Shop.dll' }, 'library', 'Shop'],
  [{ file: 'Shop.dll', group: 'Shop' }, 'package', 'Shop'],
  [{ file: 'Shop.dll', type: 'Shop.Cart', member: 'Add' }, 'type', 'Shop.Cart'],
  [{ file: 'shop.jar!/shop/Cart$Item.class' }, 'type', 'shop.Cart$Item'],
  [{ file: 'shop.jar!/shop/Cart.class' }, 'library', 'shop.jar'],
  [{ file: 'app.war', group: 'WEB-INF/classes/shop' }, 'package', 'shop'],
  [{ file: 'app.war!/lib/inner.jar' }, 'library', 'inner.jar'],
  [{ file: 'out/shop/Cart.class' }, 'type', 'shop.Cart'],
] as const)('the selection %j is in the centre, by %s', (place, by, centre) => {
  const war = zipSync({ 'WEB-INF/classes/shop/Cart.class': cartClass, 'lib/inner.jar': shopJar });
  const session = sessionOf({
    'Shop.dll': shopDll,
    'shop.jar': shopJar,
    'app.war': war,
    'out/shop/Cart.class': cartClass,
  });
  const query = { place, by, node: undefined, filter: '', onlyMissing: false, room: ROOM };
  expect(finished(dependencies.drawn(session, query)).centre).toBe(centre);
});

test('of a dense graph a few boxes are drawn, none over another, and the list has every edge', () => {
  const names = Array.from({ length: 40 }, (_, i) => `T${i}`);
  const fields = names.map((name) => `.field class ${name} f${name}`).join(' ');
  const { module } = assemble(
    `.assembly A {} ${names
      .map((name) => `.class ${name} extends T0 { ${fields} }`)
      .slice(1)
      .join(' ')} .class T0 { ${fields} }`,
  );
  const session = sessionOf({ 'A.dll': module?.bytes as Uint8Array });
  for (const node of [undefined, 'T1']) {
    const query = { place: {}, by: 'type', node, filter: 'T', onlyMissing: false, room: ROOM } as const;
    const { picture } = finished(dependencies.drawn(session, query));
    const { rows } = finished(dependencies.rows(session, { ...query, ...ALL_ROWS }));
    expect(rows.filter(({ isMissing }) => !isMissing)).toHaveLength(node ? 2 * 39 : 40 * 39);
    expect(picture.boxes.length).toBeLessThanOrEqual(24);
    expect(picture.edges.length).toBeLessThanOrEqual(60);
    const overlaps = (a, b) =>
      a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
    for (const box of picture.boxes) expect(picture.boxes.filter((other) => overlaps(box, other))).toEqual([box]);
  }
});
