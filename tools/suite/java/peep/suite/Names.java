package peep.suite;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.platform.engine.UniqueId;
import org.junit.platform.engine.support.descriptor.ClassSource;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.TestPlan;

/** What a baseline calls a test: {@code shop.OrdersTest#parses(String)[12 x 5]}. No other test can change it. */
final class Names {
    private static final int LONGEST_LABEL = 60;
    // A position, an identity hash, or a lambda's number.
    private static final Pattern UNSTABLE =
            Pattern.compile("^\\[\\d+] |^\\d+: |(?<=[\\w;])@[0-9a-f]{5,8}\\b|(?<=\\$\\$Lambda)[$/0-9a-fx]+");
    // A name with a percent sign has been escaped.
    private static final Pattern JUPITER_METHOD =
            Pattern.compile("^\\[engine:junit-jupiter]/.*?\\[(?:method|test-template|test-factory):([^(%]+)\\(");
    private static final Pattern CONTROLS = Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp}]");

    private Names() {}

    /** Returns the class that it runs in, or else its engine's id. */
    static String classOf(TestPlan plan, TestIdentifier test) {
        TestIdentifier parent = plan.getParent(test).orElse(null);
        if (parent == null) {
            return lastSegment(test).getValue();
        }
        if (lastSegment(test).getType().startsWith("nested-class")) {
            // The class itself may be inherited by several.
            return classOf(plan, parent) + "$" + lastSegment(test).getValue();
        }
        return test.getSource().orElse(null) instanceof ClassSource source ? source.getClassName() : classOf(plan, parent);
    }

    /** For one that discovery finds. A suite can give its members fixtures and arguments, so its name leads theirs. */
    static String of(TestPlan plan, TestIdentifier root, TestIdentifier test) {
        boolean isInSuite = !test.getUniqueId().startsWith("[engine:junit-jupiter]")
                && !classOf(plan, root).equals(classOf(plan, test));
        return (isInSuite ? printable(classOf(plan, root)) + "#" : "") + of(plan, test);
    }

    private static String of(TestPlan plan, TestIdentifier test) {
        Object source = test.getSource().orElse(null);
        if (source instanceof ClassSource && test.isContainer()) {
            return printable(classOf(plan, test));
        }
        if (source instanceof MethodSource method && !isVintage(test)) {
            String types = method.getMethodParameterTypes();
            String parameters = types == null || types.isEmpty()
                    ? ""
                    : Stream.of(types.split(", *")).map(Names::simpleType).collect(Collectors.joining(",", "(", ")"));
            return printable(classOf(plan, test) + "#" + method.getMethodName() + parameters);
        }
        String name = test.getDisplayName();
        int bracket = name.indexOf('[');
        boolean hasLabel = bracket > 0 && name.endsWith("]");
        return printable(classOf(plan, test) + "#"
                + (hasLabel ? name.substring(0, bracket) + label(name.substring(bracket + 1, name.length() - 1)) : name));
    }

    /** Returns what tells an invocation from the others of its template. */
    static String label(String displayName) {
        String text = displayName.replace(System.getProperty("java.io.tmpdir"), "TMP")
                .replace(System.getProperty("user.dir") + "/", "");
        text = printable(UNSTABLE.matcher(text).replaceAll(""));
        if (text.codePointCount(0, text.length()) > LONGEST_LABEL) {
            text = text.substring(0, text.offsetByCodePoints(0, LONGEST_LABEL)) + "~" + Integer.toHexString(text.hashCode());
        }
        return "[" + text + "]";
    }

    /** Returns the name of the method of the test with this id, if that is Jupiter's. */
    static Optional<String> jupiterMethodOf(String uniqueId) {
        Matcher method = JUPITER_METHOD.matcher(uniqueId);
        return method.find() ? Optional.of(method.group(1)) : Optional.empty();
    }

    static UniqueId.Segment lastSegment(TestIdentifier test) {
        return test.getUniqueIdObject().getLastSegment();
    }

    static boolean isVintage(TestIdentifier test) {
        return test.getUniqueId().contains("[engine:junit-vintage]");
    }

    // JUnit has an array's type as Class.getName does, or as the source does.
    private static String simpleType(String name) {
        String readable = name.startsWith("[") ? Jars.find(name).map(Class::getTypeName).orElse(name) : name;
        return readable.replaceFirst(".*[.$]", "");
    }

    private static String printable(String text) {
        return CONTROLS.matcher(text).replaceAll(found -> String.format("%%%02X", (int) found.group().charAt(0))).strip();
    }
}
