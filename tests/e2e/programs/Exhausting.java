import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.channels.FileChannel;
import java.nio.channels.Selector;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;

/** Uses up something other than the Java heap. Its first argument says what, and a second makes it wait afterwards. */
public class Exhausting {
  interface Step {
    void run() throws Throwable;
  }

  static final List<Object> kept = new ArrayList<>();
  static final AtomicReference<Throwable> failure = new AtomicReference<>();

  public static void main(String[] args) throws Exception {
    // With nothing left, no class could be read.
    Class.forName("Subject");
    switch (args[0]) {
      case "stack" -> {
        Thread deep = new Thread(null, () -> untilRefused(Exhausting::recurse), "deep", 1 << 30);
        deep.start();
        deep.join();
      }
      case "threads" -> untilRefused(() -> startDaemon(() -> Thread.sleep(Long.MAX_VALUE)));
      case "waits" -> waitInNativeCode();
      case "descriptors" -> untilRefused(() -> kept.add(new FileInputStream("/dev/null")));
      case "mappings" -> mapUntilRefused();
      case "classes" -> untilRefused(() -> kept.add(new Loader().define()));
      case "stacks" -> branch(24);
      case "output" -> print();
      case "garbage" -> litter();
      case "little" -> doALittle();
      default -> throw new IllegalArgumentException(args[0]);
    }
    if (args.length > 1) {
      Subject.sleepUntilReleased();
    }
  }

  static void untilRefused(Step step) {
    try {
      while (true) {
        step.run();
      }
    } catch (Throwable refusal) {
      System.out.println("caught " + refusal);
    }
  }

  static int recurse() {
    return recurse() + 1;
  }

  static void startDaemon(Step step) {
    Thread thread = new Thread(() -> {
      try {
        step.run();
      } catch (Throwable thrown) {
        failure.compareAndSet(null, thrown);
      }
    });
    thread.setDaemon(true);
    thread.start();
  }

  static void waitInNativeCode() {
    untilRefused(() -> {
      Selector selector = Selector.open();
      startDaemon(selector::select);
      Thread.sleep(1);
      if (failure.get() != null) {
        throw failure.get();
      }
    });
  }

  static void mapUntilRefused() throws IOException {
    try (FileChannel file = FileChannel.open(Files.write(Path.of("page"), new byte[1]))) {
      untilRefused(() -> kept.add(file.map(FileChannel.MapMode.READ_ONLY, 0, 1)));
    }
    untilRefused(() -> {
      Thread deep = new Thread(null, Exhausting::recurse, "deep", 1 << 30);
      deep.setUncaughtExceptionHandler((thread, thrown) -> failure.set(thrown));
      deep.start();
      deep.join();
      throw failure.get();
    });
  }

  static final class Loader extends ClassLoader {
    static byte[] bytes;

    Class<?> define() throws IOException {
      if (bytes == null) {
        bytes = Exhausting.class.getResourceAsStream("Exhausting.class").readAllBytes();
      }
      return defineClass(null, bytes, 0, bytes.length);
    }
  }

  static void branch(int depth) {
    if (depth == 0) {
      new Object().hashCode();
    } else {
      left(depth - 1);
      right(depth - 1);
    }
  }

  static void left(int depth) {
    branch(depth);
  }

  static void right(int depth) {
    branch(depth);
  }

  static void leaveMarkOnShutdown() {
    Runtime.getRuntime().addShutdownHook(new Thread(() -> new File("hook").mkdir()));
    new File("started").mkdir();
  }

  static void print() {
    leaveMarkOnShutdown();
    while (true) {
      System.out.println("a line that nobody reads");
    }
  }

  static void litter() {
    leaveMarkOnShutdown();
    while (true) {
      kept.clear();
      kept.add(new Object());
    }
  }

  /** A little of everything that takes memory outside the heap. */
  static void doALittle() throws Exception {
    try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      startDaemon(server::accept);
      LockSupport.parkNanos(1_000_000);
      synchronized (kept) {
        kept.wait(1);
      }
      branch(3);
      System.gc();
    }
    System.out.println("done");
  }
}
