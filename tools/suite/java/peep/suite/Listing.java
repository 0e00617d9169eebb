package peep.suite;

import java.io.IOException;
import java.lang.reflect.Modifier;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import org.junit.platform.engine.DiscoverySelector;
import org.junit.platform.engine.TestTag;
import org.junit.platform.engine.discovery.ClassSelector;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.TestPlan;

/** Finds at least the tests that the selectors name. The tool narrows them down. */
final class Listing {
    private static final TestTag SHARED = TestTag.create("peep-shared");

    private final Platform platform;

    Listing(Platform platform) {
        this.platform = platform;
    }

    /** Each selector is a class, a package, or the absolute path of a part of the class path. */
    void send(List<String> selectors) throws IOException {
        List<DiscoverySelector> wanted = new ArrayList<>();
        List<Path> roots = new ArrayList<>();
        boolean wantsAllFolders = selectors.isEmpty();
        for (String selector : selectors) {
            Optional<Class<?>> type = Jars.find(selector.split("\\$")[0]);
            if (selector.startsWith("/")) {
                roots.add(partOfClassPath(selector));
            } else if (type.isPresent()) {
                selectWithMembers(type.get(), wanted);
            } else if (ClassLoader.getSystemResource(selector.replace('.', '/')) != null) {
                wanted.add(DiscoverySelectors.selectPackage(selector));
            } else {
                wantsAllFolders = true; // It may be a class without its package, or have a wildcard.
            }
        }
        if (wantsAllFolders) {
            roots.addAll(Jars.classPathFolders());
        }
        wanted.addAll(DiscoverySelectors.selectClasspathRoots(new LinkedHashSet<>(roots)));

        TestPlan plan = platform.discover(wanted);
        // A class that is named, and is of no use, is reported as matching nothing.
        if (!wanted.stream().allMatch(ClassSelector.class::isInstance) || !plan.containsTests()) {
            for (Path root : roots.isEmpty() ? Jars.classPathFolders() : roots) {
                Oversights.sendThoseIn(root);
            }
        }
        for (TestIdentifier engine : plan.getRoots()) {
            for (TestIdentifier root : plan.getChildren(engine)) {
                sendLeaves(plan, root, root);
            }
        }
    }

    private static Path partOfClassPath(String selector) throws IOException {
        Path path = Path.of(selector).toRealPath();
        if (!Jars.classPath().contains(path)) {
            throw new IllegalArgumentException(selector + " is no folder or jar of the class path");
        }
        return path;
    }

    private static void selectWithMembers(Class<?> type, List<DiscoverySelector> wanted) {
        wanted.add(DiscoverySelectors.selectClass(type));
        for (Class<?> member : type.getDeclaredClasses()) {
            if (Modifier.isStatic(member.getModifiers())) {
                selectWithMembers(member, wanted);
            }
        }
    }

    private static void sendLeaves(TestPlan plan, TestIdentifier root, TestIdentifier node) {
        for (TestIdentifier child : plan.getChildren(node)) {
            sendLeaves(plan, root, child);
        }
        if (plan.getChildren(node).isEmpty()) {
            Fields.note(
                    "found",
                    node.getUniqueId(),
                    Names.of(plan, root, node),
                    Names.classOf(plan, node),
                    Names.classOf(plan, root),
                    Execution.isJudged(node) ? "" : "template",
                    node.getTags().contains(SHARED) ? "shared" : "");
        }
    }
}
