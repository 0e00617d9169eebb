package support;

/** For code that is added to the JDK's classes to call. It must be put on the boot path before it is used. */
public final class Hits {
  public static Thread watched;
  public static int count;

  private Hits() {}

  public static void hit() {
    if (Thread.currentThread() == watched) {
      count++;
    }
  }
}
