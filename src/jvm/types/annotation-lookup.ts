/* Annotations as reflection gives them, without loading a class. Those of class retention are seen too. */
import { checkLimit } from '../../binary/limits.ts';
import type { Annotation, AnnotationValue } from '../classfile/annotations.ts';
import type { ClassFile } from '../classfile/class-file.ts';
import type { Field, Method, RecordComponent } from '../classfile/members.ts';
import type { ClassDefinition } from './class-definition.ts';
import type { ClassPath } from './class-path.ts';
import { Unresolved } from './unresolved.ts';

interface Annotations {
  readonly found: readonly Annotation[];
  /** The classes without which defaults, inherited annotations or repeated ones may be left out. */
  readonly missing: readonly Unresolved[];
}

type AnnotationTarget =
  | { readonly kind: 'class'; readonly declaration: ClassFile }
  | { readonly kind: 'field'; readonly declaration: Field }
  | { readonly kind: 'method'; readonly declaration: Method }
  | { readonly kind: 'parameter'; readonly declaration: Method; readonly position: number }
  | { readonly kind: 'component'; readonly declaration: RecordComponent };

interface AnnotatedDeclarations {
  readonly found: readonly (AnnotationTarget & { readonly annotations: readonly Annotation[] })[];
  readonly missing: readonly Unresolved[];
}

type Element = Annotation['elements'][number];

const INHERITED = 'java/lang/annotation/Inherited';
const REPEATABLE = 'java/lang/annotation/Repeatable';

function valueElement(annotation: Annotation | undefined): AnnotationValue | undefined {
  return annotation?.elements.find(({ name }) => name === 'value')?.value;
}

/** One question, with the classes that it missed on the way. */
class Lookup {
  readonly #classPath: ClassPath;
  readonly #missing = new Map<string | undefined, Unresolved>();
  /** Each interface's defaults are completed once and shared, or nested defaults would multiply. */
  readonly #defaults = new Map<string, readonly Element[]>();
  readonly #metaAnnotations = new Map<string, readonly Annotation[]>();
  #depth = 0;

  constructor(classPath: ClassPath) {
    this.#classPath = classPath;
  }

