package peep.suite;

import java.util.List;
import peep.internal.Exploration;

/**
 * The program by which one test is explored or replayed. Its arguments are the test's unique id, and then the ids of
 * all that run with it, if it does not run alone. It can be verified without JUnit's jars.
 */
public final class OneTest {
    private OneTest() {}

    /** Exits with 0 if the test passes or is skipped, and otherwise with 1. */
    public static void main(String[] arguments) {
        Exploration.hold();
        List<String> missing = Jars.missingForAnyTest();
        if (!missing.isEmpty()) {
            throw new IllegalStateException("the class path lacks " + String.join(", ", missing));
        }
        List<String> ids = List.of(arguments);
        Platform platform = new Platform();
        WarmUp.runForThreads(platform);
        ExploredExecution.run(platform, ids.get(0), ids.size() > 1 ? ids.subList(1, ids.size()) : ids);
    }
}
