/* Types, declarations and annotations as Java source spells them. Names are not escaped. */
import { checkLimit, LIMITS } from '../../binary/limits.ts';
import { escapeTerminalCodes } from '../../binary/text.ts';
import { Access, modifiers } from './access-flags.ts';
import type { Annotation, AnnotationValue } from './annotations.ts';
import type { ClassFile } from './class-file.ts';
import type { Field, Method } from './members.ts';
import { doubleText, floatText } from './number-text.ts';
import type { JavaType, TypeParameter } from './signatures.ts';

const FIRST_MAJOR_WITH_DEFAULT_METHODS = 52;

/** `java/util/Map$Entry` becomes `java.util.Map$Entry`. */
export function javaName(binaryName: string): string {
  return binaryName.replaceAll('/', '.');
}

/** A file can name one long string many times over, so the total has a limit. */
function joinText<Item>(items: readonly Item[], format: (item: Item) => string, separator = ', '): string {
  let text = '';
  for (let i = 0; i < items.length; i++) {
    text += i === 0 ? format(items[i]) : separator + format(items[i]);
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

function isObject(type: JavaType): boolean {
  return type.kind === 'class' && type.name === 'java/lang/Object' && type.typeArguments.length === 0;
}

/** `<K, V extends java.lang.Number>`, or nothing. `showObject` keeps a bound of `java.lang.Object`. */
function formatTypeParameters(parameters: readonly TypeParameter[], showObject = false): string {
  function format({ name, classBound, interfaceBounds }: TypeParameter): string {
    const isShown = classBound !== undefined && (showObject || !isObject(classBound));
    const bounds = isShown ? [classBound, ...interfaceBounds] : interfaceBounds;
    return bounds.length === 0 ? name : `${name} extends ${joinText(bounds, formatType, ' & ')}`;
  }
  return parameters.length === 0 ? '' : `<${joinText(parameters, format)}>`;
}

/** `public final class a.B<T> extends a.A implements a.I, a.J`, or `module a.b@1.0`. */
export function formatClass(classFile: ClassFile, showObject = false, separator = ', '): string {
  const start = modifiers(classFile.accessFlags, 'class');
  const module = classFile.accessFlags & Access.module ? classFile.module : undefined;
  if (module !== undefined) {
    const version = module.version === undefined ? '' : `@${module.version}`;
    return `${start}${module.isOpen ? 'open ' : ''}module ${javaName(module.name)}${version}`;
  }
  const { isInterface } = classFile;
  const { typeParameters, superclass, interfaces } = classFile.genericType;
  let text = `${start}${isInterface ? 'interface' : 'class'} ${javaName(classFile.name)}`;
  text += formatTypeParameters(typeParameters, showObject);
  if (!isInterface && superclass && (showObject || !isObject(superclass))) text += ` extends ${formatType(superclass)}`;
  if (interfaces.length === 0) return text;
  return `${text} ${isInterface ? 'extends' : 'implements'} ${joinText(interfaces, formatType, separator)}`;
}

/** `private final java.util.List<T> items` */
export function formatField(field: Field): string {
  return `${modifiers(field.accessFlags, 'field')}${formatType(field.genericType)} ${field.name}`;
}

function formatParameters(parameters: readonly JavaType[], isVarargs: boolean): string {
  const list = joinText(parameters, formatType);
  const brackets = isVarargs ? list.lastIndexOf('[]') : -1;
  return brackets < 0 ? list : `${list.slice(0, brackets)}...${list.slice(brackets + 2)}`;
}

/** `public static <T> java.util.List<T> of(T...) throws java.io.IOException` */
export function formatMethod(method: Method, showObject = false, formatThrown = formatType): string {
  const { accessFlags, classFile, name, exceptions } = method;
  const { typeParameters, parameters, returnType, throws } = method.genericType;
  let text = modifiers(accessFlags, 'method');
  const mayBeDefault = classFile.isInterface && classFile.majorVersion >= FIRST_MAJOR_WITH_DEFAULT_METHODS;
  if (mayBeDefault && !(accessFlags & (Access.abstract | Access.static | Access.private)) && name !== '<clinit>') {
    text += 'default ';
  }
  if (typeParameters.length > 0) text += `${formatTypeParameters(typeParameters, showObject)} `;
  if (name === '<clinit>') text += '{}';
  else {
    const head = name === '<init>' ? javaName(classFile.name) : `${formatType(returnType)} ${name}`;
    text += `${head}(${formatParameters(parameters, (accessFlags & Access.varargs) !== 0)})`;
  }
  if (exceptions.length === 0) return text;
  return `${text} throws ${throws.length > 0 ? joinText(throws, formatThrown) : joinText(exceptions, javaName)}`;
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
