package peep.suite;

import java.util.List;
import org.junit.platform.engine.ConfigurationParameters;
import org.junit.platform.engine.DiscoverySelector;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.Launcher;
import org.junit.platform.launcher.LauncherDiscoveryRequest;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestPlan;
import org.junit.platform.launcher.core.LauncherConfig;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/** The user's JUnit Platform, of version 1.8 or later. */
final class Platform {
    private static final String DETECTION = "junit.jupiter.extensions.autodetection.enabled";

    private final Launcher launcher;
    private final boolean isForSamples;

    Platform() {
        this(false);
    }

    // Listeners write reports, and each fork would overwrite the last one's.
    private Platform(boolean isForSamples) {
        this.isForSamples = isForSamples;
        launcher = LauncherFactory.create(LauncherConfig.builder()
                .enableTestExecutionListenerAutoRegistration(false)
                .enableLauncherSessionListenerAutoRegistration(!isForSamples)
                .enableLauncherDiscoveryListenerAutoRegistration(!isForSamples)
                .enablePostDiscoveryFilterAutoRegistration(!isForSamples)
                .build());
    }

    /** Returns one that runs none of the user's extensions. */
    static Platform forSamples() {
        return new Platform(true);
    }

    TestPlan discover(List<? extends DiscoverySelector> selectors) {
        return launcher.discover(request(selectors).build());
    }

    void execute(List<String> uniqueIds, TestExecutionListener listener) {
        launcher.execute(requestById(uniqueIds).build(), listener);
    }

    /** Runs templates only as far as shows their invocations. Another engine than Jupiter runs those too. */
    void enumerate(List<String> uniqueIds, TestExecutionListener listener) {
        ConfigurationParameters users = request(List.of()).build().getConfigurationParameters();
        Thread.currentThread().setContextClassLoader(new ExtensionFinder(users.getBoolean(DETECTION).orElse(false)));
        launcher.execute(requestById(uniqueIds).configurationParameter(DETECTION, "true").build(), listener);
    }

    private LauncherDiscoveryRequestBuilder requestById(List<String> uniqueIds) {
        return request(uniqueIds.stream().map(DiscoverySelectors::selectUniqueId).toList());
    }

    LauncherDiscoveryRequestBuilder request(List<? extends DiscoverySelector> selectors) {
        return LauncherDiscoveryRequestBuilder.request()
                .selectors(selectors)
                .enableImplicitConfigurationParameters(!isForSamples)
                .configurationParameter("peep.runner", "true")
                .configurationParameter("junit.jupiter.execution.parallel.enabled", "false")
                .configurationParameter("junit.vintage.execution.parallel.enabled", "false");
    }
}
