import java.io.InputStream;
import java.io.UnsupportedEncodingException;
import java.lang.ref.SoftReference;
import java.lang.ref.WeakReference;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** Does the one kind of work that its argument names, again and again, until a file named "release" appears. */
public class ViewSubject {
  static Object sink;

  public static void main(String[] args) throws Exception {
    Work work =
        switch (args[0]) {
          case "texts" -> new Texts();
          case "bursts" -> new Bursts();
          case "visits" -> new Visits();
          case "plugins" -> new Plugins();
          default -> throw new IllegalArgumentException(args[0]);
        };
    work.step();
    System.out.println("ready");
    for (int round = 0; round % 50 != 0 || !Files.exists(Path.of("release")); round++) {
      work.step();
      Thread.sleep(5);
    }
    System.out.println("released");
  }

  interface Work {
    void step() throws Exception;
  }

  /** A string takes 24 bytes, and its array 12 and the text, rounded up to 8. */
  static class Texts implements Work {
    static final String LONG = "x".repeat(100);
    static final char[] WIDE = "\u03a9".repeat(10).toCharArray();
    static final UUID ID = new UUID(3, 4);
    int number = 1234;

    @Override
    public void step() {
      number();
      uuid();
      concatenated();
      built();
      wide();
      copied();
      copiedAtOnce();
      encoded();
      refused();
    }

    String number() {
      return Integer.toString(number);
    }

    void uuid() {
      sink = ID.toString();
    }

    void concatenated() {
      sink = LONG + number;
    }

    void built() {
      sink = new StringBuilder(1000).append(LONG).toString();
    }

    void wide() {
      sink = new String(WIDE);
    }

    void copied() {
      sink = new String(LONG);
    }

    void copiedAtOnce() {
      sink = new String(number());
    }

    void encoded() {
      sink = LONG.getBytes(StandardCharsets.UTF_8);
    }

    void refused() {
      try {
        sink = new String(new byte[500], (String) null);
      } catch (NullPointerException | UnsupportedEncodingException e) {
        sink = e;
      }
    }
  }

  /** Works for a few dozen steps between its sleeps. */
  static class Bursts implements Work {
    int sum;

    @Override
    public void step() {
      first();
      second();
    }

    void first() {
      for (int i = 0; i < 10; i++) {
        sum += i;
      }
    }

    void second() {
      for (int i = 0; i < 30; i++) {
        sum += i;
      }
    }
  }

  /** Keeps one visit in a hundred, and with it as many of the JDK's objects. */
  static class Visits implements Work {
    record Visit(byte[] page) {}

    record Soft() {}

    record Weak() {}

    final Map<Integer, Visit> open = new HashMap<>(1 << 16);
    final SoftReference<Soft> soft = new SoftReference<>(new Soft());
    final WeakReference<Weak> weak = new WeakReference<>(new Weak());
    int next = 1000;

    @Override
    public void step() {
      for (int i = 0; i < 100; i++) {
        sink = new Visit(new byte[8]);
      }
      open.put(next++, (Visit) sink);
    }
  }

  /** Has two copies of Plugin, each in a loader of its own. The files "keep-1" and "keep-0" drop them. */
  static class Plugins implements Work {
    final List<Runnable> copies = new ArrayList<>();

    Plugins() throws Exception {
      copies.add(load());
      copies.add(load());
    }

    @Override
    public void step() {
      if (!copies.isEmpty() && Files.exists(Path.of("keep-" + (copies.size() - 1)))) {
        copies.remove(0);
      }
      for (Runnable copy : copies) {
        copy.run();
      }
      sink = new Litter();
    }

    static Runnable load() throws Exception {
      try (InputStream file = ViewSubject.class.getResourceAsStream("ViewSubject$Plugin.class")) {
        byte[] bytes = file.readAllBytes();
        var loader =
            new ClassLoader() {
              Class<?> plugin = defineClass(null, bytes, 0, bytes.length);
            };
        return (Runnable) loader.plugin.getConstructor().newInstance();
      }
    }
  }

  static class Litter {}

  public static class Plugin implements Runnable {
    Object last;

    @Override
    public void run() {
      last = new Plugin();
    }
  }
}
