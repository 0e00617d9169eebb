package peep.suite;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The tests that JUnit passes over in silence: those that it has no engine for, and those that it cannot load. */
final class Oversights {
    private static final Pattern USUAL_NAME = Pattern.compile(".*(Tests?|TestCase)");

    private final List<Path> roots;
    private final Set<String> missingJars = new TreeSet<>();

    Oversights(List<Path> roots) {
        this.roots = roots;
    }

    void send() {
        for (Path root : roots) {
            try (Stream<Path> files = Files.walk(root)) {
                for (Path file : files.filter(path -> path.toString().endsWith(".class")).sorted().toList()) {
                    String name = root.relativize(file).toString().replace(".class", "");
                    inspect(name, Files.readString(file, ISO_8859_1));
                }
            } catch (IOException failure) {
                throw new UncheckedIOException(failure);
            }
        }
        if (!missingJars.isEmpty()) {
            Fields.note("missing", missingJars.toArray(new String[0]));
        }
    }

    private void inspect(String path, String bytes) {
        boolean isJupiters = bytes.contains("Lorg/junit/jupiter/api/Test;")
                || bytes.contains("Lorg/junit/jupiter/params/ParameterizedTest;");
        boolean isVintages = bytes.contains("Lorg/junit/Test;") || bytes.contains("junit/framework/TestCase");
        if (isJupiters && !Jars.JUPITER.isPresent()) {
            missingJars.add(Jars.JUPITER.artifact());
        }
        if (isVintages && !Jars.VINTAGE.isPresent()) {
            missingJars.add(Jars.VINTAGE.artifact());
        }
        // A file in a folder that is not its package's belongs to another part of the class path.
        if ((isJupiters || isVintages || USUAL_NAME.matcher(path).matches()) && bytes.contains(path)) {
            String name = path.replace('/', '.');
            try {
                Class.forName(name, false, ClassLoader.getSystemClassLoader()).getDeclaredMethods();
            } catch (ClassNotFoundException | LinkageError failure) {
                Fields.note("unloadable", name, "the class cannot be loaded: " + failure);
            }
        }
    }
}
