import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.security.ProtectionDomain;
import java.util.Arrays;

/**
 * Keeps retransforming classes, to no effect, so that the program's frames must leave their optimised code wherever a time
 * slice has ended. Its argument is a pattern of the classes' names.
 */
public final class ChurningAgent implements ClassFileTransformer {
  static Object garbage;
  static int rounds;

  public static void premain(String pattern, Instrumentation instrumentation) {
    instrumentation.addTransformer(new ChurningAgent(), true);
    if (pattern == null) {
      return;
    }
    Thread churner = new Thread(() -> churn(pattern, instrumentation));
    churner.setDaemon(true);
    churner.start();
    Runtime.getRuntime().addShutdownHook(new Thread(() -> System.err.println("rounds " + rounds)));
  }

  static void churn(String pattern, Instrumentation instrumentation) {
    for (Class<?>[] chosen = {};; rounds++) {
      if (Integer.bitCount(rounds) <= 1) {
        chosen = Arrays.stream(instrumentation.getAllLoadedClasses())
            .filter(type -> instrumentation.isModifiableClass(type) && type.getName().matches(pattern))
            .toArray(size -> new Class<?>[size]);
      }
      try {
        instrumentation.retransformClasses(chosen);
      } catch (UnmodifiableClassException e) {
        throw new IllegalStateException(e);
      }
      Thread.yield();
    }
  }

  @Override
  public byte[] transform(ClassLoader loader, String name, Class<?> redefined, ProtectionDomain domain, byte[] file) {
    garbage = new Waste();
    return file;
  }

  static final class Waste {}
}
