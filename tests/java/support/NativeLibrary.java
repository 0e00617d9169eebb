package support;

import java.io.File;

/** The library built from jni/native. */
public final class NativeLibrary {
  private NativeLibrary() {}

  public static void load() {
    File classes = new File(System.getProperty("java.class.path")).getAbsoluteFile();
    System.load(new File(classes.getParentFile(), "libjni_tests.so").getPath());
  }
}
