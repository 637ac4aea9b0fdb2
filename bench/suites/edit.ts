import { GUAVA } from '../../test/peers/tools.ts';
import { javaDriver } from '../inputs.ts';
import { bytelens, race } from '../measure.ts';
import { faster, type Result } from '../result.ts';

export default function* edit(): Generator<Result> {
  const copy = bytelens('edit', GUAVA, '-o', 'edited.jar');
  const asmCopy = javaDriver('AsmRewrite', GUAVA, 'edited-by-asm.jar');
  const [copying, asmCopying, renaming, asmRenaming] = race(
    copy,
    asmCopy,
    [...copy, '--rename', 'com.google.common=shop.guava'],
    [...asmCopy, 'com/google/common/', 'shop/guava/'],
  );
  yield faster('`edit` Guava, no change', copying, 'ASM', asmCopying, 1);
  yield faster('`edit --rename` Guava', renaming, "ASM's ClassRemapper", asmRenaming, 1);
}
