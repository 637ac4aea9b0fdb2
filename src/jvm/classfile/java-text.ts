/* Types and annotations as Java source spells them. Names are not escaped. */
import { checkLimit, LIMITS } from '../../binary/limits.ts';
import { escapeTerminalCodes } from '../../binary/text.ts';
import type { Annotation, AnnotationValue } from './annotations.ts';
import { doubleText, floatText } from './number-text.ts';
import type { JavaType } from './signatures.ts';

/** `java/util/Map$Entry` becomes `java.util.Map$Entry`. */
export function javaName(binaryName: string): string {
  return binaryName.replaceAll('/', '.');
}

/** A file can name one long string many times over, so the total has a limit. */
function joinText<Item>(items: readonly Item[], format: (item: Item) => string): string {
  let text = '';
  for (let i = 0; i < items.length; i++) {
    text += i === 0 ? format(items[i]) : `, ${format(items[i])}`;
    if (text.length > LIMITS.classText.most) checkLimit('classText', text.length, 0, 'ClassFile');
  }
  return text;
}

/** `java.util.List<? extends T>[]` */
export function formatType(type: JavaType): string {
  switch (type.kind) {
    case 'class': {
      const { name, outer, typeArguments } = type;
      const head = outer ? `${formatType(outer)}.${javaName(name.slice(outer.name.length + 1))}` : javaName(name);
      return typeArguments.length === 0 ? head : `${head}<${joinText(typeArguments, formatType)}>`;
    }
    case 'array':
      return `${formatType(type.component)}[]`;
    case 'wildcard':
      return type.bound === undefined ? '?' : `? ${type.relation} ${formatType(type.bound)}`;
    default:
      return type.name;
  }
}

const ESCAPES: Readonly<Record<string, string>> = { '\t': 't', '\n': 'n', '\r': 'r', '\b': 'b', '\f': 'f' };

/** The inside of a Java string or character literal. */
export function escapeLiteral(text: string): string {
  return escapeTerminalCodes(
    text.replace(/[\t\n\r\f"'\\]|[\b]/g, (character) => `\\${ESCAPES[character] ?? character}`),
  );
}

export function formatAnnotationValue(element: AnnotationValue): string {
  switch (element.kind) {
    case 'string':
      return `"${escapeLiteral(element.value)}"`;
    case 'char':
      return `'${escapeLiteral(element.value)}'`;
    case 'long':
      return `${element.value}L`;
    case 'float':
      return `${floatText(element.value)}f`;
    case 'double':
      return doubleText(element.value);
    case 'enum':
      return `${javaName(element.type)}.${element.value}`;
    case 'class':
      return `${formatType(element.value)}.class`;
    case 'annotation':
      return formatAnnotation(element.value);
    case 'array':
      return `{${joinText(element.value, formatAnnotationValue)}}`;
    default:
      return `${element.value}`;
  }
}

/** `@java.lang.Deprecated(since="9", forRemoval=true)` */
export function formatAnnotation({ type, elements }: Annotation): string {
  const list = joinText(elements, ({ name, value }) => `${name}=${formatAnnotationValue(value)}`);
  return `@${javaName(type)}${list === '' ? '' : `(${list})`}`;
}
