/** Every kind of change, with what it does to clients. */
import type { Trait } from './surface.ts';

/**
 * From the worst:
 * - `binary`: a compiled client fails to load, link or run.
 * - `unknown`: it may, and the answer is in a file that was not found.
 * - `source`: compiled clients run, but some no longer compile.
 * - `behaviour`: they run and compile, and may do something else.
 * - `addition` and `none`: nobody is harmed.
 */
export const IMPACTS = ['binary', 'unknown', 'source', 'behaviour', 'addition', 'none'] as const;
export type Impact = (typeof IMPACTS)[number];

interface ChangeRule {
  /** For SARIF. Numbers are never reused. */
  readonly id: string;
  readonly impact: Impact;
  /** Sections of the Java Language Specification, ApiCompat's ids and japicmp's change types. */
  readonly covers: string;
  readonly reason: string;
}

function rule(number: number, impact: Impact, covers: string, reason: string): ChangeRule {
  return { id: `BL${number}`, impact, covers, reason };
}

// biome-ignore format: a table
export const RULES = {
  'framework-removed': rule(2001, 'binary', 'PKV001 PKV002 PKV003 PKV006 PKV007', 'Clients on this framework get no assembly.'),
  'framework-added': rule(2002, 'addition', '', 'The package has assemblies for another framework.'),
  'implementation-missing': rule(2003, 'source', 'PKV004 PKV005', 'The reference assembly promises what the one that runs does not have.'),
  'library-removed': rule(2004, 'binary', '13.3 CP0004', 'Clients that ask for this assembly or module do not find it.'),
  'library-added': rule(2005, 'addition', '', 'There is a new assembly or module.'),
  'identity-changed': rule(2006, 'binary', '13.3 CP0003', 'The loader does not take it for the library that clients ask for.'),
  'strong-name-changed': rule(2007, 'behaviour', 'CP0003', '.NET ignores this, but tools and hosts that check it do not.'),
  'runtime-raised': rule(2008, 'behaviour', '', 'It needs a newer or another runtime than before.'),
  'friend-removed': rule(2009, 'binary', 'CP0014', 'That assembly or module can no longer use the internals.'),
  'requires-transitive-removed': rule(2010, 'binary', '13.3', 'Client modules no longer read that module through this one.'),
  'service-removed': rule(2011, 'behaviour', '13.3', 'A ServiceLoader or reflection no longer gets it from this module.'),

  'type-removed': rule(2101, 'binary', '13.3 CP0001 CLASS_REMOVED', 'Clients that use the type do not find it.'),
  'type-added': rule(2102, 'addition', '13.3', 'There is a new type.'),
  'type-forwarded': rule(2103, 'none', '', 'The runtime follows the forwarder to the other assembly.'),
  'type-hidden': rule(2104, 'binary', '13.4.3 13.5.1 CP0001 CP0019 CLASS_NO_LONGER_PUBLIC CLASS_LESS_ACCESSIBLE', 'Clients are refused access to the type.'),
  'type-hidden-in-source': rule(2105, 'source', '13.4.3 CLASS_LESS_ACCESSIBLE', 'The class file is still public, but compilers refuse access.'),
  'type-not-exported': rule(2106, 'binary', '13.3', 'Its module no longer exports the package.'),
  'type-kind-changed': rule(2107, 'binary', 'CP0010 CLASS_TYPE_CHANGED', 'Clients were compiled for another kind of type.'),
  'type-sealed': rule(2108, 'binary', '13.4.2 13.5.2 CP0009 CLASS_NOW_NOT_EXTENDABLE', 'Clients can no longer extend or implement it.'),
  'type-unsealed': rule(2109, 'addition', '13.4.2 13.5.2', 'Clients can now extend it.'),
  'type-now-abstract': rule(2110, 'binary', '13.4.1 CLASS_NOW_ABSTRACT', 'Clients can no longer create one.'),
  'supertype-removed': rule(2111, 'binary', '13.4.4 13.5.3 CP0007 CP0008 SUPERCLASS_REMOVED SUPERCLASS_MODIFIED_INCOMPATIBLE INTERFACE_REMOVED CLASS_NOW_CHECKED_EXCEPTION', 'Clients that use it as that type fail.'),
  'supertype-added': rule(2112, 'addition', '13.4.4 13.5.3 SUPERCLASS_ADDED INTERFACE_ADDED METHOD_DEFAULT_ADDED_IN_IMPLEMENTED_INTERFACE', 'It has a new base type or interface.'),
  'permitted-subtype-added': rule(2113, 'source', '13.4.2 13.5.2', 'A switch over all of its subtypes is no longer exhaustive.'),
  'serial-version-changed': rule(2114, 'behaviour', '', 'Objects that were serialised before can no longer be read.'),
  'now-ref-struct': rule(2115, 'binary', '', 'Clients that box it or keep it in a field fail.'),

  'member-removed': rule(2201, 'binary', '13.4.6 13.4.8 13.4.12 13.4.26 13.4.27 13.5.4 CP0002 METHOD_REMOVED METHOD_REMOVED_IN_SUPERCLASS FIELD_REMOVED FIELD_REMOVED_IN_SUPERCLASS CONSTRUCTOR_REMOVED', 'Clients that use the member do not find it.'),
  'member-added': rule(2202, 'addition', '13.4.6 13.4.23 13.4.26 13.5.7 METHOD_ADDED_TO_PUBLIC_CLASS METHOD_NEW_DEFAULT METHOD_NEW_STATIC_ADDED_TO_INTERFACE', 'There is a new member.'),
  'member-moved': rule(2203, 'none', '13.4.6 13.4.24 METHOD_MOVED_TO_SUPERCLASS', 'The runtime finds it in the supertype.'),
  'member-hidden': rule(2204, 'binary', '13.4.7 CP0002 CP0019 METHOD_LESS_ACCESSIBLE METHOD_LESS_ACCESSIBLE_THAN_IN_SUPERCLASS FIELD_LESS_ACCESSIBLE FIELD_LESS_ACCESSIBLE_THAN_IN_SUPERCLASS CONSTRUCTOR_LESS_ACCESSIBLE', 'Clients are refused access to the member.'),
  'member-now-synthetic': rule(2205, 'source', '', 'It is still there for compiled clients, but compilers no longer see it.'),
  'member-type-changed': rule(2206, 'binary', '13.4.8 13.4.15 13.5.6 CP0002 METHOD_RETURN_TYPE_CHANGED FIELD_TYPE_CHANGED', 'A reference includes the type and its modifiers, so clients do not find the member.'),
  'parameters-changed': rule(2207, 'binary', '13.4.14 13.4.27 CP0002', 'A reference includes the parameter types, so clients do not find the member.'),
  'static-changed': rule(2208, 'binary', '13.4.10 13.4.19 CP0002 METHOD_NOW_STATIC METHOD_NO_LONGER_STATIC METHOD_IS_STATIC_AND_OVERRIDES_NOT_STATIC METHOD_NON_STATIC_IN_INTERFACE_NOW_STATIC METHOD_STATIC_IN_INTERFACE_NO_LONGER_STATIC FIELD_NOW_STATIC FIELD_NO_LONGER_STATIC FIELD_STATIC_AND_OVERRIDES_STATIC', 'Static and instance members are used by different instructions.'),
  'access-widened': rule(2209, 'addition', '13.4.7 CP0020', 'More clients can use it.'),
  'override-access-widened': rule(2210, 'binary', 'CP0020', 'An override in a client is now less accessible, and its class does not load.'),
  'override-access-widened-in-source': rule(2211, 'source', '13.4.7', 'An override in a client must become public too.'),
  'now-final': rule(2212, 'binary', '13.4.17 CP0012 CP0018 METHOD_NOW_FINAL', 'A client class that overrides it does not load.'),
  'no-longer-virtual': rule(2213, 'binary', 'CP0012 CP0018', 'An override in a client is no longer linked: its class does not load, or it is never called.'),
  'now-overridable': rule(2214, 'addition', '13.4.17 CP0013', 'Clients can now override it.'),
  'now-abstract': rule(2215, 'binary', '13.4.16 METHOD_NOW_ABSTRACT', 'Client classes that relied on its body have none.'),
  'no-longer-abstract': rule(2216, 'addition', '13.4.16 13.5.7 METHOD_ABSTRACT_NOW_DEFAULT', 'It now has a body.'),
  'abstract-member-added': rule(2217, 'binary', '13.4.16 13.5.4 CP0005 CP0006', 'Client classes do not implement it, and the runtime or the library needs it.'),
  'uncalled-abstract-member-added': rule(2218, 'source', '13.5.4 13.5.8 METHOD_ADDED_TO_INTERFACE METHOD_ABSTRACT_ADDED_TO_CLASS METHOD_ABSTRACT_ADDED_IN_SUPERCLASS METHOD_ABSTRACT_ADDED_IN_IMPLEMENTED_INTERFACE', 'Client classes must implement it. The library never calls it, so compiled ones still run.'),
  'field-now-final': rule(2219, 'binary', '13.4.9 FIELD_NOW_FINAL', 'Clients that assign it fail.'),
  'now-readonly': rule(2220, 'source', '', 'Compilers refuse to assign it, though the runtime does not.'),
  'field-now-constant': rule(2221, 'binary', '', 'A constant has no storage for clients to read.'),
  'constant-removed': rule(2222, 'source', '13.4.9 CP0002', 'Compiled clients have their own copy of the value, but source can no longer use it as before.'),
  'constant-changed': rule(2223, 'behaviour', '13.4.9 CP0011', 'Compiled clients keep the old value.'),
  'static-now-final': rule(2224, 'source', '13.4.17', 'A client class can no longer declare a static method that hides it.'),
  'field-now-shared': rule(2225, 'source', '', 'The runtime lets compiled clients use it through an instance, but all instances now share one value.'),
  'no-longer-functional': rule(2226, 'source', '13.5.7 METHOD_ABSTRACT_NOW_DEFAULT', 'With no abstract method, it can no longer be the type of a lambda.'),

  'signature-type-moved': rule(2227, 'binary', '', 'Clients look for a type of its signature in an assembly that does not forward it.'),
  'constraint-added': rule(2301, 'binary', 'CP0021', 'The runtime refuses type arguments that it took before.'),
  'constraint-removed': rule(2302, 'addition', 'CP0021', 'More type arguments are allowed.'),
  'override-constraint-removed': rule(2303, 'binary', 'CP0021', 'An override in a client is now stricter, and its class does not load.'),
  'variance-removed': rule(2304, 'binary', '', 'Conversions that relied on the variance fail.'),
  'generics-changed': rule(2305, 'source', '13.4.5 13.4.13 13.5.5 CP0021 CLASS_GENERIC_TEMPLATE_CHANGED CLASS_GENERIC_TEMPLATE_GENERICS_CHANGED METHOD_RETURN_TYPE_GENERICS_CHANGED METHOD_PARAMETER_GENERICS_CHANGED FIELD_GENERICS_CHANGED', 'The runtime does not check this, but compilers do.'),
  'generics-added': rule(2306, 'addition', '13.4.5 13.4.13', 'What was raw or invariant is now generic or variant.'),
  'checked-exception-added': rule(2307, 'source', '13.4.21 METHOD_NOW_THROWS_CHECKED_EXCEPTION', 'Callers must now catch or declare it.'),
  'checked-exception-removed': rule(2308, 'source', '13.4.21 METHOD_NO_LONGER_THROWS_CHECKED_EXCEPTION', 'A catch or an override that names it no longer compiles.'),
  'parameter-renamed': rule(2309, 'source', 'CP0017', 'Calls that name the argument no longer compile.'),
  'parameter-passing-changed': rule(2310, 'source', 'CP0002', 'Callers must pass it with another keyword.'),
  'default-changed': rule(2311, 'behaviour', '13.5.8', 'Clients that leave it out get one value or the other, by when they were compiled or run.'),
  'default-removed': rule(2312, 'source', '13.5.8', 'Clients that leave it out no longer compile.'),
  'call-form-removed': rule(2313, 'source', 'METHOD_NO_LONGER_VARARGS', 'Calls that were written in the short form no longer compile.'),
  'call-form-added': rule(2314, 'addition', 'METHOD_NOW_VARARGS', 'It can be used in a shorter form.'),
  'now-required': rule(2315, 'source', '', 'Clients must set it when they create the object.'),
  'may-now-mutate': rule(2316, 'behaviour', '', 'Compiled clients make no copy before they call it on a readonly value.'),
  'modifier-changed': rule(2317, 'none', '13.4.11 13.4.18 13.4.20 FIELD_NOW_TRANSIENT FIELD_NO_LONGER_TRANSIENT FIELD_NOW_VOLATILE FIELD_NO_LONGER_VOLATILE', 'Clients do not depend on it.'),
  deprecated: rule(2318, 'addition', 'CP0016 ANNOTATION_DEPRECATED_ADDED', 'Clients get a warning.'),
  'use-forbidden': rule(2319, 'source', 'CP0016 CP0023', 'Compilers refuse to use it, or want clients to opt in.'),
  'use-allowed': rule(2320, 'addition', 'CP0014 CP0022', 'Compilers no longer object to its use.'),
  'attribute-added': rule(2321, 'none', 'CP0016 ANNOTATION_ADDED', 'Only reflection and tools see it.'),
  'attribute-removed': rule(2322, 'none', 'CP0014 ANNOTATION_REMOVED', 'Only reflection and tools saw it.'),
  'attribute-changed': rule(2323, 'none', 'CP0015 ANNOTATION_MODIFIED', 'Only reflection and tools see it.'),
  'constraint-restated': rule(2324, 'none', 'CP0021', 'The other constraints imply it.'),

  unresolved: rule(2401, 'unknown', 'CP0001 CP1002', 'The answer is in a file that was not found or could not be read. Name it with --ref.'),
  'forwarder-unseen': rule(2402, 'unknown', '', 'A type has moved, which is safe if an assembly that was not found has it or forwards it. Name it with --ref.'),
} as const satisfies Record<string, ChangeRule>;

export type ChangeKind = keyof typeof RULES;

/** What it is to gain a trait, and to lose it. */
export const TRAIT_RULES: Readonly<Record<Trait, readonly [gained: ChangeKind, lost: ChangeKind]>> = {
  final: ['field-now-final', 'modifier-changed'],
  readonly: ['now-readonly', 'modifier-changed'],
  varargs: ['call-form-added', 'call-form-removed'],
  extension: ['call-form-added', 'call-form-removed'],
  required: ['now-required', 'modifier-changed'],
  volatile: ['modifier-changed', 'modifier-changed'],
  transient: ['modifier-changed', 'modifier-changed'],
  synchronized: ['modifier-changed', 'modifier-changed'],
  native: ['modifier-changed', 'modifier-changed'],
  'ref struct': ['now-ref-struct', 'modifier-changed'],
  'readonly this': ['modifier-changed', 'may-now-mutate'],
  deprecated: ['deprecated', 'use-allowed'],
  'obsolete as an error': ['use-forbidden', 'use-allowed'],
  experimental: ['use-forbidden', 'use-allowed'],
};
