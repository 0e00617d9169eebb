package peep.junit;

import java.lang.reflect.Method;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.InvocationInterceptor;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;
import org.junit.platform.commons.support.AnnotationSupport;
import peep.Explore;

/** What {@link Explore} does. A build's VM cannot repeat itself, so the test is explored in VMs of its own. */
public final class ExploreExtension implements InvocationInterceptor {
    /** For JUnit. */
    public ExploreExtension() {}

    @Override
    public void interceptBeforeEachMethod(
            Invocation<Void> method, ReflectiveInvocationContext<Method> call, ExtensionContext test) throws Throwable {
        runFixture(method, test);
    }

    @Override
    public void interceptAfterEachMethod(
            Invocation<Void> method, ReflectiveInvocationContext<Method> call, ExtensionContext test) throws Throwable {
        runFixture(method, test);
    }

    @Override
    public void interceptTestMethod(
            Invocation<Void> method, ReflectiveInvocationContext<Method> call, ExtensionContext test) throws Throwable {
        runTest(method, test);
    }

    @Override
    public void interceptTestTemplateMethod(
            Invocation<Void> method, ReflectiveInvocationContext<Method> call, ExtensionContext test) throws Throwable {
        runTest(method, test);
    }

    @Override
    public <T> T interceptTestFactoryMethod(
            Invocation<T> method, ReflectiveInvocationContext<Method> call, ExtensionContext test) throws Throwable {
        if (isUnderPeepsRunner(test)) {
            publishMark(test);
        } else {
            sayNotExplored(test, "@Explore does not apply to a @TestFactory");
        }
        return method.proceed();
    }

    private static boolean isOnPeep() {
        return "Peep".equals(System.getProperty("java.vm.name"));
    }

    // It then does any exploring itself.
    private static boolean isUnderPeepsRunner(ExtensionContext test) {
        return test.getConfigurationParameter("peep.runner").isPresent();
    }

    private static void runFixture(Invocation<Void> method, ExtensionContext test) throws Throwable {
        boolean isFactory = test.getUniqueId().contains("/[test-factory:");
        if (isOnPeep() && !isUnderPeepsRunner(test) && !isFactory) {
            method.skip();
        } else {
            method.proceed();
        }
    }

    private static void runTest(Invocation<Void> method, ExtensionContext test) throws Throwable {
        if (isUnderPeepsRunner(test)) {
            publishMark(test);
            method.proceed();
        } else if (isOnPeep()) {
            method.skip();
            new Search(markOf(test), test.getUniqueId(), nameOf(test)).run();
        } else {
            sayNotExplored(test, "it ran once, on " + System.getProperty("java.vm.name") + " and not on Peep");
            method.proceed();
        }
    }

    // In the order of Mark, in tools/suite/results.h. JUnit may trim a value, so neither end is empty.
    private static void publishMark(ExtensionContext test) {
        Explore mark = markOf(test);
        test.publishReportEntry(Map.of("peep.explore", String.join("\n", "marked", mark.seeds(), mark.time(),
                String.join(",", mark.tries()), String.valueOf(mark.races()), String.join(",", mark.ignoreRaces()),
                String.valueOf(mark.stall()))));
    }

    private static Explore markOf(ExtensionContext context) {
        Optional<Explore> own = AnnotationSupport.findAnnotation(context.getElement(), Explore.class);
        return own.orElseGet(() -> markOf(context.getParent().orElseThrow()));
    }

    private static String nameOf(ExtensionContext test) {
        return test.getRequiredTestClass().getName() + "#" + test.getRequiredTestMethod().getName();
    }

    private static void sayNotExplored(ExtensionContext test, String reason) {
        System.err.println("peep: " + nameOf(test) + " was not explored: " + reason);
        test.publishReportEntry("peep", "not explored: " + reason);
    }
}
