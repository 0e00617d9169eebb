package peep.junit;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Assumptions;
import peep.Explore;
import peep.internal.Exploration;

/** Has {@code peep explore} search one test, and fails as it does. */
record Search(Explore mark, String testId, String name) {
    private static final int SKIPPED = 77;

    void run() throws IOException, InterruptedException {
        Path output = Files.createTempFile("peep", ".txt");
        Process process = new ProcessBuilder(command()).redirectErrorStream(true).redirectOutput(output.toFile()).start();
        try {
            int status = process.waitFor();
            String text = new String(Files.readAllBytes(output), StandardCharsets.UTF_8);
            Assumptions.assumeFalse(status == SKIPPED, text);
            if (status != 0) {
                throw new AssertionError(text.strip());
            }
            System.out.print("peep: " + name + ": " + text);
        } finally {
            process.destroy();
            Files.delete(output);
        }
    }

    // A schedule means nothing to any other test, which would seem to pass.
    private String replayPrefix() {
        return Integer.toHexString(testId.hashCode()) + ":";
    }

    private List<String> command() {
        Path vm = Path.of(Exploration.vmFolder());
        List<String> words = new ArrayList<>(List.of(vm.resolve("../../bin/peep").normalize().toString(), "explore",
                "--builds-test=" + replayPrefix() + name, "--strict", "--jdk", System.getProperty("java.home")));
        String replay = System.getProperty("peep.replay", System.getenv().getOrDefault("PEEP_REPLAY", "")).strip();
        boolean isReplay = replay.startsWith(replayPrefix());
        addOption(words, "--replay", isReplay ? replay.substring(replayPrefix().length()) : "");
        addOption(words, "--seeds", mark.seeds());
        addOption(words, "--time", mark.time());
        addOption(words, "--try", String.join(",", mark.tries()));
        addOption(words, "--stall", mark.stall() >= 0 ? String.valueOf(mark.stall()) : "");
        if (mark.races()) {
            words.add("--races");
            addOption(words, "--ignore-race", String.join(",", mark.ignoreRaces()));
        }
        words.add("--");
        words.addAll(BuildsVm.options());
        words.addAll(List.of("-cp", BuildsVm.classPath(vm.resolve("peep-suite.jar")), "peep.suite.OneTest", testId));
        return words;
    }

    private static void addOption(List<String> words, String option, String value) {
        if (!value.isEmpty()) {
            words.add(option + "=" + value);
        }
    }
}
