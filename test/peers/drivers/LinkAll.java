import java.nio.file.*;

/** Links each class that a file lists, which makes the JVM verify it. With a second argument it prints what `run` returns. */
public class LinkAll {
    public static void main(String[] args) throws Exception {
        int linked = 0;
        for (String name : Files.readAllLines(Path.of(args[0]))) {
            Class<?> type = Class.forName(name, false, ClassLoader.getSystemClassLoader());
            // Reflection links a class before it lists any member.
            type.getFields();
            linked++;
            if (args.length > 1) System.out.println(name + " " + type.getMethod("run").invoke(null));
        }
        System.out.println(linked + " linked");
    }
}
