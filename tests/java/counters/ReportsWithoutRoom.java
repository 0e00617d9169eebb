// gc-stress: off
import static support.Checks.expectEqual;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import support.Checks;
import support.ChildVm;

/** A run that fills its heap still leaves a report, whose profile of throws adds up to the counter. */
public class ReportsWithoutRoom {
  static long sumOf(String member, String report) {
    Pattern number = Pattern.compile("\"" + member + "\": ?(\\d+)");
    return number.matcher(report).results().mapToLong(found -> Long.parseLong(found.group(1))).sum();
  }

  static void check(String flag, int status, long throwCount) throws Exception {
    Path path = Path.of("report" + status + ".json");
    List<String> flags = List.of("-Xmx8m", "-Xpeep:profile=throws,alloc", "-Xpeep:report=" + path, flag);
    expectEqual(flag + ", status", ChildVm.start(flags, ThrowWithoutRoom.class).waitFor(), status);
    String report = Files.readString(path);
    expectEqual(flag + ", counter", sumOf("throw_count", report), throwCount);
    expectEqual(flag + ", profile", sumOf("throws", report), throwCount);
  }

  public static void main(String[] args) throws Exception {
    check("-XX:-ExitOnOutOfMemoryError", 0, 6);
    check("-XX:+ExitOnOutOfMemoryError", 3, 0);
    Checks.finish();
  }
}
