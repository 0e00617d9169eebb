// gc-stress-1: on
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;
import static support.Output.show;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import support.Blocked;
import support.ChildVm;

/** Waiting for a lock that another process holds can be interrupted, and ends when that process lets go. */
public class FileLocks {
  static FileChannel open() throws IOException {
    return FileChannel.open(Path.of("lock"), CREATE, WRITE);
  }

  public static void main(String[] args) throws Exception {
    if (args.length > 0) {
      try (FileChannel file = open()) {
        show("child", file.lock().isValid());
        System.in.read();
      }
      return;
    }
    Process holder = ChildVm.start(FileLocks.class, "hold");
    show("started", holder.inputReader().readLine());

    Blocked impatient = Blocked.in("lock0", () -> open().lock());
    impatient.interrupt();
    show("interrupted", impatient.outcome());

    Blocked patient = Blocked.in("lock0", () -> open().lock().isValid());
    holder.getOutputStream().close();
    show("released", patient.outcome(), holder.waitFor());
  }
}
