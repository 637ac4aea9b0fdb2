/** .NET's custom numeric formats: `#,##0.00;(#,##0.00);zero`. */
import {
  type Digits,
  fractionPart,
  roundDigits,
  type Symbols,
  startsGroup,
  wholePart,
  withoutTrailingZeros,
} from './digits.ts';

/** A quotation, an escape, an exponent, or any one character. */
const TOKEN = /'[^']*'?|"[^"]*"?|\\.?|[eE][+-]?0+|./gs;

/** What a section asks of the number. */
interface Picture {
  readonly tokens: readonly string[];
  /** Placeholders before and after the point, and how many of each show a zero. */
  readonly wholePlaces: number;
  readonly decimalPlaces: number;
  readonly leastWhole: number;
  readonly leastDecimals: number;
  readonly isGrouped: boolean;
  readonly isScientific: boolean;
  /** The power of ten that `%`, `‰` and trailing commas multiply by. */
  readonly scale: number;
}

function isExponent(token: string): boolean {
  return token.length > 1 && (token[0] === 'e' || token[0] === 'E');
}

function readPicture(tokens: readonly string[]): Picture {
  let places = '';
  let point: number | undefined;
  let scale = 0;
  const commas: number[] = [];
  for (const token of tokens) {
    if (token === '0' || token === '#') places += token;
    else if (token === '.') point ??= places.length;
    else if (token === ',' && places !== '' && point === undefined) commas.push(places.length);
    else if (token === '%' || token === '‰') scale += token === '%' ? 2 : 3;
  }
  const wholePlaces = point ?? places.length;
  const trailingCommas = commas.filter((at) => at === wholePlaces).length;
  return {
    tokens,
    wholePlaces,
    decimalPlaces: places.length - wholePlaces,
    leastWhole: places.includes('0') ? Math.max(wholePlaces - places.indexOf('0'), 0) : 0,
    leastDecimals: Math.max(places.lastIndexOf('0') + 1 - wholePlaces, 0),
    isGrouped: commas.length > trailingCommas,
    isScientific: tokens.some(isExponent),
    scale: scale - 3 * trailingCommas,
  };
}

function readSections(format: string): string[][] {
  const sections: string[][] = [[]];
  for (const [token] of format.split('\0', 1)[0].matchAll(TOKEN)) {
    if (token === ';') sections.push([]);
    else sections[sections.length - 1].push(token);
  }
  return sections;
}

function fit(number: Digits, { scale, isScientific, wholePlaces, decimalPlaces }: Picture): Digits {
  if (number.digits === '') return number;
  const point = number.point + scale;
  return roundDigits({ ...number, point }, (isScientific ? wholePlaces : point) + decimalPlaces);
}

function exponentText(token: string, exponent: number, symbols: Symbols): string {
  const sign = exponent < 0 ? symbols.minus : token[1] === '+' ? symbols.plus : '';
  const width = Math.min(token.length - token.indexOf('0'), 10);
  return token[0] + sign + String(Math.abs(exponent)).padStart(width, '0');
}

function literalText(token: string, symbols: Symbols): string {
  if (token[0] === '\\') return token.slice(1);
  if (token[0] === '"' || token[0] === "'") return token.slice(1).replace(token[0], '');
  return token === '%' ? symbols.percent : token === ',' ? '' : token;
}

function draw(number: Digits, picture: Picture, symbols: Symbols): string {
  const shown = picture.isScientific ? { ...number, point: picture.wholePlaces } : number;
  const whole = wholePart(shown).padStart(picture.leastWhole, '0');
  const fraction = withoutTrailingZeros(fractionPart(shown).slice(0, picture.decimalPlaces)).padEnd(
    picture.leastDecimals,
    '0',
  );
  let text = '';
  let written = 0;
  /** Writes whole digits until `left` of them remain. The first placeholder takes all that have no place. */
  const writeWhole = (left: number): void => {
    while (whole.length - written > left) {
      text += whole[written++];
      if (picture.isGrouped && written < whole.length && startsGroup(whole.length - written, symbols.groupSizes))
        text += symbols.group;
    }
  };
  let place = 0;
  let hasPoint = false;
  let awaitsExponent = picture.isScientific;
  for (const token of picture.tokens) {
    if (token === '0' || token === '#') {
      if (place < picture.wholePlaces) writeWhole(picture.wholePlaces - place - 1);
      else text += fraction[place - picture.wholePlaces] ?? '';
      place++;
    } else if (token === '.') {
      writeWhole(0);
      if (!hasPoint && fraction !== '') text += symbols.point;
      hasPoint = true;
    } else if (awaitsExponent && isExponent(token)) {
      text += exponentText(token, number.digits === '' ? 0 : number.point - shown.point, symbols);
      awaitsExponent = false;
    } else {
      text += literalText(token, symbols);
    }
  }
  return text;
}

export function formatCustom(number: Digits, format: string, symbols: Symbols, isFloat: boolean): string {
  const sections = readSections(format);
  const sectionFor = (index: number): string[] => (sections[index]?.length > 0 ? sections[index] : sections[0]);
  let picture = readPicture(sectionFor(number.digits === '' ? 2 : number.isNegative ? 1 : 0));
  const rounded = fit(number, picture);
  if (rounded.digits === '') picture = readPicture(sectionFor(2));
  const text = draw(rounded, picture, symbols);
  const showsSign = number.isNegative && picture.tokens === sections[0] && (isFloat || rounded.digits !== '');
  return showsSign && (text !== '' || rounded.point !== 0) ? symbols.minus + text : text;
}
