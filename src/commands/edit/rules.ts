/* The rules of `--rename`, as people type them, and what can be wrong with them. */
import { nearest } from '../../binary/nearest.ts';
import { javaName } from '../../jvm/classfile/java-text.ts';
import { packageOf } from '../../jvm/types/class-names.ts';
import { type RenameRule, Renaming } from '../../jvm/writer/renaming.ts';
import { InputError } from '../../workspace/input-error.ts';

const NAME = /^[^\s;[<>:=*/\\]+(\/[^\s;[<>:=*/\\]+)*\/?$/;

/** `a.b.*`, `a.b.**` and `a.b.` say that only a package is meant. */
function withSlashes(typed: string): string {
  return typed
    .trim()
    .replaceAll('.', '/')
    .replaceAll('+', '$')
    .replace(/\/\*\*?$/, '/');
}

/** `a.Outer.Inner` for the nested class `a/Outer$Inner`. */
function asNested(name: string, classes: ReadonlySet<string>): string {
  const outer = Array.from(name.matchAll(/\//g), ({ index }) => name.slice(0, index)).find((each) => classes.has(each));
  return outer === undefined ? name : outer + name.slice(outer.length).replaceAll('/', '$');
}

function parseRule(text: string, classes: ReadonlySet<string>): RenameRule {
  const sides = text.split('=').map(withSlashes);
  if (sides.length !== 2 || !sides.every((side) => NAME.test(side))) {
    throw new InputError(
      `--rename ${text}: expected OLD=NEW, such as com.acme=org.shop or com.acme.Cart=com.acme.Basket`,
    );
  }
  const [from, to] = sides.map((side) => side.replace(/\/$/, ''));
  if (sides.some((side) => side.endsWith('/'))) return { from: `${from}/`, to: `${to}/` };
  const nested = classes.has(from) ? from : asNested(from, classes);
  return { from: classes.has(nested) ? nested : from, to };
}

/** `classes` are the names of those in the input. */
export function parseRules(texts: readonly string[], classes: ReadonlySet<string>): RenameRule[] {
  const rules = new Map<string, RenameRule>();
  for (const text of texts) {
    const rule = parseRule(text, classes);
    const earlier = rules.get(rule.from)?.to ?? rule.to;
    if (earlier !== rule.to) {
      throw new InputError(
        `--rename gives ${javaName(rule.from)} two names: ${javaName(earlier)} and ${javaName(rule.to)}`,
      );
    }
    rules.set(rule.from, rule);
  }
  // The new name of a nested class may be typed with dots too, under the old or the new name of an outer class.
  const isNested = ({ from }: RenameRule): boolean => from.includes('$') && classes.has(from);
  const all = [...rules.values()];
  if (!all.some(isNested)) return all;
  const others = new Renaming(all.filter((rule) => !isNested(rule)));
  const outers = new Set([...classes].flatMap((name) => [name, others.apply(name)]));
  return all.map((rule) => (isNested(rule) ? { ...rule, to: asNested(rule.to, outers) } : rule));
}

/** For after the renaming, which has then seen every class that the input defines or names. */
export function checkOutcome(rules: readonly RenameRule[], renaming: Renaming, classes: ReadonlySet<string>): void {
  const idle = rules.find((rule) => !renaming.used.has(rule));
  if (idle !== undefined) {
    const typed = javaName(idle.from);
    if (classes.size === 0) throw new InputError(`--rename is for the JVM, and the input has no class file`);
    const names = [...classes, ...new Set([...classes].map(packageOf))].filter(Boolean).map(javaName);
    throw new InputError(`--rename: no class or package in the input is named ${typed}.${nearest(typed, names)}`);
  }
  const owners = new Map<string, string>();
  for (const [old, name] of renaming.classes) {
    const other = owners.get(name);
    if (other !== undefined) {
      throw new InputError(`--rename: ${javaName(other)} and ${javaName(old)} would both be named ${javaName(name)}`);
    }
    if (classes.has(old) && name.startsWith('java/') && !old.startsWith('java/')) {
      throw new InputError(`--rename: the JVM would refuse ${javaName(name)}, since it keeps java.* to itself`);
    }
    owners.set(name, old);
  }
}
