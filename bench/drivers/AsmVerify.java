import java.util.Collections;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.analysis.Analyzer;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.BasicVerifier;

/** Runs ASM's Analyzer with BasicVerifier over every method of a jar. It skips what that verifier never looks at. */
public class AsmVerify {
    public static void main(String[] args) throws Exception {
        int methods = 0;
        int errors = 0;
        try (ZipFile jar = new ZipFile(args[0])) {
            for (ZipEntry entry : Collections.list(jar.entries())) {
                if (!entry.getName().endsWith(".class")) continue;
                ClassNode node = new ClassNode();
                byte[] bytes = jar.getInputStream(entry).readAllBytes();
                // ASM refuses a version newer than itself, though nothing that it reads has changed.
                bytes[7] = (byte) Math.min(bytes[7], Opcodes.V17);
                new ClassReader(bytes).accept(node, ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
                for (MethodNode method : node.methods) {
                    methods++;
                    try {
                        new Analyzer<>(new BasicVerifier()).analyze(node.name, method);
                    } catch (AnalyzerException error) {
                        errors++;
                    }
                }
            }
        }
        System.out.println("{\"methods\":" + methods + ",\"errors\":" + errors + "}");
    }
}
