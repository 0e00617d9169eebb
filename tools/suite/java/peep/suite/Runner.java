package peep.suite;

import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.ThreadLocalRandom;
import peep.internal.Suite;

/** The program of the VMs that {@code peep test} starts. It can be verified without JUnit's jars. */
public final class Runner {
    private Runner() {}

    /** Warms JUnit up, and carries out each order in a fork. */
    public static void main(String[] arguments) {
        // Both seed themselves from the clock, which has not moved yet.
        ThreadLocalRandom.current();
        new SplittableRandom().nextInt();

        List<String> missing = Jars.missingForAnyTest();
        if (!missing.isEmpty()) {
            Fields.note("missing", missing.toArray(new String[0]));
            Suite.exit();
        }
        Platform platform = new Platform();
        WarmUp.run(platform);

        List<String> order = Fields.unpack(Suite.serve());
        try {
            Orders.carryOut(platform, order.get(0), order.subList(1, order.size()));
            Fields.note("done");
        } catch (Throwable failure) {
            Fields.note("error", Failures.describe(failure));
        }
        System.out.flush();
        System.err.flush();
        Suite.exit();
    }
}
