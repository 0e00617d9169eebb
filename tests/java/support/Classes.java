package support;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;

/** Reads, defines and calls classes at run time. */
public final class Classes {
  private Classes() {}

  /** A loader for classes that are given as bytes. */
  public static final class Loader extends ClassLoader {
    public Class<?> define(byte[] bytes) {
      return defineClass(null, bytes, 0, bytes.length);
    }
  }

  /** Reads the class file of a test, or of a class nested in one, without loading it. */
  public static byte[] bytesOf(String name) {
    try (InputStream in = ClassLoader.getSystemResourceAsStream(name + ".class")) {
      return in.readAllBytes();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Calls the class's static method {@code run}, and throws what it throws, unwrapped. */
  public static Object run(Class<?> type) throws Throwable {
    try {
      return type.getMethod("run").invoke(null);
    } catch (InvocationTargetException e) {
      throw e.getCause();
    }
  }

  /** Calls a static method of one parameter, and throws what it throws, unwrapped. */
  public static Object call(Method method, Object argument) throws Throwable {
    try {
      return method.invoke(null, argument);
    } catch (InvocationTargetException e) {
      throw e.getCause();
    }
  }
}