  result<Found>(found: Found): { found: Found; missing: Unresolved[] } {
    return { found, missing: [...this.#missing.values()] };
  }

  complete(annotation: Annotation): Annotation {
    const written = annotation.elements.map(({ name, value }) => ({ name, value: this.#completeValue(value) }));
    const names = new Set(written.map(({ name }) => name));
    const defaults = this.#defaultsOf(annotation.type).filter(({ name }) => !names.has(name));
    return { ...annotation, elements: [...written, ...defaults] };
  }

  /** Those of one type, also from inside the container of a repeatable one. */
  ofType(annotations: readonly Annotation[], type: string): Annotation[] {
    return annotations.flatMap((annotation) => {
      if (annotation.type === type) return this.complete(annotation);
      const value = valueElement(annotation);
      const items = value?.kind === 'array' ? value.value : [];
      const repeated = items.flatMap((item) =>
        item.kind === 'annotation' && item.value.type === type ? item.value : [],
      );
      const container = repeated.length > 0 ? valueElement(this.#metaAnnotation(type, REPEATABLE)) : undefined;
      const isContainer =
        container?.kind === 'class' && container.value.kind === 'class' && container.value.name === annotation.type;
      return isContainer ? repeated.map((item) => this.complete(item)) : [];
    });
  }

  isInherited(type: string): boolean {
    return this.#metaAnnotation(type, INHERITED) !== undefined;
  }

  /** The annotations of each superclass, nearest first. */
  ofSuperclasses(type: ClassDefinition): Annotation[][] {
    const { found, missing } = this.#classPath.superclasses(type);
    for (const unresolved of missing) this.#missing.set(unresolved.missingClass, unresolved);
    return found.map(declaredAnnotations);
  }

  #load(name: string): ClassDefinition | undefined {
    const type = this.#classPath.load(name);
    if (!(type instanceof Unresolved)) return type;
    this.#missing.set(name, type);
    return undefined;
  }

  #metaAnnotation(type: string, name: string): Annotation | undefined {
    const annotations = this.#metaAnnotations.get(type) ?? this.#load(type)?.read((file) => file.annotations) ?? [];
    this.#metaAnnotations.set(type, annotations);
    return annotations.find((annotation) => annotation.type === name);
  }

  /** Defaults that lead back to their own interface end at the nesting limit. */
  #defaultsOf(type: string): readonly Element[] {
    const defaults =
      this.#defaults.get(type) ??
      this.#load(type)?.read(({ methods }) =>
        methods.flatMap((method) => {
          const value = method.annotationDefault;
          checkLimit('nesting', this.#depth, method.offset, method.path);
          return value === undefined ? [] : { name: method.name, value: this.#completeValue(value) };
        }),
      ) ??
      [];
    this.#defaults.set(type, defaults);
    return defaults;
  }

  #completeValue(element: AnnotationValue): AnnotationValue {
    this.#depth++;
    let completed = element;
    if (element.kind === 'annotation') completed = { kind: 'annotation', value: this.complete(element.value) };
    if (element.kind === 'array') {
      completed = { kind: 'array', value: element.value.map((item) => this.#completeValue(item)) };
    }
    this.#depth--;
    return completed;
  }
}

function declaredAnnotations(type: ClassDefinition): Annotation[] {
  return type.read((file) => file.annotations);
}

/** Adds to each annotation, after the elements that are written, the defaults of the others. */
export function withDefaults(classPath: ClassPath, annotations: readonly Annotation[]): Annotations {
  const lookup = new Lookup(classPath);
  return lookup.result(annotations.map((annotation) => lookup.complete(annotation)));
}

/** As `Class.getAnnotations`: the declared ones, then those marked `@Inherited` on superclasses, with defaults. */
export function classAnnotations(classPath: ClassPath, type: ClassDefinition): Annotations {
  const lookup = new Lookup(classPath);
  const present = new Map(declaredAnnotations(type).map((annotation) => [annotation.type, annotation]));
  for (const annotation of lookup.ofSuperclasses(type).flat()) {
    if (!present.has(annotation.type) && lookup.isInherited(annotation.type)) present.set(annotation.type, annotation);
  }
  return lookup.result([...present.values()].map((annotation) => lookup.complete(annotation)));
}

/** Everything in a class that carries an annotation, each with what `getAnnotationsByType` would give for it. */
export function findAnnotated(
  classPath: ClassPath,
  type: ClassDefinition,
  annotationType: string,
): AnnotatedDeclarations {
  const lookup = new Lookup(classPath);
  const found: AnnotatedDeclarations['found'][number][] = [];
  function consider(target: AnnotationTarget, declared: readonly Annotation[]): boolean {
    const annotations = lookup.ofType(declared, annotationType);
    if (annotations.length > 0) found.push({ ...target, annotations });
    return annotations.length > 0;
  }
  type.read((file) => {
    const self = { kind: 'class', declaration: file } as const;
    if (!consider(self, file.annotations) && lookup.isInherited(annotationType)) {
      lookup.ofSuperclasses(type).some((inherited) => consider(self, inherited));
    }
    for (const declaration of file.recordComponents ?? []) {
      consider({ kind: 'component', declaration }, declaration.annotations);
    }
    for (const declaration of file.fields) consider({ kind: 'field', declaration }, declaration.annotations);
    for (const declaration of file.methods) {
      consider({ kind: 'method', declaration }, declaration.annotations);
      for (const [position, { annotations }] of declaration.parameters.entries()) {
        consider({ kind: 'parameter', declaration, position }, annotations);
      }
    }
  });
  return lookup.result(found);
}
