import { reading } from '../../../src/binary/errors.ts';
import { hasFlag } from '../../../src/binary/flags.ts';
import { ParamAttributes } from '../../../src/dotnet/metadata/flags.ts';
import { parameterTypeTexts } from '../../../src/dotnet/types/csharp/declaration.ts';
import { MethodDefinition } from '../../../src/dotnet/types/method-definition.ts';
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
    /** It needs type arguments, which the user gives in the selector. */
    readonly isGeneric: boolean;
  };
  readonly takesWords: boolean;
}

/** The method that is selected, or else the entry point if there is one. */
export function start(session: Session, { place }: { place: Place }): Start | undefined {
  const module = session.fileOf(place).module as DotnetModuleView;
  const { member, type } = session.find(place);
  return reading(module.path, () => {
    const { entryPoint } = module.definition;
    const method = member?.definition instanceof MethodDefinition ? member.definition : entryPoint;
    if (method === undefined) return undefined;
    const title = `${method.declaringType.name}::${method.name}`;
    if (method === entryPoint || member === undefined || type === undefined)
      return { title, takesWords: method.parameters.length > 0 };
    const withArguments = (name: string, parameters: readonly string[]): string =>
      parameters.length === 0 ? name : `${name.replace(/`\d+/g, '')}<${parameters.map(() => 'int').join(', ')}>`;
    const types = parameterTypeTexts(method);
    const parameters = method.parameters.flatMap(({ name, flags, constant, type: { kind } }, i) =>
      kind === 'byref' && hasFlag(flags, ParamAttributes.Out)
        ? []
        : { name: name || `A_${i}`, type: types[i], isOptional: constant !== undefined },
    );
    const selector = `${withArguments(type.name, type.typeParameters)}::${withArguments(member.name, member.typeParameters)}(${member.parameterLists[0].join(', ')})`;
    const isGeneric = type.typeParameters.length + member.typeParameters.length > 0;
    return { title, takesWords: false, method: { selector, parameters, isGeneric } };
  });
}
