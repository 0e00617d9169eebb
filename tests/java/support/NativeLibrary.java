package support;

import java.io.File;

/** The libraries built from jni/native and foreign/. */
@SuppressWarnings("restricted")
public final class NativeLibrary {
  private NativeLibrary() {}

  public static String path() {
    return path("jni_tests");
  }

  public static void load() {
    System.load(path());
  }

  public static void load(String name) {
    System.load(path(name));
  }

  public static String path(String name) {
    File classes = new File(System.getProperty("java.class.path").split(File.pathSeparator)[0]).getAbsoluteFile();
    return new File(classes.getParentFile(), System.mapLibraryName(name)).getPath();
  }
}
