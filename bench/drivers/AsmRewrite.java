import java.io.*;
import java.util.Collections;
import java.util.zip.*;
import org.objectweb.asm.*;
import org.objectweb.asm.commons.*;

/** Copies a jar through ASM: IN OUT, and to rename a package, OLD/ NEW/. A plain copy takes ASM's shortcut for unchanged methods. */
public class AsmRewrite {
    public static void main(String[] args) throws Exception {
        boolean renames = args.length > 2;
        Remapper remapper = new Remapper() {
            @Override
            public String map(String name) {
                return renames && name.startsWith(args[2]) ? args[3] + name.substring(args[2].length()) : name;
            }
        };
        try (var jar = new ZipFile(args[0]); var out = new ZipOutputStream(new BufferedOutputStream(new FileOutputStream(args[1])))) {
            for (ZipEntry entry : Collections.list(jar.entries())) {
                byte[] bytes = jar.getInputStream(entry).readAllBytes();
                if (entry.getName().endsWith(".class")) {
                    ClassReader reader = new ClassReader(bytes);
                    ClassWriter writer = renames ? new ClassWriter(0) : new ClassWriter(reader, 0);
                    reader.accept(renames ? new ClassRemapper(writer, remapper) : writer, 0);
                    bytes = writer.toByteArray();
                }
                out.putNextEntry(new ZipEntry(remapper.map(entry.getName())));
                out.write(bytes);
            }
        }
    }
}
