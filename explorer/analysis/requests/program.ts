import { reading } from '../../../src/binary/errors.ts';
import { hasFlag } from '../../../src/binary/flags.ts';
import { ParamAttributes } from '../../../src/dotnet/metadata/flags.ts';
import { parameterTypeTexts } from '../../../src/dotnet/types/csharp/declaration.ts';
import type { MethodDefinition } from '../../../src/dotnet/types/method-definition.ts';
import type { DotnetModuleView } from '../../../src/workspace/dotnet-view.ts';
import type { Place } from '../../place.ts';
import type { Session } from '../session.ts';

export interface Parameter {
  readonly name: string;
  readonly type: string;
  readonly isOptional: boolean;
}

/** What the stepper would run. */
export interface Start {
  readonly title: string;
  /** `undefined` for the entry point, which takes any number of words. */
  readonly method?: {
    readonly selector: string;
    readonly parameters: readonly Parameter[];
    /** For an instance method, the ways to make its object, the shortest first. */
    readonly constructors: readonly (readonly Parameter[])[];
    /** It needs type arguments, which the user gives in the selector. */
    readonly isGeneric: boolean;
  };
  readonly takesWords: boolean;
}

function parametersOf(method: MethodDefinition): Parameter[] {
  const types = parameterTypeTexts(method);
  return method.parameters.flatMap(({ name, flags, constant, type: { kind } }, i) =>
    kind === 'byref' && hasFlag(flags, ParamAttributes.Out)
      ? []
      : { name: name || `A_${i}`, type: types[i], isOptional: constant !== undefined },
  );
}

function constructorsFor({ isStatic, name, declaringType: type }: MethodDefinition): Parameter[][] {
  if (isStatic || name === '.ctor' || type.isAbstract) return [];
  // A record has a protected one that copies, which is of no use without a first object.
  const declared = type.methodsNamed('.ctor');
  const open = declared.filter(({ access }) => access === 'public');
  const all = (open.length > 0 ? open : declared).map(parametersOf).sort((a, b) => a.length - b.length);
  return type.typeKind === 'struct' && all[0]?.length !== 0 ? [[], ...all] : all;
}

function withTypeArguments(name: string, parameters: readonly string[]): string {
  return parameters.length === 0 ? name : `${name.replace(/`\d+/g, '')}<${parameters.map(() => 'int').join(', ')}>`;
}

function titleOf(method: MethodDefinition): string {
  return `${method.declaringType.name}::${method.name}`;
}

/** The method that is selected, the first accessor of a property or an event, or else the entry point if there is one. */
export function start(session: Session, { place }: { place: Place }): Start | undefined {
  const module = session.fileOf(place).module as DotnetModuleView;
  const node = session.find(place);
  return reading(module.path, () => {
    const { entryPoint } = module.definition;
    const { type } = node;
    const member = node.member && node.selected?.[0].methods?.[0];
    const method = member?.definition as MethodDefinition;
    if (member === undefined || type === undefined || method === entryPoint)
      return entryPoint && { title: titleOf(entryPoint), takesWords: entryPoint.parameters.length > 0 };
    const name = withTypeArguments(member.name, member.typeParameters);
    return {
      title: titleOf(method),
      takesWords: false,
      method: {
        selector: `${withTypeArguments(type.name, type.typeParameters)}::${name}(${member.parameterLists[0].join(', ')})`,
        parameters: parametersOf(method),
        constructors: constructorsFor(method),
        isGeneric: type.typeParameters.length + member.typeParameters.length > 0,
      },
    };
  });
}
