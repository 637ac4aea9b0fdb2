/** What reaches the host, or the state of the run as a whole. */

import { alignUp } from '../../binary/alignment.ts';
import type { DefinedType } from '../../dotnet/types/system/types.ts';
import type { Kernel, KernelBodies } from '../runtime/kernel.ts';
import { heldAt } from '../runtime/services.ts';
import { BOX_KEY, type GuestDelegate, type GuestObject, type GuestString } from '../runtime/values.ts';

import { arrayOf } from './mirrors.ts';

export function engineBodies(kernel: Kernel): KernelBodies {
  const scratch = kernel.scratchString;
  return {
    Lacks: () => (what: GuestString) => {
      throw kernel.missing(what.text);
    },
    Now: () => () => kernel.host.now(),
    RandomWord: () => (isSecret: number) => kernel.host.randomWord(isSecret !== 0),
    Write: () => (toError: number, value: GuestString) => kernel.host.write(toError ? 'error' : 'out', value.text),
    Read: () => () => {
      const piece = kernel.host.read();
      return piece === undefined ? null : scratch(piece);
    },
    Exit: () => (status: number) => {
      throw kernel.exit(status);
    },
    AtEnd: () => (action: GuestDelegate) => {
      kernel.atEnd = action;
    },
    SwitchThread:
      ({ runtime }) =>
      (from: number, to: number) =>
        runtime.threadStatics.switch(from, to),
    Count:
      ({ typeArguments: [type] }) =>
      (bytes: number) =>
        kernel.count(type, alignUp(bytes, 8)),
    Instantiate: () => (generic: GuestObject, argument: GuestObject) => {
      const { definition } = kernel.represented(generic).closed as DefinedType;
      return kernel.typeOf(kernel.types.defined(definition, [kernel.represented(argument).closed])).typeObject;
    },
    Uncounted: () => (typeObject: GuestObject) => {
      const type = kernel.represented(typeObject);
      const object = new type.Instance();
      type.method('.ctor', 0).code(object);
      return object;
    },
  };
}

export function environmentBodies(kernel: Kernel): KernelBodies {
  return {
    GetCommandLineArgs: () => () =>
      arrayOf(kernel, kernel.coreType('System.String'), [kernel.program.name, ...kernel.args].map(kernel.newString)),
    get_ExitCode: () => () => kernel.exitCode,
    set_ExitCode: () => (status: number) => {
      kernel.exitCode = status;
    },
  };
}

export function nativeMemoryBodies(kernel: Kernel): KernelBodies {
  return {
    Allocate: () => (bytes: number) => kernel.allocate(bytes),
    Free: () => (low: number, high: number) => {
      if (low !== 0 || high !== 0) kernel.free(low, high);
    },
  };
}

export function gcHandleBodies(kernel: Kernel): KernelBodies {
  return {
    Pin: () => (object: GuestObject) => {
      const { type } = object;
      if (type.element !== undefined) return kernel.pin(type.element, object.data, 0);
      if (type.primitive === 'string')
        return kernel.pin(kernel.coreType('System.Char'), kernel.charsOf(object as GuestString), 0);
      if (type.isValueType) return kernel.pin(type, ...heldAt(type, object, BOX_KEY));
      throw kernel.missing(`the address of a pinned ${type}`);
    },
  };
}
