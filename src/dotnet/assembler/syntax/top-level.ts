/** What may stand outside any class. ECMA-335 II.5.10 */
import { LIMITS } from '../../../binary/limits.ts';
import { TableNumber } from '../../metadata/table-number.ts';
import { makeToken } from '../../metadata/token.ts';
import { isFileAlignment } from '../../writer/image-settings.ts';
import { encodeType } from '../../writer/signature-writer.ts';
import { BodyReader } from '../code/body.ts';
import { CodeStore } from '../code/code-store.ts';
import { acceptLineDirective } from '../code/line-directives.ts';
import type { Handle } from '../declarations.ts';
import type { Alias, Job } from '../job.ts';
import { END, QUOTED } from '../text/scanner.ts';
import type { Tokens } from '../text/tokens.ts';
import { acceptAttribute, acceptPermission, readAttribute } from './attributes.ts';
import { readClass } from './classes.ts';
import { readData, readFixup } from './data-syntax.ts';
import { readAssembly, readFileDeclaration, readResource } from './manifest.ts';
import { readAnyReference, startsMember } from './member-syntax.ts';
import { readField } from './members.ts';
import { impliedHeader, readMethod } from './methods.ts';
import { readClassName, readNestedNames, readType, startsType } from './type-syntax.ts';

const DIRECTIVES =
  '.assembly .class .method .field .module .namespace .custom .data .mresource .file .typedef .locals .maxstack .try';
const ASSEMBLY_ROW: Handle = { token: makeToken(TableNumber.Assembly, 1) };
const BODY_STARTS = ['.locals', '.maxstack', '.try', '.zeroinit', '.emitbyte', '{'];
/** The global method that instructions outside any method become. */
const BARE_BODY_NAME = 'Snippet';

function readAlias(job: Job): Alias {
  const { key } = job.tokens;
  if (key === '.custom') return { kind: 'attribute', attribute: readAttribute(job) };
  if (startsMember(job)) return { kind: 'member', member: readAnyReference(job) };
  return startsType(job) ? { kind: 'type', type: readType(job) } : { kind: 'class', token: readClassName(job) };
}

function readTypedef(job: Job): void {
  const { tokens } = job;
  const { place } = tokens;
  const alias = readAlias(job);
  // A name for a type that uses others could double in size with each line.
  if (alias.kind === 'type' && encodeType(alias.type).length > LIMITS.typeSpecExpansion.most) {
    job.diagnostics.fail(tokens.since(place), `This goes past the limit of ${LIMITS.typeSpecExpansion.text}.`);
  }
  tokens.expect('as');
  job.aliases.set(tokens.dottedName('a name'), alias);
  tokens.generation++;
}

/** Gives types their rows in the order of the list. A name with no assembly here is always the text's own. */
function readTypeList(job: Job): void {
  const { tokens, types, module } = job;
  tokens.block(() => {
    const { place } = tokens;
    if (tokens.key === '[' || tokens.key === 'mdtoken') readClassName(job);
    else readNestedNames(job, types.named(module.token, tokens.typeName("a type's name")), place);
  });
}

function readModule({ tokens, module, types }: Job): void {
  if (tokens.accept('extern')) types.moduleNamed(tokens.dottedName("a module's name"));
  else if (tokens.isName) module.tables.Module.set(module.token, 'Name', tokens.dottedName("the module's name"));
  tokens.generation++;
}

/** For a 64-bit file, ildasm on Linux prints its own format string in place of the number. */
const UNFORMATTED = '0x%016I64x';

function readAddressSized(tokens: Tokens): bigint | undefined {
  const start = tokens.followingStart();
  const isUnformatted = tokens.text.has(UNFORMATTED, start);
  if (isUnformatted) tokens.end = start + UNFORMATTED.length;
  tokens.next();
  return isUnformatted ? undefined : BigInt.asUintN(64, tokens.int64());
}

