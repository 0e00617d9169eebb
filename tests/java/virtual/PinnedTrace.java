// jdk: 21
// java-flags: -Djdk.tracePinnedThreads=short
import support.Virtual;

/** JDK 21 can say which frames pin a thread, and asks the VM for their monitors. */
public class PinnedTrace {
  static synchronized void outer() throws InterruptedException {
    middle(3);
  }

  static void middle(int depth) throws InterruptedException {
    if (depth > 0) {
      middle(depth - 1);
      return;
    }
    synchronized (new Object()) {
      synchronized (new Object()) {
        Thread.sleep(1);
      }
    }
  }

  public static void main(String[] arguments) throws Exception {
    var out = System.out;
    var bytes = new java.io.ByteArrayOutputStream();
    System.setOut(new java.io.PrintStream(bytes, true));
    Virtual.run(PinnedTrace::outer);
    out.print(bytes.toString().replaceAll("#\\d+", "#"));
  }
}
