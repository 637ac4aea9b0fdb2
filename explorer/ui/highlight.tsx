import type { JSX } from 'preact';

const KEYWORDS =
  'public|private|protected|internal|assembly|family|static|abstract|sealed|final|virtual|override|readonly|const|extern|' +
  'native|synchronized|volatile|transient|default|async|unsafe|class|struct|interface|enum|record|delegate|event|extends|' +
  'implements|throws|where|ref|out|in|params|instance|valuetype|hidebysig|newslot|specialname|rtspecialname|cil|managed|' +
  'auto|ansi|sequential|beforefieldinit|nested|init|try|catch|finally|fault|filter|get|set|new|null|true|false';
const TYPES =
  'void|bool|boolean|char|s?byte|u?short|u?int(?:8|16|32|64)?|u?long|nu?int|float(?:32|64)?|double|decimal|string|object';

/** Each group is named for its class. One pattern serves C#, Java, ILAsm and `javap`. */
const TOKEN = new RegExp(
  [
    String.raw`(?<string>"(?:[^"\\]|\\.)*"?)`,
    '(?<comment>//.*)',
    String.raw`(?<=^ *(?:IL_[\da-f]+|\d+): +)(?<opcode>[a-z][\w.]*)`,
    String.raw`(?<label>\bIL_[\da-f]+|#\d+)`,
    String.raw`(?<keyword>(?<=^ *)\.[a-z]+|(?<![\w.$/])(?:${KEYWORDS})(?![\w.$/(]))`,
    String.raw`(?<type>(?<![\w.$/])(?:${TYPES})(?![\w.$/]))`,
    String.raw`(?<number>(?<![\w.$\x60]| [\dA-F]{2} )(?!\d\d [\dA-F]{2}\b)-?(?:0x[\da-fA-F]+|\d[\d.]*)\b)`,
    String.raw`(?<=::)(?<name>[^\s(<]+)`,
  ].join('|'),
  'g',
);

/** Colours one line. It only wraps the text, whatever that holds. */
export function Highlight({ text }: { text: string }): JSX.Element {
  const parts: (string | JSX.Element)[] = [];
  let end = 0;
  for (const { 0: token, index, groups = {} } of text.matchAll(TOKEN)) {
    const kind = Object.keys(groups).find((name) => groups[name] !== undefined);
    parts.push(text.slice(end, index), <span class={`t-${kind}`}>{token}</span>);
    end = index + token.length;
  }
  return (
    <>
      {parts}
      {text.slice(end)}
    </>
  );
}
