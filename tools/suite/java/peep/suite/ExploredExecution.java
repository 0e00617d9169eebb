package peep.suite;

import java.util.List;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.TestPlan;
import peep.internal.Exploration;

/** Tells the VM when one test begins, and ends the run with it, or with its class if it is alone there. */
final class ExploredExecution implements TestExecutionListener {
    private final String testId;
    private final boolean isAlone;
    private boolean hasEnded;

    private ExploredExecution(String testId, boolean isAlone) {
        this.testId = testId;
        this.isAlone = isAlone;
    }

    static void run(Platform platform, String testId, List<String> ids) {
        platform.execute(ids, new ExploredExecution(testId, ids.equals(List.of(testId))));
        end(new IllegalStateException("JUnit did not run " + testId));
    }

    // Its class's fixtures are its own too.
    @Override
    public void testPlanExecutionStarted(TestPlan plan) {
        if (isAlone) {
            Exploration.begin();
        }
    }

    @Override
    public void executionStarted(TestIdentifier node) {
        if (!isAlone && node.getUniqueId().equals(testId)) {
            Exploration.begin();
        }
    }

    @Override
    public void executionSkipped(TestIdentifier node, String reason) {
        if (contains(node.getUniqueId(), testId)) {
            Exploration.skip("JUnit says: " + reason);
            end(null);
        }
    }

    @Override
    public void executionFinished(TestIdentifier node, TestExecutionResult result) {
        String id = node.getUniqueId();
        hasEnded |= id.equals(testId);
        boolean hasFailed = result.getStatus() == TestExecutionResult.Status.FAILED;
        if (hasFailed && (contains(id, testId) || contains(testId, id))) {
            end(result.getThrowable().orElseGet(AssertionError::new));
        } else if (result.getStatus() == TestExecutionResult.Status.ABORTED && contains(id, testId)) {
            Exploration.skip(result.getThrowable().map(Throwable::toString).orElse("it was aborted"));
            end(null);
        } else if (hasEnded && (!isAlone || isOutermostClass(id))) {
            end(null);
        }
    }

    // An engine's child.
    private static boolean isOutermostClass(String id) {
        return id.indexOf('/') == id.lastIndexOf('/');
    }

    private static boolean contains(String outer, String inner) {
        return inner.startsWith(outer) && (inner.length() == outer.length() || inner.charAt(outer.length()) == '/');
    }

    private static void end(Throwable failure) {
        if (failure == null) {
            Exploration.pass();
        } else {
            Exploration.fail(failure);
            System.err.println(Failures.describe(failure));
        }
        System.out.flush();
        Runtime.getRuntime().halt(failure == null ? 0 : 1);
    }
}
