import { compareText } from '../../../binary/text.ts';
import type { Annotation, AnnotationValue } from '../../../jvm/classfile/annotations.ts';
import { formatAnnotation, javaName } from '../../../jvm/classfile/java-text.ts';
import type { Declaration } from '../../../jvm/classfile/members.ts';
import type { Attribute, Trait } from '../surface.ts';

const COMPILERS_OWN =
  /^(java\/lang\/Deprecated|kotlin\/(Metadata|jvm\/internal\/.*)|scala\/reflect\/Scala(Long)?Signature)$/;

/** Compilers write elements in the order of the source, which means nothing. */
function inOrder(annotation: Annotation): Annotation {
  const elements = annotation.elements.map(({ name, value }) => ({ name, value: valueInOrder(value) }));
  return { ...annotation, elements: elements.sort((a, b) => compareText(a.name, b.name)) };
}

export function valueInOrder(element: AnnotationValue): AnnotationValue {
  if (element.kind === 'array') return { kind: 'array', value: element.value.map(valueInOrder) };
  return element.kind === 'annotation' ? { kind: 'annotation', value: inOrder(element.value) } : element;
}

export function attributesOf(declaration: Declaration): Attribute[] {
  const written = declaration.annotations.filter(({ type }) => !COMPILERS_OWN.test(type));
  return written.map((annotation) => {
    const key = formatAnnotation(inOrder(annotation));
    return { name: annotation.type, key, text: () => key };
  });
}

export function marksOf({ annotations }: Declaration): string[] {
  return annotations.map(({ type }) => javaName(type));
}

export function deprecation(declaration: Declaration): Trait[] {
  return declaration.findAttribute('Deprecated') ? ['deprecated'] : [];
}
