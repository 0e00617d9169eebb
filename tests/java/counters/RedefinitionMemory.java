// agent: on
// gc-stress: off
// not-emulated: the resident memory is the emulator's
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import support.Agent;
import support.Checks;
import support.Rewriting;

/** Old versions go, with their code and their constants, although a hot frame has copied each. */
public class RedefinitionMemory {
  static final int REDEFINITIONS = 10_000;
  static final int WARM_UP = 2000;

  static class Subject {
    static String text() {
      return "mark!";
    }

    static String padding() {
      return "padding";
    }
  }

  static Object sink;

  /** A page of the heap becomes resident when it is first used. */
  static void touchHeap() {
    for (int i = 0; i < 200_000; i++) {
      sink = new byte[1000];
    }
  }

  static long residentKib() throws IOException {
    String line = Files.readAllLines(Path.of("/proc/self/status")).stream()
        .filter(each -> each.startsWith("RssAnon:")).findAny().orElseThrow();
    return Long.parseLong(line.replaceAll("\\D", ""));
  }

  public static void main(String[] args) throws IOException {
    byte[] file = Rewriting.withStrings(Rewriting.fileOf(Subject.class), text -> text.equals("padding") ? text.repeat(1000) : text);
    int markAt = new String(file, StandardCharsets.ISO_8859_1).indexOf("mark!");
    long warm = 0;
    int wrong = 0;
    WeakReference<String> constant = null;
    for (int round = 0; round < WARM_UP + REDEFINITIONS; round++) {
      if (round == WARM_UP) {
        touchHeap();
        warm = residentKib();
        constant = new WeakReference<>(Subject.text());
      }
      byte[] mark = Integer.toString(10_000 + round).getBytes(StandardCharsets.ISO_8859_1);
      System.arraycopy(mark, 0, file, markAt, mark.length);
      Agent.redefine(Subject.class, file);
      for (int i = 0; i < 2500; i++) {
        wrong += Subject.text().charAt(4) == mark[4] ? 0 : 1;
      }
    }
    long growth = residentKib() - warm;
    System.gc();
    Checks.expect("every call ran the latest version", wrong == 0);
    Checks.expect("a replaced version's constant is collected", constant.get() == null);
    // Keeping the files alone would take 70 MiB. Both heaps have huge pages, so a byte more in either can show as 2 MiB.
    Checks.expect("resident memory grew by " + growth + " KiB", growth < 3 * 2048);
    Checks.finish();
  }
}
