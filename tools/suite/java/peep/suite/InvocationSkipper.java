package peep.suite;

import org.junit.jupiter.api.extension.ConditionEvaluationResult;
import org.junit.jupiter.api.extension.ExecutionCondition;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Skips each invocation of a template, which by then has its name. */
public final class InvocationSkipper implements ExecutionCondition {
    /** For the service loader. */
    public InvocationSkipper() {}

    @Override
    public ConditionEvaluationResult evaluateExecutionCondition(ExtensionContext context) {
        return context.getUniqueId().contains("/[test-template-invocation:")
                ? ConditionEvaluationResult.disabled("it runs by itself")
                : ConditionEvaluationResult.enabled(null);
    }
}
