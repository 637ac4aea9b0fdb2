import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Parameter, Start } from '../../analysis/requests/program.ts';
import type { Place } from '../../place.ts';
import { usePlace } from '../../ui/context.ts';
import { go } from '../../ui/navigation.tsx';

/** From a JSON array in a link, which may have been edited by hand. */
export function wordsIn(json: string | undefined): string[] | undefined {
  try {
    return Array.from(JSON.parse(json ?? ''), String);
  } catch {
    return undefined;
  }
}

function isWithout(json: string | undefined, parameters: readonly Parameter[] = []): boolean {
  return wordsIn(json) === undefined && parameters.some(({ isOptional }) => !isOptional);
}

export function isWaitingForArguments({ method }: Start, place: Place): boolean {
  return isWithout(place.args, method?.parameters) || isWithout(place.new, method?.constructors[0]);
}

/** What was typed for parameters, less the optional ones at the end that were left empty. */
function typedIn(form: FormData, field: string, parameters: readonly Parameter[]): string[] {
  const given = form.getAll(field) as string[];
  while (given.at(-1) === '' && parameters[given.length - 1].isOptional) given.pop();
  return given;
}

interface FieldsProps {
  readonly field: string;
  readonly parameters: readonly Parameter[];
  readonly given: readonly string[];
}

function ParameterFields({ field, parameters, given }: FieldsProps): JSX.Element[] {
  return parameters.map(({ name, type, isOptional }, i) => (
    <label key={`${i} ${name} ${type}`}>
      {name}{' '}
      <input name={field} placeholder={isOptional ? `${type}, optional` : type} title={type} defaultValue={given[i]} />
    </label>
  ));
}

function Form({ start }: { start: Start }): JSX.Element {
  const { title, method, takesWords } = start;
  const { parameters = [], constructors = [] } = method ?? {};
  const place = usePlace();
  const [args, objectArgs] = [place.args, place.new].map((json) => wordsIn(json) ?? []);
  const [chosen, setChosen] = useState(
    Math.max(
      0,
      constructors.findIndex(({ length }) => length >= objectArgs.length),
    ),
  );
  const objectParameters = constructors[chosen] ?? [];

  function onSubmit(event: SubmitEvent): void {
    event.preventDefault();
    const form = new FormData(event.currentTarget as HTMLFormElement);
    const text = (name: string): string | undefined => (form.get(name) as string | null) || undefined;
    const words = text('words')
      ?.match(/"[^"]*"|\S+/g)
      ?.map((word) => word.replace(/^"(.*)"$/, '$1'));
    go({
      ...place,
      args: JSON.stringify(words ?? typedIn(form, 'argument', parameters)),
      new: objectParameters.length === 0 ? undefined : JSON.stringify(typedIn(form, 'new', objectParameters)),
      method: text('method'),
      input: text('input'),
      step: undefined,
      offset: undefined,
    });
    (document.activeElement as HTMLElement | null)?.blur();
  }

  return (
    <form class="toolbar launch" onSubmit={onSubmit} spellcheck={false}>
      {constructors.some(({ length }) => length > 0) && (
        <div class="launch-object">
          <label>
            On an object from{' '}
            <select value={chosen} onChange={({ currentTarget }) => setChosen(currentTarget.selectedIndex)}>
              {constructors.map((each, i) => (
                <option key={i} value={i}>
                  new({each.map(({ type }) => type).join(', ')})
                </option>
              ))}
            </select>
          </label>
          <ParameterFields field="new" parameters={objectParameters} given={objectArgs} />
        </div>
      )}
      {method?.isGeneric ? (
        <label>
          Method, with its type arguments{' '}
          <input name="method" class="is-wide" defaultValue={place.method ?? method.selector} />
        </label>
      ) : (
        <code>{title}</code>
      )}
      <ParameterFields field="argument" parameters={parameters} given={args} />
      {takesWords && (
        <label>
          Arguments{' '}
          <input name="words" defaultValue={args.map((word) => (/^\S+$/.test(word) ? word : `"${word}"`)).join(' ')} />
        </label>
      )}
      <label class="pushed">
        Input <textarea name="input" rows={1} placeholder="for Console.ReadLine" defaultValue={place.input} />
      </label>
      <button type="submit" class={isWaitingForArguments(start, place) ? 'primary' : ''}>
        Run
      </button>
    </form>
  );
}

/** It starts afresh from each place that history comes to. */
export function LaunchForm({ start }: { start: Start }): JSX.Element {
  const place = usePlace();
  return <Form key={JSON.stringify([place.args, place.new, place.method, place.input])} start={start} />;
}
