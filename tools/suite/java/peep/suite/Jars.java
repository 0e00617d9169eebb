package peep.suite;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Which of JUnit's jars the class path has. It names no type of JUnit's, so it works without them. */
final class Jars {
    record Jar(String artifact, String typicalClass) {
        boolean isPresent() {
            return ClassLoader.getSystemResource(typicalClass.replace('.', '/') + ".class") != null;
        }
    }

    static final Jar JUPITER =
            new Jar("org.junit.jupiter:junit-jupiter-engine", "org.junit.jupiter.engine.JupiterTestEngine");
    static final Jar VINTAGE =
            new Jar("org.junit.vintage:junit-vintage-engine", "org.junit.vintage.engine.VintageTestEngine");
    private static final Jar JUPITER_API = new Jar("org.junit.jupiter:junit-jupiter-api", "org.junit.jupiter.api.Test");
    private static final Jar JUNIT_4 = new Jar("junit:junit", "org.junit.Test");
    private static final Jar HAMCREST = new Jar("org.hamcrest:hamcrest-core", "org.hamcrest.SelfDescribing");
    private static final List<Jar> PLATFORM = List.of(
            new Jar("org.junit.platform:junit-platform-launcher", "org.junit.platform.launcher.Launcher"),
            new Jar("org.junit.platform:junit-platform-engine", "org.junit.platform.engine.TestEngine"),
            new Jar("org.junit.platform:junit-platform-commons", "org.junit.platform.commons.JUnitException"),
            new Jar("org.opentest4j:opentest4j", "org.opentest4j.TestAbortedException"));

    private Jars() {}

    static List<String> missingForAnyTest() {
        List<Jar> needed = new ArrayList<>(PLATFORM);
        if (ClassLoader.getSystemResource("META-INF/services/org.junit.platform.engine.TestEngine") == null) {
            boolean isJUnit4 = JUNIT_4.isPresent() && !JUPITER_API.isPresent();
            needed.addAll(isJUnit4 ? List.of(VINTAGE) : List.of(JUPITER, JUPITER_API));
        }
        if (JUPITER.isPresent()) {
            needed.add(JUPITER_API);
        }
        if (VINTAGE.isPresent()) {
            needed.addAll(List.of(JUNIT_4, HAMCREST));
        }
        return needed.stream().filter(jar -> !jar.isPresent()).map(Jar::artifact).toList();
    }

    /** With their links followed, which JUnit's search does not do. */
    static List<Path> classPath() throws IOException {
        List<Path> entries = new ArrayList<>();
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator)) {
            if (Files.exists(Path.of(entry))) {
                entries.add(Path.of(entry).toRealPath());
            }
        }
        return entries;
    }

    static List<Path> classPathFolders() throws IOException {
        return classPath().stream().filter(Files::isDirectory).toList();
    }

    /** It is not initialised. */
    static Optional<Class<?>> find(String name) {
        try {
            return Optional.of(Class.forName(name, false, ClassLoader.getSystemClassLoader()));
        } catch (ClassNotFoundException | LinkageError absent) {
            return Optional.empty();
        }
    }
}
