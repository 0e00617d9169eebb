// exit-status: 255

import static support.Output.show;

/** Runtime.halt runs neither hooks nor finally blocks, and the status keeps its low byte. */
public class HaltSkipsHooks {
  public static void main(String[] args) {
    Runtime.getRuntime().addShutdownHook(new Thread(() -> show("hook", "must not run")));
    try {
      show("halting with", -1);
      Runtime.getRuntime().halt(-1);
    } finally {
      show("finally", "must not run");
    }
  }
}
