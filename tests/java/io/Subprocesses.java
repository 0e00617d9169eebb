// gc-stress-1: on
import static support.Output.attemptWithMessage;
import static support.Output.show;

import java.io.OutputStream;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;
import support.Blocked;
import support.Threads;

/** Pipes to other processes, and waiting for those to end, hold up only the thread that asked. */
public class Subprocesses {
  static void moreThanPipesHold() throws Exception {
    byte[] sent = new byte[1 << 20];
    new java.util.Random(1).nextBytes(sent);
    Process cat = new ProcessBuilder("cat").start();
    Threads.start(() -> {
      try (OutputStream input = cat.getOutputStream()) {
        input.write(sent);
      }
    });
    show("echoed", Arrays.equals(sent, cat.getInputStream().readAllBytes()), cat.waitFor());
  }

  /** destroy() closes the descriptor that the reader is waiting on, and a new pipe takes its number. */
  static void destroyedUnderReader() throws Exception {
    Process sleeper = new ProcessBuilder("sleep", "100").start();
    Blocked reader = Blocked.in("readBytes", () -> sleeper.getInputStream().read());
    show("still running", !sleeper.waitFor(20, TimeUnit.MILLISECONDS));
    sleeper.destroy();
    Process successor = new ProcessBuilder("cat").start();
    show("destroyed", reader.outcome(), sleeper.waitFor());
    successor.getOutputStream().close();
    show("successor", successor.onExit().get().exitValue());
  }

  static Object brokenPipe() throws Exception {
    Process deaf = new ProcessBuilder("sh", "-c", "exec <&-; echo; exec sleep 100").start();
    try {
      deaf.getInputStream().read();
      deaf.getOutputStream().write(new byte[1 << 16]);
      return "written";
    } finally {
      deaf.destroyForcibly().waitFor();
    }
  }

  public static void main(String[] args) throws Exception {
    moreThanPipesHold();
    destroyedUnderReader();
    attemptWithMessage("broken pipe", Subprocesses::brokenPipe);
    show("status", new ProcessBuilder("sh", "-c", "exit 7").start().waitFor());
    attemptWithMessage("missing", () -> new ProcessBuilder("./missing").start());
  }
}
