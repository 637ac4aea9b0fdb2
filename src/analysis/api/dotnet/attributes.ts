/** Which attributes stand for a trait, and which a compiler writes by itself. */
import { attributeText, isSyntaxAttribute, KEYWORD_ATTRIBUTES } from '../../../dotnet/types/csharp/attribute-text.ts';
import type { CustomAttribute } from '../../../dotnet/types/custom-attribute.ts';
import type { Attribute, Trait } from '../surface.ts';

const OBSOLETE = 'System.ObsoleteAttribute';
const FEATURE_REQUIRED = 'System.Runtime.CompilerServices.CompilerFeatureRequiredAttribute';

const TRAITS = new Map<string, Trait>([
  [KEYWORD_ATTRIBUTES.refStruct, 'ref struct'],
  [KEYWORD_ATTRIBUTES.required, 'required'],
  [KEYWORD_ATTRIBUTES.this, 'extension'],
  ['System.Diagnostics.CodeAnalysis.ExperimentalAttribute', 'experimental'],
  ['System.Runtime.Versioning.RequiresPreviewFeaturesAttribute', 'experimental'],
]);

const COMPILERS_OWN =
  /^(System\.Runtime\.CompilerServices\.(CompilerGenerated|CompilerFeatureRequired|\w*StateMachine|PreserveBaseOverrides|FixedBuffer|Dynamic|NativeInteger)|System\.Diagnostics\.Debugger\w+|System\.Reflection\.DefaultMember|Microsoft\.FSharp\.Core\.Compilation\w+)Attribute$/;

export function traitsOf(attributes: readonly CustomAttribute[]): Trait[] {
  const traits = attributes.flatMap(({ typeName }) => TRAITS.get(typeName) ?? []);
  const obsolete = attributes.find(({ typeName }) => typeName === OBSOLETE);
  // To keep older compilers away from a feature, C# marks its uses obsolete.
  const isPoison = traits.includes('ref struct') || attributes.some(({ typeName }) => typeName === FEATURE_REQUIRED);
  if (obsolete === undefined) return traits;
  const [message, isError] = obsolete.values;
  if (isPoison && `${message}`.endsWith('not supported in this version of your compiler.')) return traits;
  return isError === true ? [...traits, 'deprecated', 'obsolete as an error'] : [...traits, 'deprecated'];
}

export function writtenAttributes(attributes: readonly CustomAttribute[]): Attribute[] {
  return attributes.flatMap((attribute) => {
    const name = attribute.typeName;
    const isSaid = name === OBSOLETE || TRAITS.has(name) || isSyntaxAttribute(attribute) || COMPILERS_OWN.test(name);
    return isSaid ? [] : { name, text: attributeText(attribute) };
  });
}
