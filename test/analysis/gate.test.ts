import { describe, expect, test } from 'vitest';
import { Baseline } from '../../src/analysis/gate/baseline.ts';
import { sarifLog } from '../../src/analysis/gate/sarif.ts';
import { SourceTree } from '../../src/analysis/gate/source-tree.ts';

const HEADER = 'bytelens allocs baseline, format 1';
const read = (text, encoding = 'utf8') => Baseline.read(Buffer.from(text, encoding), 'b.txt', 'allocs');
const findings = (...keys) => keys.map((key) => ({ key }));

describe('a baseline', () => {
  test('accepts a finding as many times as it has it', () => {
    const found = findings('a | box', 'a | box', 'c | box');
    const { fresh, stale } = read(`${HEADER}\na | box\nb | box\n`).compare(found);
    expect(fresh).toHaveLength(2);
    expect(fresh[0]).toBe(found[1]);
    expect(stale).toEqual(['b | box']);
  });

  test.each([
    ['CRLF and a byte order mark', `\ufeff${HEADER}\r\ncaf\u00e9 | box\r\n`],
    ['no last line end', `${HEADER}\ncaf\u00e9 | box`],
    ['blank lines, indents and comments', `# why\n\n${HEADER} \n\n  # note\n\tcaf\u00e9  |  box \n`],
    ['decomposed accents', `${HEADER}\ncafe\u0301 | box\n`],
  ])('is read with %s', (_, text) => {
    expect(read(text).compare(findings('caf\u00e9 | box'))).toMatchObject({ fresh: [], stale: [] });
  });

  test('is read as Windows PowerShell saves it', () => {
    const saved = read(`\ufeff${HEADER}\r\ncaf\u00e9 | box\r\n`, 'utf16le');
    expect(saved.compare(findings('caf\u00e9 | box'))).toMatchObject({ fresh: [], stale: [] });
  });

  test.each([
    ['', 'utf8', /found an empty file/],
    [`${HEADER}\n`, 'utf16le', /line 1: expected UTF-8/],
    [`${HEADER}\ncaf\u00e9 | box`, 'latin1', /line 2: expected UTF-8/],
    ['bytelens allocs baseline, format 2\n', 'utf8', /this is format 2/],
    ['bytelens diff baseline, format 1\n', 'utf8', /line 1: expected "bytelens allocs baseline/],
    [`${HEADER}\na | box\n<<<<<<< HEAD\n`, 'utf8', /line 3: a merge conflict/],
    [`${HEADER}\nsome words\n`, 'utf8', /line 2: expected a finding/],
  ])('%j in %s is refused with the cause', (text, encoding, message) => {
    expect(() => read(text, encoding)).toThrow(message);
  });

  test('is written sorted, and keeps the comments of the lines that remain', () => {
    const old = read(`# ours\n${HEADER}\n# gone\na | box\n# later\nc | box\n`);
    expect(old.rewritten(findings('c | box', 'b | box', 'c | box'))).toBe(
      `# ours\n${HEADER}\nb | box\n# later\nc | box\nc | box\n`,
    );
  });

  test('holds any name on one line', () => {
    const found = findings('#a\n\u001b[2J | box', 'b\ud800  c | box', 'd\ufffd | box');
    expect(read(new Baseline('allocs').rewritten(found)).compare(found)).toMatchObject({ fresh: [], stale: [] });
  });
});

test.each([
  ['/repo/src/Game/Player.cs', 'src/Game/Player.cs'],
  ['D:\\a\\work\\src\\Tools\\Player.cs', 'src/Tools/Player.cs'],
  ['/_/src/Game/Player.cs', 'src/Game/Player.cs'],
  ['com/acme/Cart.java', 'shop/src/main/java/com/acme/Cart.java'],
  ['com/acme/Flat.kt', 'shop/src/main/kotlin/Flat.kt'],
  ['java/util/Cart.java', undefined],
])('the source %s is found at %s', (recorded, expected) => {
  const files = [
    'src/Game/Player.cs',
    'src/Tools/Player.cs',
    'admin/src/main/java/com/acme/Cart.java',
    'shop/src/main/java/com/acme/Cart.java',
    'shop/src/main/kotlin/Flat.kt',
  ];
  expect(new SourceTree('/repo', () => files).find(recorded, 'shop/build/shop.jar')).toBe(expected);
});

test.each([
  ['src\\My App\\Cart.cs', { uri: 'src/My%20App/Cart.cs', uriBaseId: '%SRCROOT%' }],
  ['C:\\build\\C#\\Cart.cs', { uri: 'file:///C:/build/C%23/Cart.cs' }],
  ['\\\\server\\share\\Cart.cs', { uri: 'file://server/share/Cart.cs' }],
  ['/build/Cart.cs', { uri: 'file:///build/Cart.cs' }],
])('SARIF names %s, which is not among the sources, as RFC 8089 does', (file, artifactLocation) => {
  const rule = { id: 'BL1001', name: '', summary: '', help: '' };
  const location = { member: 'M', source: { file, line: 1 } };
  const all = [{ rule, key: 'a | box', message: '', path: 'A.dll', location, trail: [] }];
  const options = { toolVersion: '1.0.0', rules: [rule], notes: [], isComplete: true, locate: () => undefined };
  const { runs } = JSON.parse(JSON.stringify(sarifLog(all, new Set(all), { ...options, level: 'error' })));
  expect(runs[0].results[0].locations[0].physicalLocation.artifactLocation).toEqual(artifactLocation);
});
