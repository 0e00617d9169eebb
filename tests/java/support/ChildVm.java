package support;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Runs a test's class again in a subprocess, on the same VM as this one. */
public final class ChildVm {
  private ChildVm() {}

  /** The child's standard error is merged into its output. */
  public static Process start(Class<?> main, String... arguments) throws IOException {
    return start(List.of(), main, arguments);
  }

  public static Process start(List<String> flags, Class<?> main, String... arguments) throws IOException {
    List<String> command = new ArrayList<>();
    // A shell starts background jobs with SIGINT ignored, and a VM respects that.
    command.addAll(List.of("env", "--default-signal"));
    command.add(System.getProperty("java.home") + "/bin/java");
    command.add("-XXaltjvm=" + vmFolder());
    command.add("-Xmx64m");
    command.addAll(flags);
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName()));
    command.addAll(List.of(arguments));
    return new ProcessBuilder(command).redirectErrorStream(true).start();
  }

  private static Path vmFolder() throws IOException {
    try (Stream<String> maps = Files.lines(Path.of("/proc/self/maps"))) {
      String line = maps.filter(map -> map.endsWith("/libjvm.so")).findFirst().orElseThrow();
      return Path.of(line.substring(line.indexOf('/'))).getParent();
    }
  }
}
