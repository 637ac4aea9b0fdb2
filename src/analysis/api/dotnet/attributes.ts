/** What the attributes of a module say about its API. Most were written by a compiler, and are passed over at once. */

import { addTo, cached, oncePer } from '../../../binary/maps.ts';
import { hexBytes } from '../../../binary/text.ts';
import type { Token } from '../../../dotnet/metadata/token.ts';
import { attributeText, isSyntaxAttribute, KEYWORD_ATTRIBUTES } from '../../../dotnet/types/csharp/attribute-text.ts';
import type { CustomAttribute } from '../../../dotnet/types/custom-attribute.ts';
import type { ModuleDefinition } from '../../../dotnet/types/module-definition.ts';
import type { Attribute, Trait } from '../surface.ts';

const NONE: readonly never[] = [];
const OBSOLETE = 'System.ObsoleteAttribute';
const FEATURE_REQUIRED = 'System.Runtime.CompilerServices.CompilerFeatureRequiredAttribute';

const TRAITS = new Map<string, Trait>([
  [KEYWORD_ATTRIBUTES.refStruct, 'ref struct'],
  [KEYWORD_ATTRIBUTES.required, 'required'],
  [KEYWORD_ATTRIBUTES.this, 'extension'],
  [KEYWORD_ATTRIBUTES.params, 'varargs'],
  [KEYWORD_ATTRIBUTES.paramsCollection, 'varargs'],
  [KEYWORD_ATTRIBUTES.readonly, 'readonly this'],
  ['System.Diagnostics.CodeAnalysis.ExperimentalAttribute', 'experimental'],
  ['System.Runtime.Versioning.RequiresPreviewFeaturesAttribute', 'experimental'],
]);

const COMPILERS_OWN =
  /^(System\.Runtime\.CompilerServices\.(CompilerGenerated|Nullable|NullableContext|\w*StateMachine|PreserveBaseOverrides|FixedBuffer|Dynamic|NativeInteger)|System\.Diagnostics\.Debugger\w+|System\.Reflection\.DefaultMember|Microsoft\.FSharp\.Core\.Compilation\w+)Attribute$/;

function indexAttributes(module: ModuleDefinition): Map<Token, CustomAttribute[]> {
  const { CustomAttribute: table, Property, Event } = module.tables;
  const byOwner = new Map<Token, CustomAttribute[]>();
  const matters = new Map<number, boolean>();
  for (let row = 1; row <= table.count; row++) {
    const token = table.token(row);
    const type = table.columns.Type.raw(token);
    if (!matters.has(type)) matters.set(type, !COMPILERS_OWN.test(module.entity('CustomAttribute', token).typeName));
    if (!matters.get(type)) continue;
    let owner = table.Parent(token);
    if (Property.has(owner)) {
      const { getter, setter } = module.entity('Property', owner);
      owner = (getter ?? setter)?.token ?? owner;
    } else if (Event.has(owner)) owner = module.entity('Event', owner).adder?.token ?? owner;
    addTo(byOwner, owner, module.entity('CustomAttribute', token));
  }
  return byOwner;
}

const indexOf = oncePer((module: ModuleDefinition) => module.read(() => indexAttributes(module)));

/** Those of a property or an event count as its first accessor's. */
export function attributesOf(module: ModuleDefinition, owner: Token): readonly CustomAttribute[] {
  return indexOf(module).get(owner) ?? NONE;
}

export function traitsOf(attributes: readonly CustomAttribute[]): readonly Trait[] {
  if (attributes.length === 0) return NONE;
  const traits = attributes.flatMap(({ typeName }) => TRAITS.get(typeName) ?? []);
  const obsolete = attributes.find(({ typeName }) => typeName === OBSOLETE);
  // To keep older compilers away from a feature, C# marks its uses obsolete.
  const isPoison = traits.includes('ref struct') || attributes.some(({ typeName }) => typeName === FEATURE_REQUIRED);
  if (obsolete === undefined) return traits;
  const [message, isError] = obsolete.values;
  if (isPoison && `${message}`.endsWith('not supported in this version of your compiler.')) return traits;
  return isError === true ? [...traits, 'deprecated', 'obsolete as an error'] : [...traits, 'deprecated'];
}

const DESCRIBED = new WeakMap<ModuleDefinition, Map<string, Attribute | null>>();

/** Null for one that a trait or a declaration already shows. */
function describe(attribute: CustomAttribute, place: string): Attribute | null {
  const { typeName, module, token, type } = attribute;
  if (typeName === OBSOLETE || typeName === FEATURE_REQUIRED || TRAITS.has(typeName) || isSyntaxAttribute(attribute))
    return null;
  let known: string | undefined;
  function text(): string {
    known ??= attributeText(attribute) + place;
    return known;
  }
  const bytes = (): string => hexBytes(module.metadata.blobs.bytes(module.tables.CustomAttribute.Value(token)));
  // The name of a generic attribute leaves its type arguments out.
  const value = type.kind === 'typeSpecification' ? text() : module.read(bytes);
  return { name: typeName + place, key: `${typeName + place} ${value}`, text };
}

/** `place` says where, for those of a parameter. Uses with the same constructor and arguments are described once. */
export function writtenAttributes(attributes: readonly CustomAttribute[], place = ''): readonly Attribute[] {
  if (attributes.length === 0) return NONE;
  const { module } = attributes[0];
  const { Type, Value } = module.tables.CustomAttribute.columns;
  const described = cached(DESCRIBED, module, () => new Map<string, Attribute | null>());
  return attributes
    .map((each) =>
      cached(described, `${Type.raw(each.token)} ${Value.raw(each.token)}${place}`, () => describe(each, place)),
    )
    .filter((each) => each !== null);
}
