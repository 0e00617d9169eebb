package peep.suite;

import java.util.HashMap;
import java.util.Map;
import java.util.function.IntConsumer;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.reporting.ReportEntry;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.TestPlan;
import peep.internal.Suite;

/** Tells the tool how tests fare, and the VM whose work is being done. */
final class Execution implements TestExecutionListener {
    interface Notes {
        void note(String kind, String... details);
    }

    // A thread that never stops gets this many time slices after its test.
    private static final int MOST_LAST_TURNS = 200;

    private final Notes notes;
    private final IntConsumer beginShare;
    private final Map<TestIdentifier, String> labels = new HashMap<>();
    private TestPlan plan;
    private TestIdentifier judged;

    Execution(Notes notes, IntConsumer beginShare) {
        this.notes = notes;
        this.beginShare = beginShare;
    }

    /** A factory is one test, since those that it makes share whatever it has done. */
    static boolean isJudged(TestIdentifier node) {
        return node.isTest() || Names.lastSegment(node).getType().equals("test-factory");
    }

    @Override
    public void testPlanExecutionStarted(TestPlan started) {
        plan = started;
        beginShare.accept(Suite.SETUP);
    }

    @Override
    public void testPlanExecutionFinished(TestPlan finished) {
        beginShare.accept(Suite.NONE);
    }

    @Override
    public void dynamicTestRegistered(TestIdentifier node) {
        if (judged != null) {
            return;
        }
        String outer = plan.getParent(node).map(labels::get).orElse("");
        labels.put(node, outer + Names.label(node.getDisplayName()));
        if (isJudged(node)) {
            notes.note("invocation", node.getUniqueId(), labels.get(node));
        }
        beginShare.accept(Suite.SETUP);
    }

    @Override
    public void executionSkipped(TestIdentifier node, String reason) {
        if (judged == null) {
            notes.note("skipped", node.getUniqueId(), String.valueOf(reason));
        }
    }

    @Override
    public void executionStarted(TestIdentifier node) {
        if (judged != null) {
            return;
        }
        if (isJudged(node)) {
            judged = node;
            beginShare.accept(Suite.OWN);
            notes.note("started", node.getUniqueId());
        } else if (makesArguments(node)) {
            beginShare.accept(Suite.NONE);
        }
    }

    @Override
    public void executionFinished(TestIdentifier node, TestExecutionResult result) {
        boolean isTestOver = node.equals(judged);
        if (isTestOver) {
            letStartedThreadsRun();
            judged = null;
        }
        if (result.getStatus() != TestExecutionResult.Status.SUCCESSFUL) {
            sendTrouble(judged != null ? judged : node, result);
        }
        if (isTestOver) {
            beginShare.accept(plan.getParent(node).filter(Execution::makesArguments).isPresent() ? Suite.NONE : Suite.SETUP);
            notes.note("finished", node.getUniqueId());
        } else if (judged == null && makesArguments(node)) {
            beginShare.accept(Suite.SETUP);
        }
    }

    @Override
    public void reportingEntryPublished(TestIdentifier node, ReportEntry entry) {
        String mark = entry.getKeyValuePairs().get("peep.explore");
        if (mark != null) {
            String[] details = mark.split("\n");
            details[0] = node.getUniqueId();
            notes.note("marked", details);
        }
    }

    // The arguments of all its invocations are made for each.
    private static boolean makesArguments(TestIdentifier node) {
        return Names.lastSegment(node).getType().equals("test-template");
    }

    private void sendTrouble(TestIdentifier node, TestExecutionResult result) {
        Throwable cause = result.getThrowable().orElse(null);
        if (result.getStatus() == TestExecutionResult.Status.FAILED) {
            notes.note("failed", node.getUniqueId(), cause != null ? Failures.describe(cause) : "");
            Suite.noteFailure(cause);
        } else if (!node.equals(judged)) {
            notes.note("skipped", node.getUniqueId(), cause != null ? String.valueOf(cause.getMessage()) : "");
        }
    }

    private static void letStartedThreadsRun() {
        for (int turn = 0; turn < MOST_LAST_TURNS && Suite.canStartedThreadRun(); turn++) {
            Thread.yield();
        }
    }
}
