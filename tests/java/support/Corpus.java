package support;

import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.TreeMap;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.objectweb.asm.Opcodes;

/** Real class files, by class name. */
public final class Corpus {
  public final TreeMap<String, byte[]> classes = new TreeMap<>();

  /** Reads the jars, or with none, ASM, which is self-contained. */
  public Corpus(List<String> jars) throws IOException {
    for (String jar : jars.isEmpty() ? List.of(asmJar()) : jars) {
      try (ZipFile zip = new ZipFile(jar)) {
        for (ZipEntry entry : Collections.list(zip.entries())) {
          add(entry.getName(), zip.getInputStream(entry).readAllBytes());
        }
      }
    }
  }

  private static String asmJar() {
    return Opcodes.class.getProtectionDomain().getCodeSource().getLocation().getPath();
  }

  private void add(String path, byte[] bytes) {
    if (path.endsWith(".class") && !path.startsWith("META-INF/")) {
      classes.putIfAbsent(path.substring(0, path.length() - ".class".length()).replace('/', '.'), bytes);
    }
  }

  /** Defines the corpus's classes afresh, and counts them. */
  public final class Loader extends ClassLoader {
    private final String replacedName;
    private final byte[] replacement;
    private int defined;

    public Loader(String replacedName, byte[] replacement) {
      super(getPlatformClassLoader());
      this.replacedName = replacedName;
      this.replacement = replacement;
    }

    /** Loads and verifies a class without running any of its code. Says "linked", or names the error. */
    public String link(String name) {
      try {
        loadClass(name).getFields();
        return "linked";
      } catch (LinkageError | ClassNotFoundException | SecurityException e) {
        return Boolean.getBoolean("messages") ? e.toString().replaceAll("\\s+", " ") : e.getClass().getName();
      }
    }

    public int defined() {
      return defined;
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
      byte[] bytes = name.equals(replacedName) ? replacement : classes.get(name);
      if (bytes == null) {
        return super.loadClass(name, resolve);
      }
      Class<?> known = findLoadedClass(name);
      if (known != null) {
        return known;
      }
      defined++;
      return defineClass(name, bytes, 0, bytes.length);
    }
  }
}
