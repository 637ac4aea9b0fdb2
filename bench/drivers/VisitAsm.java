import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** Visits every instruction of a jar with ASM, skipping debug data and frames. */
public final class VisitAsm {
  private static final int MAJOR_VERSION_LOW_BYTE = 7;

  public static void main(String[] args) throws Exception {
    VisitTimer.run(args[0], (bytes, counts) -> {
      // ASM refuses a version newer than itself, though nothing that it reads here has changed since Java 17.
      if (bytes[MAJOR_VERSION_LOW_BYTE] > Opcodes.V17) bytes[MAJOR_VERSION_LOW_BYTE] = Opcodes.V17;
      MethodVisitor counter = new Counter(counts);
      new ClassReader(bytes).accept(new ClassVisitor(Opcodes.ASM9) {
        @Override
        public MethodVisitor visitMethod(int access, String name, String descriptor, String signature, String[] thrown) {
          return counter;
        }
      }, ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
    });
  }

  private static final class Counter extends MethodVisitor {
    private final int[] counts;

    Counter(int[] counts) {
      super(Opcodes.ASM9);
      this.counts = counts;
    }

    @Override
    public void visitInsn(int opcode) {
      counts[opcode]++;
    }

    @Override
    public void visitIntInsn(int opcode, int operand) {
      counts[opcode]++;
    }

    @Override
    public void visitVarInsn(int opcode, int slot) {
      counts[opcode]++;
    }

    @Override
    public void visitTypeInsn(int opcode, String type) {
      counts[opcode]++;
    }

    @Override
    public void visitFieldInsn(int opcode, String owner, String name, String descriptor) {
      counts[opcode]++;
    }

    @Override
    public void visitMethodInsn(int opcode, String owner, String name, String descriptor, boolean isInterface) {
      counts[opcode]++;
    }

    @Override
    public void visitInvokeDynamicInsn(String name, String descriptor, Handle bootstrap, Object... arguments) {
      counts[Opcodes.INVOKEDYNAMIC]++;
    }

    @Override
    public void visitJumpInsn(int opcode, Label target) {
      counts[opcode]++;
    }

    @Override
    public void visitLdcInsn(Object value) {
      counts[Opcodes.LDC]++;
    }

    @Override
    public void visitIincInsn(int slot, int amount) {
      counts[Opcodes.IINC]++;
    }

    @Override
    public void visitTableSwitchInsn(int low, int high, Label otherwise, Label... targets) {
      counts[Opcodes.TABLESWITCH]++;
    }

    @Override
    public void visitLookupSwitchInsn(Label otherwise, int[] keys, Label[] targets) {
      counts[Opcodes.LOOKUPSWITCH]++;
    }

    @Override
    public void visitMultiANewArrayInsn(String descriptor, int dimensions) {
      counts[Opcodes.MULTIANEWARRAY]++;
    }
  }
}
