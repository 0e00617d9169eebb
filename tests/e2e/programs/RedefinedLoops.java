import java.io.InputStream;
import java.lang.instrument.ClassDefinition;
import java.lang.instrument.Instrumentation;
import java.nio.charset.StandardCharsets;

/**
 * Redefines a method while threads are switched out at the starts of blocks that begin with a call of it. Inlined, the call
 * needs no instruction of its own. Each thread's sum says when it first saw the new code.
 */
public final class RedefinedLoops {
  static final RuntimeException THROWN = new RuntimeException();
  static Instrumentation instrumentation;
  static volatile boolean isOver;

  static final class Leaf {
    static int small = 1;
    static int large = 1_000_000;

    static int step() {
      return small;
    }
  }

  public static void premain(String arguments, Instrumentation given) {
    instrumentation = given;
  }

  static void atLoopHeader() {
    long sum = 0;
    do {
      sum += Leaf.step();
    } while (!isOver);
    System.out.println("loop " + sum);
  }

  static void fail() {
    throw THROWN;
  }

  static void atHandler() {
    long sum = 0;
    while (!isOver) {
      try {
        fail();
      } catch (RuntimeException e) {
        sum += Leaf.step();
      }
    }
    System.out.println("handler " + sum);
  }

  /** Gives the one getstatic the operand of the last putstatic. */
  static byte[] readingLarge() throws Exception {
    try (InputStream in = ClassLoader.getSystemResourceAsStream("RedefinedLoops$Leaf.class")) {
      byte[] file = in.readAllBytes();
      String text = new String(file, StandardCharsets.ISO_8859_1);
      int load = text.indexOf('\u00b2');
      int lastStore = text.lastIndexOf('\u00b3');
      System.arraycopy(file, lastStore + 1, file, load + 1, 2);
      return file;
    }
  }

  public static void main(String[] args) throws Exception {
    byte[] file = readingLarge();
    Thread[] threads = {new Thread(RedefinedLoops::atLoopHeader), new Thread(RedefinedLoops::atHandler)};
    for (Thread thread : threads) {
      thread.start();
    }
    for (int i = 0; i < 3; i++) {
      Thread.yield();
    }
    instrumentation.redefineClasses(new ClassDefinition(Leaf.class, file));
    isOver = true;
    for (Thread thread : threads) {
      thread.join();
    }
  }
}
