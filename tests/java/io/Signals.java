// gc-stress: off

import static support.Output.show;

import java.io.BufferedReader;
import java.io.IOException;
import support.ChildVm;

/** Signals reach a VM whether it is waiting or computing: three shut it down in order, and SIGQUIT dumps threads. */
public class Signals {
  static volatile long work;

  static void victim(String activity) throws IOException {
    Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("hook ran")));
    System.out.println("ready");
    while (activity.equals("computing")) {
      work++;
    }
    System.in.read();
  }

  static void send(String signal, Process child) throws Exception {
    new ProcessBuilder("sh", "-c", "kill -" + signal + " " + child.pid()).start().waitFor();
  }

  public static void main(String[] args) throws Exception {
    if (args.length > 0) {
      victim(args[0]);
      return;
    }
    for (String[] trial : new String[][] {{"INT", "reading"}, {"TERM", "computing"}, {"HUP", "reading"}}) {
      Process child = ChildVm.start(Signals.class, trial[1]);
      BufferedReader output = child.inputReader();
      show(trial[1], output.readLine());
      send("PIPE", child);
      send("QUIT", child);
      show("dump", output.lines().anyMatch(line -> line.contains("at Signals.victim")));
      send(trial[0], child);
      show(trial[0], output.lines().anyMatch("hook ran"::equals), child.waitFor());
    }
  }
}
