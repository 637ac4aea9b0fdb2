/** `.class`, with all that it may hold. ECMA-335 II.10 */
import { hasFlag } from '../../../binary/flags.ts';
import { NO_BASE } from '../../ilasm/absences.ts';
import { typeWords } from '../../ilasm/flag-words.ts';
import { TypeAttributes } from '../../metadata/flags.ts';
import { NIL, type Token } from '../../metadata/token.ts';
import { acceptLineDirective } from '../code/line-directives.ts';
import { type Handle, TypeDeclaration } from '../declarations.ts';
import { setLayout } from '../interop-rows.ts';
import type { Job } from '../job.ts';
import { impliedName } from '../type-table.ts';
import { acceptAttribute, acceptPermission } from './attributes.ts';
import { readData } from './data-syntax.ts';
import { readFlags } from './flags.ts';
import { addGenericParameters, readGenericParameters, readGenericTarget } from './generic-parameters.ts';
import { readExportedType } from './manifest.ts';
import { readEvent, readField, readProperty } from './members.ts';
import { readMethod } from './methods.ts';
import { readClassOverride } from './overrides.ts';
import { readTypeToken } from './type-syntax.ts';

const [VISIBILITY] = TypeAttributes.Public;
const DIRECTIVES =
  '.class .custom .data .event .field .interfaceimpl .method .override .pack .param .permissionset .property .size';

/** The flags, and the base class that `value` or `enum` among them implies. */
function readClassFlags({ tokens }: Job): { flags: number; baseName: string } {
  let flags = 0;
  let baseName = 'System.Object';
  for (;;) {
    flags = readFlags(tokens, typeWords, flags);
    if (tokens.accept('enum')) baseName = 'System.Enum';
    else if (tokens.accept('extended')) flags |= TypeAttributes.ExtendedLayout[1];
    else if (!tokens.accept('value')) return { flags, baseName };
    else if (baseName !== 'System.Enum') baseName = 'System.ValueType';
  }
}

/** The flags with what goes without saying. A visibility that does not fit the class's place becomes the nearest that does. */
function completeFlags(job: Job, type: TypeDeclaration, given: number): number {
  const { Public, NotPublic, NestedPublic, NestedPrivate, Interface, Abstract, Sealed } = TypeAttributes;
  const isPublic = hasFlag(given, Public) || hasFlag(given, NestedPublic);
  const saysNested = (given & VISIBILITY) >= NestedPublic[1];
  const [, visibility] =
    type.enclosing === undefined ? (isPublic ? Public : NotPublic) : isPublic ? NestedPublic : NestedPrivate;
  let flags = saysNested === (type.enclosing !== undefined) ? given : (given & ~VISIBILITY) | visibility;
  if (hasFlag(flags, Interface)) flags |= Abstract;
  const baseName = job.types.nameOf(type.base);
  if (baseName === 'System.Enum' || (baseName === 'System.ValueType' && type.name !== 'System.Enum')) flags |= Sealed;
  return flags;
}

/** A class may be opened again to add members, and its first header then stands. */
function readHeader(job: Job, isNested: boolean): TypeDeclaration {
  const { tokens, types, module, diagnostics, type: outer } = job;
  const { flags, baseName } = readClassFlags(job);
  const { text, dot, span } = tokens.typeName("the class's name");
  const prefix = isNested ? '' : job.namespace;
  const token = types.named(isNested ? outer.token : module.token, {
    text: prefix + text,
    dot: prefix.length + dot,
    span,
  });
  const type = types.declarationOf(token) ?? diagnostics.fail(span, 'This class is inside one that could not be read.');
  const isFirst = !type.isDefined;
  type.isDefined = true;
  job.type = type;
  job.scope++;
  job.earlyParameters = [];
  const generics = readGenericParameters(job, isFirst ? 'typeParameter' : undefined);
  const saysNoBase = tokens.isAfter(NO_BASE);
  const base = tokens.accept('extends') ? readTypeToken(job) : NIL;
  const interfaces: Token[] = [];
  for (let hasMore = tokens.accept('implements'); hasMore; hasMore = tokens.accept(','))
    interfaces.push(readTypeToken(job));
  if (!isFirst) {
    if (base !== NIL && base !== type.base)
      diagnostics.warning(span, 'This class has had a header before, whose base class stands.');
    return type;
  }
  const needsBase = !hasFlag(flags, TypeAttributes.Interface) && type !== types.global && type.name !== 'System.Object';
  type.base = base === NIL && needsBase && !saysNoBase ? types.core(impliedName(baseName, span)) : base;
  type.flags = completeFlags(job, type, flags);
  addGenericParameters(job, type, generics, span);
  for (const Interface of interfaces)
    type.interfaces.set(Interface, module.tables.InterfaceImpl.add({ Class: token, Interface }));
  return type;
}

/** Every attribute that follows is the interface's, as ildasm means it. For ilasm only the first is. */
function readInterfaceTarget(job: Job): Handle {
  const { tokens, diagnostics } = job;
  tokens.next();
  tokens.expect('type');
  const { place } = tokens;
  const row = job.type.interfaces.get(readTypeToken(job));
  const token =
    row ?? diagnostics.fail(tokens.since(place), "This is not among the interfaces after the class's 'implements'.");
  return { token };
}

/** Gives what an attribute that follows would belong to. */
function readStatement(job: Job): Handle {
  const { tokens, type } = job;
  switch (tokens.key) {
    case '.field':
      return readField(job);
    case '.param':
      tokens.next();
      return readGenericTarget(job, 'typeParameter');
    case '.method':
      readMethod(job);
      break;
    case '.class':
      readClass(job, true);
      break;
    case '.property':
      readProperty(job);
      break;
    case '.event':
      readEvent(job);
      break;
    case '.pack':
      tokens.next();
      setLayout(job, type, 'PackingSize', tokens.integer(0, 0xffff));
      break;
    case '.size':
      tokens.next();
      setLayout(job, type, 'ClassSize', tokens.uint32());
      break;
    case '.override':
      readClassOverride(job);
      break;
    case '.interfaceimpl':
      return readInterfaceTarget(job);
    case '.data':
      readData(job);
      break;
    case '.export':
      tokens.next();
      readExportedType(job);
      break;
    default:
      if (tokens.word?.opcode !== undefined)
        job.diagnostics.fail(tokens.span, 'An instruction goes inside a .method. Is there a } too many before it?');
      if (!acceptPermission(job, type) && !acceptLineDirective(job)) tokens.unexpected('in a class', DIRECTIVES);
  }
  return type;
}

export function readClass(job: Job, isNested: boolean): void {
  const { tokens, type: outer } = job;
  tokens.next();
  if (tokens.accept('extern')) {
    readExportedType(job);
    return;
  }
  try {
    const isRead = tokens.header(() => readHeader(job, isNested)) !== undefined;
    job.earlyParameters = undefined;
    // The members of a class with no name are read for their errors, and go nowhere.
    if (!isRead && job.type === outer) job.type = new TypeDeclaration('', outer.token, outer, tokens.span);
    let owner: Handle = job.type;
    tokens.block(() => {
      if (!acceptAttribute(job, owner)) owner = readStatement(job);
    });
  } finally {
    job.type = outer;
    job.scope++;
  }
}
