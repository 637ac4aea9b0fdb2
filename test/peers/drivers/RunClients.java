import java.lang.reflect.InvocationTargetException;

/** Runs the client in each package that is named, and prints its result or its error. */
public class RunClients {
    public static void main(String[] names) throws ReflectiveOperationException {
        for (String name : names) {
            String result;
            try {
                result = "gives " + Class.forName(name + ".client.Client").getMethod("run").invoke(null);
            } catch (InvocationTargetException | LinkageError error) {
                Throwable cause = error instanceof LinkageError ? error : error.getCause();
                result = "fails " + cause.getClass().getSimpleName();
            }
            System.out.println(name + "\t" + result);
        }
    }
}
