import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;

/** Gives each of the monitor's views one clear leader, until a file named "release" appears. Then it exits with 7. */
public class MonitorSubject {
  record Leaked(Leaked next) {}

  static class Planter {
    static void plant() {
      for (int i = 0; i < 500; i++) {
        leaked = new Leaked(leaked);
      }
    }
  }

  static class Garbage {}

  /** Defined again under a name that would run as a script if the page took it for markup. */
  static class Disguise {
    static final Object INSTANCE = new Disguise();
    final String text = "<script>alert('string')</script>";
  }

  static Leaked leaked;
  static Object sink;
  static long sum;

  public static void main(String[] args) throws Exception {
    defineDisguise();
    Thread named = new Thread(MonitorSubject::rest, "<script>alert('thread')</script>");
    named.setDaemon(true);
    named.start();
    for (int i = 0; i < 200; i++) {
      Planter.plant();
    }
    peep.Statistics.setUserCounter(3, 42);
    System.out.println("ready");
    for (int round = 0; round % 10 != 0 || !Files.exists(Path.of("release")); round++) {
      serve(round);
      if (round % 10 == 0 && Files.exists(Path.of("stall"))) {
        stall();
      }
      Thread.sleep(20);
    }
    System.out.println("released with " + ProcessHandle.current().children().count() + " children");
    System.exit(7);
  }

  static void serve(int round) {
    Planter.plant();
    litter();
    spin();
    label(round);
    if (round % 10 == 0) {
      buffer();
    }
  }

  static void litter() {
    for (int i = 0; i < 100; i++) {
      sink = new Garbage();
    }
  }

  static void spin() {
    for (int i = 0; i < 300_000; i++) {
      sum += i;
    }
  }

  static void label(int round) {
    for (int i = 0; i < 5; i++) {
      sink = Integer.toString(round);
    }
  }

  static void buffer() {
    sink = ByteBuffer.allocateDirect(1000);
  }

  /** Loading a FIFO as a library holds up the whole VM until it has had a writer. */
  static void stall() throws IOException {
    System.out.println("stalling");
    Path fifo = Path.of("stall").toAbsolutePath();
    try {
      System.load(fifo.toString());
    } catch (UnsatisfiedLinkError expected) {
      Files.delete(fifo);
    }
  }

  static void rest() {
    try {
      Thread.sleep(Long.MAX_VALUE);
    } catch (InterruptedException e) {
      throw new AssertionError(e);
    }
  }

  static void defineDisguise() throws IOException, IllegalAccessException {
    try (InputStream file = MonitorSubject.class.getResourceAsStream("MonitorSubject$Disguise.class")) {
      String bytes = new String(file.readAllBytes(), StandardCharsets.ISO_8859_1);
      // Both names have one length, so the class file stays whole.
      bytes = bytes.replace("MonitorSubject$Disguise", "<script>alert('class')x");
      MethodHandles.Lookup lookup = MethodHandles.lookup();
      lookup.ensureInitialized(lookup.defineClass(bytes.getBytes(StandardCharsets.ISO_8859_1)));
    }
  }
}
