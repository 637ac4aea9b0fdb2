import java.io.*;
import java.nio.file.*;

/**
 * Links each class of a file of length-prefixed classes in a loader of its own, without running any of it, and prints
 * one line each: "ok" or the error. Other classes come from the folder that the second argument names.
 */
public class JvmVerdicts {
    static class Loader extends ClassLoader {
        final Path folder;

        Loader(Path folder) {
            super(getPlatformClassLoader());
            this.folder = folder;
        }

        Class<?> define(String name, byte[] bytes) {
            return defineClass(name, bytes, 0, bytes.length);
        }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            try {
                return define(name, Files.readAllBytes(folder.resolve(name.replace('.', '/') + ".class")));
            } catch (IOException | InvalidPathException absent) {
                throw new ClassNotFoundException(name);
            }
        }
    }

    public static void main(String[] args) throws IOException {
        var input = new DataInputStream(new ByteArrayInputStream(Files.readAllBytes(Path.of(args[0]))));
        var output = new StringBuilder();
        while (input.available() > 0) {
            byte[] bytes = input.readNBytes(input.readInt());
            try {
                // Reflection links a class before it lists any member.
                new Loader(Path.of(args[1])).define(null, bytes).getFields();
                output.append("ok\n");
            } catch (LinkageError | SecurityException error) {
                String reason = String.valueOf(error.getMessage()).lines().findFirst().orElse("").replaceAll("[^ -~]", "?");
                output.append(error.getClass().getSimpleName()).append(": ").append(reason).append('\n');
            }
        }
        System.out.print(output);
    }
}
