// java-flags: -XX:+ExitOnOutOfMemoryError
// exit-status: 3
import static support.Output.attempt;
import static support.Output.show;

import java.util.ArrayList;
import java.util.List;

/** A full heap ends the VM before any handler or hook runs. An error that the program makes itself does not. */
public class ExitOnOutOfMemory {
  static Object hoard() {
    List<long[]> data = new ArrayList<>();
    while (true) {
      data.add(new long[100_000]);
    }
  }

  public static void main(String[] args) {
    Runtime.getRuntime().addShutdownHook(new Thread(() -> show("hook", "must not run")));
    attempt("made by hand", () -> {
      throw new OutOfMemoryError();
    });
    attempt("must not be caught", ExitOnOutOfMemory::hoard);
  }
}