/** Reads a directive that sets a field of the image's headers, if one stands next. */
function acceptImageSetting({ tokens, module: { image } }: Job): boolean {
  if (tokens.accept('.subsystem')) image.subsystem = tokens.integer(0, 0xffff);
  else if (tokens.accept('.corflags')) image.runtimeFlags = tokens.uint32();
  else if (tokens.key === '.imagebase') image.imageBase = readAddressSized(tokens);
  else if (tokens.key === '.stackreserve') image.stackReserve = readAddressSized(tokens) ?? image.stackReserve;
  else return false;
  return true;
}

function readFileAlignment({ tokens, module, diagnostics }: Job): void {
  const { span } = tokens;
  const size = tokens.uint32();
  if (isFileAlignment(size)) module.image.fileAlignment = size;
  else diagnostics.warning(span, 'This is ignored: a file alignment is a power of two from 0x200 to 0x10000.');
}

export class TopLevel {
  /** The instructions that stand outside any method, if there are some. */
  bareBody: BodyReader | undefined;
  readonly #job: Job;
  readonly #moduleRow: Handle;
  /** What a `.custom` here would belong to. */
  #attributeOwner: Handle;

  constructor(job: Job) {
    this.#job = job;
    this.#moduleRow = { token: job.module.token };
    this.#attributeOwner = this.#moduleRow;
  }

  read(): void {
    this.#job.tokens.next();
    this.#job.tokens.statements(this.#statement, END);
  }

  readonly #statement = (): void => {
    const job = this.#job;
    const { tokens } = job;
    if (acceptAttribute(job, this.#attributeOwner)) return;
    this.#attributeOwner = this.#moduleRow;
    const { key } = tokens;
    if (key === '.class') readClass(job, false);
    else if (key === '.method') readMethod(job);
    else if (key === '.field') this.#attributeOwner = readField(job);
    else if (key === '.data') readData(job);
    else if (key === '.assembly') readAssembly(job);
    else if (key === '.mresource') readResource(job);
    else if (key === '.vtfixup') readFixup(job);
    else if (tokens.accept('.module')) readModule(job);
    else if (tokens.accept('.namespace')) this.#namespace();
    else if (tokens.accept('.typedef')) readTypedef(job);
    else if (tokens.accept('.typelist')) readTypeList(job);
    else if (tokens.accept('.mscorlib')) job.types.becomeCoreLibrary();
    else if (tokens.accept('.file')) {
      if (tokens.accept('alignment')) readFileAlignment(job);
      else this.#attributeOwner = readFileDeclaration(job);
    } else if (!acceptImageSetting(job) && !acceptLineDirective(job) && !acceptPermission(job, ASSEMBLY_ROW))
      this.#bareStatement();
  };

  #namespace(): void {
    const job = this.#job;
    const outer = job.namespace;
    const name = job.tokens.dottedName("the namespace's name");
    job.namespace = name === '' ? outer : `${outer}${name}.`;
    try {
      job.tokens.block(this.#statement);
    } finally {
      job.namespace = outer;
    }
  }

  #bareStatement(): void {
    const job = this.#job;
    const { tokens, diagnostics } = job;
    const { key, word, span } = tokens;
    if (key === '}') diagnostics.fail(span, "This '}' closes nothing. Remove it, or add the '{' that is missing.");
    // A bare body is where the program starts anyway.
    if (tokens.accept('.entrypoint')) return;
    const isWord = word !== undefined && !word.isControl && !key.startsWith('.');
    if (
      !isWord &&
      key !== QUOTED &&
      !BODY_STARTS.includes(key) &&
      (word !== undefined || this.bareBody === undefined)
    ) {
      tokens.unexpected('outside a class or a method', DIRECTIVES);
    }
    if (DIRECTIVES.split(' ').includes(`.${word?.text}`) && tokens.labelEnd() === 0)
      diagnostics.fail(span, `A directive starts with a dot: .${word?.text}.`);
    this.bareBody ??= new BodyReader(job, impliedHeader(job, BARE_BODY_NAME, span), new CodeStore());
    this.bareBody.statement();
  }
}
