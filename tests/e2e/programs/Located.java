import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.FileReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.net.JarURLConnection;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.ResourceBundle;
import java.util.concurrent.Callable;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import java.util.zip.ZipFile;
import javax.xml.parsers.DocumentBuilderFactory;
import peep.Region;

/**
 * Works on files, and prints the objects, bytes, throws and bytecodes of each kind of work. The working folder has
 * lib.jar, with packed.txt and packed.properties, and classes/, with data.txt and loose.properties. Both are on the
 * class path.
 */
public class Located {
    static final File FOLDER = new File("").getAbsoluteFile();
    static final File DATA = new File(FOLDER, "classes/data.txt");
    static final File JAR = new File(FOLDER, "lib.jar");
    static final File MISSING = new File(FOLDER, "missing/file");

    static Object sink;

    public static void main(String[] kinds) throws Exception {
        for (String kind : kinds) {
            try (Region region = Region.open(kind)) {
                sink = work(kind);
                long[] counts = {region.objects(), region.bytes(), region.throwCount(), region.bytecodes()};
                System.out.println(kind + " " + counts[0] + " " + counts[1] + " " + counts[2] + " " + counts[3]);
            }
        }
    }

    @SuppressWarnings("deprecation")
    static Object work(String kind) throws Exception {
        Path folder = FOLDER.toPath();
        Path data = DATA.toPath();
        return switch (kind) {
            case "file" -> List.of(new File(DATA.getPath()), new File(FOLDER.getPath(), "a"), DATA.getName(),
                DATA.getParentFile(), DATA.getParent(), new File("a").getAbsolutePath(), DATA.getCanonicalFile(),
                DATA.exists(), DATA.isDirectory(), DATA.length(), DATA.canRead(), DATA.hashCode() == 0,
                DATA.compareTo(JAR) < 0,
                DATA.equals(new File(FOLDER, "classes/data.txt")), new File(DATA.toURI()), DATA.toURL());
            case "path" -> List.of(Path.of(FOLDER.getPath(), "a", "b").toString(), folder.resolve("a/../b").normalize(),
                data.getParent(), data.getFileName().toString(), folder.relativize(data), data.startsWith(folder),
                data.endsWith("data.txt"), data.resolveSibling("b"), Path.of("a").toAbsolutePath(), data.toRealPath(),
                data.toFile(), Path.of(data.toUri()), data.hashCode() == 0,
                data.equals(folder.resolve("classes/data.txt")),
                data.getName(data.getNameCount() - 1), data.subpath(0, 2), data.getRoot());
            case "files" -> {
                Path made = Files.createDirectories(folder.resolve("made/deep/er"));
                Path file = Files.writeString(made.resolve("a"), "text");
                Path moved = Files.move(Files.copy(file, made.resolve("b")), made.resolve("c"),
                    StandardCopyOption.ATOMIC_MOVE);
                Path link = Files.createSymbolicLink(made.resolve("d"), file);
                yield List.of(Files.readAllLines(file), Files.size(file), Files.exists(file), Files.isDirectory(made),
                    Files.isSameFile(file, moved), Files.readSymbolicLink(link), Files.isHidden(file),
                    Files.isReadable(file),
                    Files.deleteIfExists(moved), Files.probeContentType(data), Files.getFileStore(data));
            }
            case "streams" -> {
                File file = new File(FOLDER, "new/deep/file");
                boolean isMade = file.getParentFile().mkdirs() && file.createNewFile();
                try (var out = new FileOutputStream(file); var in = new FileInputStream(DATA.getPath());
                     var reader = new FileReader(DATA); var random = new RandomAccessFile(file, "rw");
                     var channel = FileChannel.open(data)) {
                    in.transferTo(out);
                    file.deleteOnExit();
                    yield List.of(isMade, reader.read(), random.read(), channel.size());
                }
            }
            case "uri" -> {
                URI uri = DATA.toURI();
                yield List.of(uri.toString(), uri.getPath(), uri.toASCIIString(),
                    URI.create(uri.toString()).normalize(),
                    uri.resolve("other"), FOLDER.toURI().relativize(uri), uri.getSchemeSpecificPart(),
                    uri.hashCode() == 0,
                    uri.equals(DATA.toURI()), uri.compareTo(JAR.toURI()) < 0,
                    new URI("file", null, DATA.getPath(), null));
            }
            case "url" -> {
                URL url = DATA.toURI().toURL();
                yield List.of(url.toString(), new URL(url, "other"), new URL(url.toExternalForm()), url.toURI(),
                    url.getFile(), url.hashCode() == 0, url.equals(JAR.toURI().toURL()), read(url.openStream()),
                    url.openConnection().getContentLength());
            }
            case "resource" -> List.of(Files.readString(Path.of(Located.class.getResource("/data.txt").toURI())),
                read(Located.class.getResource("/data.txt").openStream()),
                read(Located.class.getResourceAsStream("/data.txt")),
                Collections.list(ClassLoader.getSystemResources("data.txt")),
                Located.class.getProtectionDomain().getCodeSource().getLocation());
            case "jar-resource" -> {
                URL url = Located.class.getResource("/packed.txt");
                var connection = (JarURLConnection) url.openConnection();
                connection.setUseCaches(false);
                yield List.of(read(url.openStream()), read(Located.class.getResourceAsStream("/packed.txt")),
                    url.toURI(),
                    new URL(url, "other"), url.hashCode() == 0, connection.getJarFileURL(),
                    read(connection.getInputStream()));
            }
            case "loader" -> {
                try (var loader = new URLClassLoader(new URL[] {JAR.toURI().toURL(), FOLDER.toURI().toURL()}, null)) {
                    yield List.of(read(loader.getResourceAsStream("packed.txt")),
                        loader.findResource("classes/data.txt"), Collections.list(loader.findResources("packed.txt")));
                }
            }
            case "jar" -> {
                try (var jar = new JarFile(JAR); var zip = new ZipFile(JAR.getPath())) {
                    yield List.of(jar.getManifest(), read(zip.getInputStream(zip.getEntry("packed.txt"))));
                }
            }
            case "zip-file-system" -> {
                URI uri = Located.class.getResource("/packed.txt").toURI();
                try (FileSystem zip = FileSystems.newFileSystem(JAR.toPath());
                     FileSystem named = FileSystems.newFileSystem(uri, Map.of())) {
                    yield List.of(Files.readString(zip.getPath("packed.txt")), zip.getPath("packed.txt").toUri(),
                        Files.size(Path.of(uri)), named.isOpen());
                }
            }
            case "temporary" -> {
                Path made = Files.createTempDirectory("located");
                yield List.of(File.createTempFile("located", null).delete(),
                    Files.deleteIfExists(Files.createTempFile("a", "b")),
                    Files.deleteIfExists(Files.createTempFile(made, "a", "b")), Files.deleteIfExists(made));
            }
            case "listing" -> {
                Path classes = data.getParent();
                try (Stream<Path> list = Files.list(classes); Stream<Path> walk = Files.walk(classes);
                     DirectoryStream<Path> texts = Files.newDirectoryStream(classes, "*.*")) {
                    yield List.of(list.count(), walk.map(Path::toString).toList(), texts.iterator().hasNext(),
                        DATA.getParentFile().list(), DATA.getParentFile().listFiles());
                }
            }
            case "callbacks" -> List.of(DATA.getParentFile().listFiles(file -> makeThousand()),
                Files.walkFileTree(data.getParent(), new SimpleFileVisitor<>() {
                    @Override
                    public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                        makeThousand();
                        return FileVisitResult.CONTINUE;
                    }
                }));
            case "bundle" -> List.of(ResourceBundle.getBundle("loose").getString("key"),
                ResourceBundle.getBundle("packed").getString("key"));
            case "failures" -> List.of(failure(() -> new FileInputStream(MISSING)),
                failure(() -> new FileOutputStream(MISSING)),
                failure(() -> new RandomAccessFile(MISSING, "r")), failure(() -> Files.readString(MISSING.toPath())),
                failure(() -> Files.createFile(data)), failure(() -> Files.createDirectory(folder)),
                failure(() -> Files.deleteIfExists(folder)), failure(() -> Files.list(data)),
                failure(() -> Files.copy(data, JAR.toPath())), failure(() -> Files.move(MISSING.toPath(), data)),
                failure(() -> new ZipFile(MISSING)), failure(() -> new JarFile(DATA)),
                failure(() -> MISSING.toURI().toURL().openStream()), failure(() -> MISSING.toPath().toRealPath()),
                failure(() -> new URL(Located.class.getResource("/packed.txt"), "other").openStream()));
            case "xml" -> DocumentBuilderFactory.newInstance().newDocumentBuilder()
                .parse(Files.writeString(folder.resolve("a.xml"), "<a/>").toFile());
            case "contents" -> Files.readAllLines(Files.writeString(folder.resolve("lines"), "line\n".repeat(1000)));
            default -> throw new IllegalArgumentException(kind);
        };
    }

    static boolean makeThousand() {
        for (int i = 0; i < 1000; i++) {
            sink = new Object();
        }
        return true;
    }

    static byte[] read(InputStream stream) throws IOException {
        try (stream) {
            return stream.readAllBytes();
        }
    }

    static String failure(Callable<?> action) throws Exception {
        try {
            throw new AssertionError(action.call());
        } catch (IOException expected) {
            return expected.getMessage() != null ? new UncheckedIOException(expected).getMessage() : null;
        }
    }
}
