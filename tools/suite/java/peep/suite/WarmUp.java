package peep.suite;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.function.Supplier;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.TestPlan;
import peep.suite.samples.ThreadsSample;

/**
 * Does once what each test would do first: starts JUnit, Mockito and the commonest parts of the JDK. What it does
 * depends on which of those libraries there are, and on nothing else of the user's.
 */
final class WarmUp {
    private static final int ROUNDS = 2;
    private static final String SAMPLES = "peep.suite.samples.";

    private WarmUp() {}

    static void run(Platform users) {
        runSamples(users, ROUNDS, () -> new Execution(Fields::pack, share -> {}));
        Fields.unpack(Fields.pack("run", "sample"));
        useLibrary();
        sampleFor("org.mockito.Mockito", "MockitoSample").ifPresent(WarmUp::initialize);
    }

    /** For one test that is explored. All before its first thread is done only once anyway. */
    static void runForThreads(Platform users) {
        runSamples(users, 1, () -> new TestExecutionListener() {});
        sampleFor("org.junit.jupiter.api.Test", "AssertionsSample").ifPresent(WarmUp::initialize);
        try {
            ThreadsSample.run();
        } catch (InterruptedException | ExecutionException failure) {
            throw new IllegalStateException(failure);
        }
    }

    private static void runSamples(Platform users, int rounds, Supplier<TestExecutionListener> listener) {
        users.request(List.of()).build();
        Platform platform = Platform.forSamples();
        List<Class<?>> samples = new ArrayList<>();
        sampleFor("org.junit.jupiter.api.Test", "JupiterSample").ifPresent(samples::add);
        sampleFor("org.junit.jupiter.params.ParameterizedTest", "ParameterizedSample").ifPresent(samples::add);
        sampleFor("org.junit.Test", "VintageSample").ifPresent(samples::add);
        TestPlan plan = platform.discover(samples.stream().map(DiscoverySelectors::selectClass).toList());
        for (int round = 0; round < rounds; round++) {
            for (TestIdentifier engine : plan.getRoots()) {
                for (TestIdentifier test : plan.getDescendants(engine)) {
                    if (plan.getChildren(test).isEmpty()) {
                        Names.jupiterMethodOf(test.getUniqueId());
                        platform.execute(List.of(test.getUniqueId()), listener.get());
                    }
                }
            }
        }
    }

    private static Optional<Class<?>> sampleFor(String library, String sample) {
        return Jars.find(library).flatMap(present -> Jars.find(SAMPLES + sample));
    }

    // A test that needs it then fails in the same way, and says why.
    private static void initialize(Class<?> sample) {
        try {
            Class.forName(sample.getName());
        } catch (ClassNotFoundException | LinkageError failure) {
            System.err.println("peep: warning: " + sample.getSimpleName() + " failed: " + failure.getCause());
        }
    }

    private static void useLibrary() {
        String.format("%s %d %.1f%n", "text", 1, 1.0);
        try {
            Path file = Files.createTempFile("peep", null);
            Files.readString(Path.of(Files.writeString(file, "text").toUri().toURL().getPath()));
            Files.delete(file);
        } catch (IOException failure) {
            System.err.println("peep: warning: cannot use the folder for temporary files: " + failure);
        }
    }
}
