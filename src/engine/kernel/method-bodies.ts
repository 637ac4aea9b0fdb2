/** `MethodBase.GetMethodBody`. Each body takes the handle of a method. */
import type { MethodBody } from '../../dotnet/cil/method-body.ts';
import type { Kernel, KernelBodies } from '../runtime/kernel.ts';
import type { RuntimeMethod } from '../runtime/runtime-method.ts';
import { on, typeArrayOf } from './mirrors.ts';

function bodyOf({ definition }: RuntimeMethod): MethodBody {
  return definition?.body as MethodBody;
}

export function methodBodyBodies(kernel: Kernel): KernelBodies {
  return {
    ImplementationFlags: on<RuntimeMethod>(({ definition }) => definition?.implFlags ?? 0),
    Exists: on<RuntimeMethod>((method) => +(bodyOf(method) !== undefined)),
    MaxStack: on<RuntimeMethod>((method) => bodyOf(method).maxStack),
    ZeroesLocals: on<RuntimeMethod>((method) => +bodyOf(method).initLocals),
    Locals: on<RuntimeMethod>((method) =>
      typeArrayOf(kernel, method.closed.scope.locals(bodyOf(method).localSignature)),
    ),
    Code: on<RuntimeMethod>((method) => {
      const { bytes, codeOffset, codeSize } = bodyOf(method);
      const code = kernel.newArray(kernel.coreType('System.Byte'), codeSize);
      (code.data as Uint8Array).set(bytes.subarray(codeOffset, codeOffset + codeSize));
      return code;
    }),
  };
}
