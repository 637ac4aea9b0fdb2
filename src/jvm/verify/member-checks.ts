/* JVMS 4.5 and 4.6 */
import { FormatError } from '../../binary/errors.ts';
import { Access } from '../classfile/access-flags.ts';
import { ATTRIBUTES } from '../classfile/attribute-layouts.ts';
import type { Attribute } from '../classfile/attributes.ts';
import type { Code } from '../classfile/code.ts';
import { ATTRIBUTE_HEADER_SIZE } from '../classfile/field-layouts.ts';
import type { Field, Member, Method } from '../classfile/members.ts';
import { Tag } from '../classfile/pool-tags.ts';
import { Since } from '../classfile/version.ts';
import { checkFrames } from '../flow/check-frames.ts';
import { CodeMap } from '../flow/code-map.ts';
import { inferFrames } from '../flow/infer-frames.ts';
import { StepLimitError } from '../flow/step-budget.ts';
import { abridged, type VerificationType } from '../flow/verification-type.ts';
import type { MemberDefinition } from '../types/class-definition.ts';
import { checkAttributes } from './attribute-rules.ts';
import { type ClassCheck, fault, faultIn } from './class-check.ts';
import { checkCodeAttributes } from './debug-table-rules.ts';
import { brokenFieldRule, brokenMethodRule, flagText } from './flag-rules.ts';
import { INSTRUCTION_RULES } from './instruction-rules.ts';

const MOST_PARAMETER_SLOTS = 255;
const PARAMETER_ROW_SIZE = 4;

function checkDeclaration(member: Member, brokenRule: string | undefined, first: MemberDefinition | undefined): void {
  if (brokenRule !== undefined) {
    throw faultIn(member, 0, 'access_flags', brokenRule, flagText(member.accessFlags, member.location));
  }
  if (first !== undefined && first.member !== member) {
    throw fault(member, `a ${member.location} with a name and descriptor of its own`, `those of ${first.member.path}`);
  }
}

function checkConstantValue({ context, pool }: ClassCheck, attribute: Attribute, type: VerificationType): void {
  const index = attribute.read(ATTRIBUTES.ConstantValue.layout).constantvalue_index;
  const found = context.constants.constant(index);
  if (found === type) return;
  const text = pool.tag(index) === Tag.String ? 'a string' : `the ${found} ${pool.text(index)}`;
  throw faultIn(attribute, ATTRIBUTE_HEADER_SIZE, 'constantvalue_index', `a constant of type ${type}`, text);
}

export function checkField(check: ClassCheck, field: Field): void {
  const { names, major, classFile, context } = check;
  names.fieldName(field.nameIndex);
  const type = names.fieldDescriptor(field.descriptorIndex);
  const brokenRule = brokenFieldRule(field.accessFlags, major, classFile.isInterface);
  checkDeclaration(field, brokenRule, context.self.declaredField(field.name, field.descriptor));
  checkAttributes(check, field, (name, attribute) => {
    if (name === 'ConstantValue' && field.isStatic) checkConstantValue(check, attribute, type);
  });
}

/** Returns how many slots the parameters take, with `this`. */
function checkDescriptor({ names, major }: ClassCheck, method: Method): number {
  const { name } = method;
  const { slots, result } = names.methodDescriptor(method.descriptorIndex);
  const total = slots + (method.isStatic || name === '<clinit>' ? 0 : 1);
  let expected: string | undefined;
  if (name[0] === '<' && result !== undefined) expected = 'an initialiser that returns void';
  else if (name === '<clinit>' && slots > 0 && major >= Since.java7) expected = 'no parameters';
  else if (total > MOST_PARAMETER_SLOTS) expected = `parameters of at most ${MOST_PARAMETER_SLOTS} slots`;
  if (expected !== undefined) throw faultIn(method, 4, 'descriptor_index', expected, abridged(method.descriptor));
  return total;
}

/** Only reflection looks at the names, so the JVM checks no more than the size. */
function checkParameterTable(attribute: Attribute): void {
  const { bytes } = attribute;
  const size = 1 + PARAMETER_ROW_SIZE * (bytes[0] ?? 0);
  if (bytes.length !== size) throw faultIn(attribute, 2, 'attribute_length', `${size}`, `${bytes.length}`);
}

/** JVMS 4.10: a class of version 50 gets a second chance by inference. */
function checkTypes({ context, major }: ClassCheck, method: Method, map: CodeMap): void {
  // HotSpot gives none to a table that cannot even be read.
  if (major === Since.java6) map.code.attribute('StackMapTable');
  if (major >= Since.java6) {
    try {
      checkFrames(context, method, map);
      return;
    } catch (error) {
      if (major > Since.java6 || !(error instanceof FormatError) || error instanceof StepLimitError) throw error;
    }
  }
  inferFrames(context, method, map);
}

function checkCode(check: ClassCheck, method: Method, code: Code, parameterSlots: number): void {
  const { maxLocals } = code;
  if (maxLocals < parameterSlots) {
    const expected = `at least ${parameterSlots}, for the parameters`;
    throw faultIn({ offset: code.start, path: code.path }, -6, 'max_locals', expected, `${maxLocals}`);
  }
  const map = new CodeMap(code, (cursor) => INSTRUCTION_RULES[cursor.opcode]?.(check, cursor, maxLocals));
  checkCodeAttributes(check, map);
  checkTypes(check, method, map);
}

export function checkMethod(check: ClassCheck, method: Method): void {
  const { names, major, classFile, context } = check;
  const { name, accessFlags } = method;
  names.methodName(method.nameIndex);
  const parameterSlots = checkDescriptor(check, method);
  if (name === '<init>' && classFile.isInterface) throw fault(method, 'a method of an interface', 'a constructor');
  const brokenRule = brokenMethodRule(accessFlags, major, classFile.isInterface, name);
  checkDeclaration(method, brokenRule, context.self.declaredMethod(name, method.descriptor));
  checkAttributes(check, method, (attributeName, attribute) => {
    if (attributeName === 'MethodParameters') checkParameterTable(attribute);
  });
  const { code } = method;
  const needsCode = name === '<clinit>' || (accessFlags & (Access.abstract | Access.native)) === 0;
  if (code === undefined) {
    if (needsCode) throw fault(method, 'a Code attribute, since the method is neither abstract nor native', 'none');
  } else if (needsCode) checkCode(check, method, code, parameterSlots);
  else throw fault(method, 'no Code attribute, since the method is abstract or native', 'one');
}
