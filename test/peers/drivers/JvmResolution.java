import java.lang.invoke.*;
import java.lang.reflect.Method;
import java.nio.file.*;
import java.util.*;

/**
 * For each line "kind owner name descriptor", prints the class in which the JVM's own linker finds that member, or
 * "A|B" where the specification leaves it the choice.
 */
public class JvmResolution {
    public static void main(String[] args) throws Exception {
        // Access is not the question here, so every class is opened through the JDK's trusted lookup.
        var trusted = MethodHandles.Lookup.class.getDeclaredField("IMPL_LOOKUP");
        trusted.setAccessible(true);
        var lookup = (MethodHandles.Lookup) trusted.get(null);
        var output = new StringBuilder();
        for (String line : Files.readAllLines(Path.of(args[0]))) output.append(answer(lookup, line.split(" "))).append('\n');
        System.out.print(output);
    }

    static String answer(MethodHandles.Lookup lookup, String[] words) throws Exception {
        ClassLoader loader = ClassLoader.getSystemClassLoader();
        Class<?> owner = Class.forName(words[1].replace('/', '.'), false, loader);
        if (words[0].equals("interfaces")) {
            var names = new TreeSet<String>();
            for (var open = new ArrayDeque<Class<?>>(List.of(owner)); !open.isEmpty(); ) {
                Class<?> type = open.pop();
                if (type != owner && type.isInterface()) names.add(type.getName());
                if (type.getSuperclass() != null) open.add(type.getSuperclass());
                open.addAll(List.of(type.getInterfaces()));
            }
            return String.join(" ", names);
        }
        String descriptor = words[3].startsWith("(") ? words[3] : "()" + words[3];
        MethodType type = MethodType.fromMethodDescriptorString(descriptor, loader);
        MethodHandle handle = switch (words[0]) {
            case "getfield", "putfield" -> lookup.findGetter(owner, words[2], type.returnType());
            case "getstatic", "putstatic" -> lookup.findStaticGetter(owner, words[2], type.returnType());
            case "invokestatic" -> lookup.findStatic(owner, words[2], type);
            default -> lookup.findVirtual(owner, words[2], type);
        };
        Class<?> holder = lookup.revealDirect(handle).getDeclaringClass();
        if (!words[3].startsWith("(")) return holder.getName();
        // For a method of an interface, a handle tells which table slot it uses. Reflection lists the most specific.
        boolean isFromClass = !owner.isInterface() && !holder.isInterface()
                && !declarers(holder.getDeclaredMethods(), words[2], type).isEmpty();
        String specific = isFromClass ? "" : declarers(owner.getMethods(), words[2], type);
        return specific.isEmpty() ? holder.getName() : specific;
    }

    static String declarers(Method[] methods, String name, MethodType type) {
        var names = new StringJoiner("|");
        for (Method method : methods) {
            var found = MethodType.methodType(method.getReturnType(), method.getParameterTypes());
            if (method.getName().equals(name) && found.equals(type)) names.add(method.getDeclaringClass().getName());
        }
        return names.toString();
    }
}
