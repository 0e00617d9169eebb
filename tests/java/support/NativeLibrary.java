package support;

import java.io.File;

/** The library built from jni/native. */
public final class NativeLibrary {
  private NativeLibrary() {}

  public static String path() {
    File classes = new File(System.getProperty("java.class.path")).getAbsoluteFile();
    return new File(classes.getParentFile(), "libjni_tests.so").getPath();
  }

  public static void load() {
    System.load(path());
  }
}
