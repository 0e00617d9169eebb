package peep.junit;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import peep.Explore;
import peep.internal.Exploration;

/** Has {@code peep explore} search one test, and fails as it does. */
record Search(Explore mark, String testId, String name) {
    private static final String REPLAY_HEADING = "\nTo replay it:\n";
    private static final Pattern SCHEDULE = Pattern.compile(" --schedule (\\S+) ");
    private static final Pattern PROGRESS = Pattern.compile("(?m)^peep: .*, \\d+ s\n");

    void run() throws IOException, InterruptedException {
        Path output = Files.createTempFile("peep", ".txt");
        Process process = new ProcessBuilder(command()).redirectErrorStream(true).redirectOutput(output.toFile()).start();
        try {
            int status = process.waitFor();
            String text = PROGRESS.matcher(new String(Files.readAllBytes(output), StandardCharsets.UTF_8)).replaceAll("");
            if (status != 0) {
                throw new AssertionError(withBuildsReplay(text));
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
                "--strict", "--jdk", System.getProperty("java.home")));
        String replay = System.getProperty("peep.replay", System.getenv().getOrDefault("PEEP_REPLAY", "")).strip();
        boolean isReplay = replay.startsWith(replayPrefix());
        addOption(words, "--replay", isReplay ? replay.substring(replayPrefix().length()) : "");
        addOption(words, "--seeds", mark.seeds().isEmpty() && mark.time().isEmpty() ? "1..1000" : mark.seeds());
        addOption(words, "--time", mark.seeds().isEmpty() && mark.time().isEmpty() && !isReplay ? "30" : mark.time());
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

    private String withBuildsReplay(String text) {
        int heading = text.lastIndexOf(REPLAY_HEADING);
        Matcher schedule = SCHEDULE.matcher(text);
        if (heading < 0 || !schedule.find(heading)) {
            return text.strip();
        }
        String replay = replayPrefix() + schedule.group(1);
        return text.substring(0, heading) + "\nTo replay it:\n"
                + "PEEP_REPLAY=" + replay + " mvn test -Dtest=" + quoted(name) + "\n"
                + "PEEP_REPLAY=" + replay + " gradle test --tests " + quoted(name.replace('#', '.'));
    }

    private static String quoted(String word) {
        return "'" + word.replace("'", "'\\''") + "'";
    }
}
