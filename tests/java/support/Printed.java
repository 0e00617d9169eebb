package support;

import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Reads back what the VM itself writes to standard output, which the test runner sends to a file. */
public final class Printed {
  public static final String HEAP_HEADING = "Class:\t Count: \t Bytes:";

  private static final Path OUTPUT = Path.of("/proc/self/fd/1");

  private Printed() {}

  public static List<String> linesOf(Threads.Body work) throws Exception {
    if (!Files.isRegularFile(OUTPUT)) {
      throw new IllegalStateException("redirect standard output to a file");
    }
    int start = (int) Files.size(OUTPUT);
    work.run();
    return Files.readString(OUTPUT, StandardCharsets.ISO_8859_1).substring(start).lines().toList();
  }

  public static String heapRow(Class<?> type, long count, long bytes) {
    return type.getName() + ": \t" + count + " \t" + bytes;
  }
}
