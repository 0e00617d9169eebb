package peep.suite;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;

/** A failure as people want to read it. */
final class Failures {
    private static final int MOST_LINES = 60;
    private static final List<String> RUNNERS = List.of("org.junit.", "junit.", "peep.suite.", "peep.junit.");

    private Failures() {}

    /** Returns its stack trace, without JUnit's frames and those of the JDK that lie just above them. */
    static String describe(Throwable failure) {
        StringWriter trace = new StringWriter();
        failure.printStackTrace(new PrintWriter(trace));
        List<String> kept = new ArrayList<>();
        for (String line : trace.toString().lines().toList()) {
            if (RUNNERS.stream().noneMatch(name -> isFrameOf(line, name))) {
                kept.add(line);
                continue;
            }
            while (!kept.isEmpty() && isFrameOf(kept.get(kept.size() - 1), "java.base/")) {
                kept.remove(kept.size() - 1);
            }
        }
        return String.join("\n", kept.subList(0, Math.min(kept.size(), MOST_LINES)));
    }

    private static boolean isFrameOf(String line, String prefix) {
        return line.stripLeading().startsWith("at " + prefix);
    }
}
