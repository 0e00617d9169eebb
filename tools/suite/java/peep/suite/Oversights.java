package peep.suite;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The tests that JUnit passes over in silence: those that it has no engine for, and those that it cannot load. */
final class Oversights {
    private static final Pattern USUAL_NAME = Pattern.compile("(.*/)?Test[^/$]*|.*(Tests?|TestCase)");
    private static final List<String> JUPITER_MARKS = List.of(
            "Lorg/junit/jupiter/api/Test;",
            "Lorg/junit/jupiter/api/TestFactory;",
            "Lorg/junit/jupiter/api/RepeatedTest;",
            "Lorg/junit/jupiter/params/ParameterizedTest;");
    private static final String VINTAGE_MARK = "Lorg/junit/Test;";

    private Oversights() {}

    /** Takes a folder or a jar of the class path. */
    static void sendThoseIn(Path root) throws IOException {
        if (Files.isRegularFile(root)) {
            try (FileSystem jar = FileSystems.newFileSystem(root)) {
                sendThoseIn(jar.getPath("/"));
            }
            return;
        }
        List<String> suspects = new ArrayList<>();
        boolean hasTests = false;
        try (Stream<Path> files = Files.walk(root)) {
            for (Path file : files.filter(path -> path.toString().endsWith(".class")).sorted().toList()) {
                String path = root.relativize(file).toString().replace(".class", "");
                String bytes = Files.readString(file, ISO_8859_1);
                boolean isMarked = bytes.contains("org/junit/") || bytes.contains("junit/framework/");
                hasTests |= isMarked;
                // A file in a folder that is not its package's belongs to another part of the class path.
                if ((isMarked || USUAL_NAME.matcher(path).matches()) && bytes.contains(path)) {
                    suspects.add(path.replace('/', '.'));
                }
            }
        }
        for (String name : hasTests ? suspects : List.<String>of()) {
            inspect(name);
        }
    }

    /** Sends what keeps its tests from running, if it is there at all. Returns it if it can be loaded. */
    static Optional<Class<?>> inspect(String name) throws IOException {
        try (InputStream file = ClassLoader.getSystemResourceAsStream(name.replace('.', '/') + ".class")) {
            if (file == null) {
                return Optional.empty();
            }
            String bytes = new String(file.readAllBytes(), ISO_8859_1);
            require(Jars.JUPITER, JUPITER_MARKS.stream().anyMatch(bytes::contains));
            require(Jars.VINTAGE, bytes.contains(VINTAGE_MARK));
            Class<?> type = Class.forName(name, false, ClassLoader.getSystemClassLoader());
            type.getDeclaredMethods();
            require(Jars.VINTAGE, isOfJUnit3(type));
            return Optional.of(type);
        } catch (ClassNotFoundException | LinkageError failure) {
            Fields.note("unloadable", name, "the class cannot be loaded: " + failure);
            return Optional.empty();
        }
    }

    private static boolean isOfJUnit3(Class<?> type) {
        return type != null && (type.getName().equals("junit.framework.TestCase") || isOfJUnit3(type.getSuperclass()));
    }

    private static void require(Jars.Jar engine, boolean isNeeded) {
        if (isNeeded && !engine.isPresent()) {
            Fields.note("missing", engine.artifact());
        }
    }
}
