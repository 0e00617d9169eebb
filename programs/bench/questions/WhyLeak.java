import java.util.HashMap;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Random;

/**
 * Leaks the given number of objects, and times a question about itself. The second argument is the peep command, and the
 * third is class, holders or waste.
 */
public class WhyLeak {
  record Session(int id, byte[] buffer) {}

  // A session costs five objects: itself, its buffer, its key, and a node in each collection. The map is wide and in
  // no order, and the list is deep.
  private static final int OBJECTS_PER_SESSION = 5;
  private static final Map<Long, Session> openSessions = new HashMap<>();
  private static final List<Session> history = new LinkedList<>();

  public static void main(String[] args) throws Exception {
    int count = Integer.parseInt(args[0]) / OBJECTS_PER_SESSION;
    Random random = new Random(1);
    for (int id = 0; id < count; id++) {
      Session session = new Session(id, new byte[4]);
      openSessions.put(random.nextLong(), session);
      history.add(session);
    }
    System.gc();

    String pid = Long.toString(ProcessHandle.current().pid());
    ProcessBuilder question = new ProcessBuilder(switch (args[2]) {
      case "class" -> List.of(args[1], "why", pid, "Session");
      case "holders" -> List.of(args[1], "why", pid);
      default -> List.of(args[1], "waste", pid);
    });
    long start = System.nanoTime();
    String answer = new String(question.redirectErrorStream(true).start().getInputStream().readAllBytes());
    long elapsed = System.nanoTime() - start;

    String expected = switch (args[2]) {
      case "class" -> count + " live instances, " + 16L * count + " bytes, retaining " + 32L * count + "\n";
      case "holders" -> "objects\n\nWhyLeak.openSessions: ";
      default -> " in " + count + " boxed numbers\n";
    };
    if (!answer.contains(expected) || !answer.contains("WhyLeak.openSessions")) {
      throw new AssertionError(answer);
    }
    System.out.println("WhyLeak " + count + " " + elapsed);
  }
}
