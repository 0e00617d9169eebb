package peep.junit;

import java.io.File;
import java.lang.management.ManagementFactory;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** What another VM needs to run a test as this one, which Maven or Gradle has started, would. */
final class BuildsVm {
    // JaCoCo's probes race, and each run would write its file. The class path has all that the module path had.
    private static final Pattern OWN_OPTIONS = Pattern.compile(
            "-Xpeep:.*|-XXaltjvm=.*|-agentlib:jdwp.*|-javaagent:.*jacoco.*|--(module-path|patch-module|add-modules|add-reads)=.*"
                    + "|--add-(opens|exports)=(?!java\\.|jdk\\.).*|-D(java\\.security\\.manager|jdk\\.module\\.main|sun\\.java\\.).*");
    private static final Pattern BUILDS_PROPERTIES = Pattern.compile("(surefire|org\\.gradle|peep)\\..*|test");
    private static final Pattern VMS_PROPERTIES = Pattern.compile(String.join("|",
            "java\\.(class\\..*|home|library\\.path|security\\.manager|(runtime|specification|vendor|version|vm)(\\..*)?)",
            "sun\\.(arch|boot|cpu|io\\.unicode|java|jnu|management|os|stdout|stderr)\\..*",
            "jdk\\.(debug|module\\..*)|os\\.(arch|name|version)|user\\.dir",
            "(file|line|path)\\.separator|(native|stdin|stdout|stderr)\\.encoding"));
    private static final List<String> JUNITS_CLASSES = List.of(
            "org.junit.platform.launcher.Launcher",
            "org.junit.platform.engine.TestEngine",
            "org.junit.jupiter.engine.JupiterTestEngine");

    private BuildsVm() {}

    static List<String> options() {
        List<String> options = new ArrayList<>(List.of("-Djdk.attach.allowAttachSelf=true"));
        for (String option : ManagementFactory.getRuntimeMXBean().getInputArguments()) {
            boolean isSetBelow = option.startsWith("-D") && !VMS_PROPERTIES.matcher(option.substring(2).split("=")[0]).matches();
            if (!isSetBelow && !OWN_OPTIONS.matcher(option).matches()) {
                options.add(option.replaceFirst("^(--add-(opens|exports)=[^=]*)=.*", "$1=ALL-UNNAMED"));
            }
        }
        // Surefire sets its properties once the VM is up.
        for (String name : new TreeSet<>(System.getProperties().stringPropertyNames())) {
            if (!VMS_PROPERTIES.matcher(name).matches() && !BUILDS_PROPERTIES.matcher(name).matches()) {
                options.add("-D" + name + "=" + System.getProperty(name));
            }
        }
        return options;
    }

    /** A build brings JUnit's launcher itself, and leaves it out of the property. */
    static String classPath(Path runner) {
        Set<String> entries = new LinkedHashSet<>();
        for (int patch = 0; System.getProperty("jdk.module.patch." + patch) != null; patch++) {
            entries.add(System.getProperty("jdk.module.patch." + patch).replaceFirst("^[^=]*=", ""));
        }
        entries.add(System.getProperty("java.class.path", ""));
        entries.add(System.getProperty("jdk.module.path", ""));
        JUNITS_CLASSES.forEach(name -> entries.add(originOf(name)));
        entries.add(runner.toString());
        entries.remove("");
        return String.join(File.pathSeparator, entries);
    }

    private static String originOf(String className) {
        try {
            Class<?> type = Class.forName(className, false, Thread.currentThread().getContextClassLoader());
            return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI()).toString();
        } catch (ClassNotFoundException | URISyntaxException absent) {
            return "";
        }
    }
}
