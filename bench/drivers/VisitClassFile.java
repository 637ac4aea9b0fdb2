import java.lang.classfile.Attributes;
import java.lang.classfile.ClassFile;
import java.lang.classfile.Instruction;
import java.lang.classfile.MethodModel;

/** Visits every instruction of a jar with the JDK's java.lang.classfile, skipping debug data. */
public final class VisitClassFile {
  public static void main(String[] args) throws Exception {
    ClassFile reader = ClassFile.of(ClassFile.DebugElementsOption.DROP_DEBUG, ClassFile.LineNumbersOption.DROP_LINE_NUMBERS);
    VisitTimer.run(args[0], (bytes, counts) -> {
      for (MethodModel method : reader.parse(bytes).methods()) {
        method.findAttribute(Attributes.code()).ifPresent(code -> code.forEach(element -> {
          if (element instanceof Instruction instruction) counts[instruction.opcode().bytecode() & 0xff]++;
        }));
      }
    });
  }
}
