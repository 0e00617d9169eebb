package support;

import java.io.IOException;
import java.lang.instrument.ClassDefinition;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.jar.JarOutputStream;

/** The agent of the tests that ask for one. */
public final class Agent {
  public static Instrumentation instrumentation;

  private Agent() {}

  public static void premain(String arguments, Instrumentation given) {
    instrumentation = given;
  }

  public static void redefine(Class<?> type, byte[] bytes) {
    try {
      instrumentation.redefineClasses(new ClassDefinition(type, bytes));
    } catch (ClassNotFoundException | UnmodifiableClassException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Gives the class the code of another, which has the same members. */
  public static void redefine(Class<?> type, Class<?> donor) {
    redefine(type, Rewriting.renamed(Rewriting.fileOf(donor), type.getName()));
  }

  /** Writes a jar of one class to the working folder. The name has slashes. */
  public static JarFile jarOf(String name, byte[] bytes) throws IOException {
    Path path = Files.createTempFile(Path.of("."), "classes", ".jar");
    try (JarOutputStream jar = new JarOutputStream(Files.newOutputStream(path))) {
      jar.putNextEntry(new JarEntry(name + ".class"));
      jar.write(bytes);
    }
    return new JarFile(path.toFile());
  }
}
