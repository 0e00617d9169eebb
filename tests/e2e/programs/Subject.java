import java.io.File;
import java.util.concurrent.locks.LockSupport;

/** The program that the end-to-end tests run. Its first argument says what to do. */
public class Subject {
  record Token(int id) {}

  static final Token[] tokens = new Token[123];
  static volatile boolean released;

  public static void main(String[] args) throws Exception {
    for (int i = 0; i < tokens.length; i++) {
      tokens[i] = new Token(i);
    }
    switch (args[0]) {
      case "echo" -> System.out.println(String.join("|", args));
      case "exit" -> System.exit(Integer.parseInt(args[1]));
      case "fail" -> throw new IllegalStateException("expected");
      case "collect" -> {
        for (int i = Integer.parseInt(args[1]); i > 0; i--) {
          System.gc();
        }
      }
      case "allocate" -> System.out.println(new byte[Integer.parseInt(args[1]) << 20].length >> 20);
      case "heap" ->
          System.out.println(
              (Runtime.getRuntime().totalMemory() >> 20) + " " + (Runtime.getRuntime().maxMemory() >> 20));
      case "sleep" -> sleepUntilReleased();
      case "parent" -> {
        new File(".").list();
        System.out.println("child " + new ProcessBuilder("sleep", "60").start().pid());
        sleepUntilReleased();
      }
      case "deadlock" -> Deadlocks.form(args[1]);
      case "spin" -> spinUntilReleased();
      default -> throw new IllegalArgumentException(args[0]);
    }
  }

  /** A test releases the program by creating a file. */
  static void sleepUntilReleased() {
    System.out.println("ready");
    while (!new File("release").exists()) {
      LockSupport.parkNanos(10_000_000);
    }
    released = true;
    System.out.println("released");
  }

  static void spinUntilReleased() {
    new Thread(Subject::sleepUntilReleased).start();
    while (!released) {
      Thread.onSpinWait();
    }
  }
}
