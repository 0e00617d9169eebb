package peep;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.extension.ExtendWith;
import peep.junit.ExploreExtension;

/**
 * Runs a JUnit 5 test, or each test of a class, under many schedules of its threads. It fails if any of them does, or if
 * it never has two threads to choose between. On a JVM other than Peep it runs once, and says so.
 */
@Documented
@Inherited
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.METHOD, ElementType.TYPE, ElementType.ANNOTATION_TYPE})
@ExtendWith(ExploreExtension.class)
public @interface Explore {
    /** The seeds to try, such as {@code "1..5000"}. The default is the first thousand. */
    String seeds() default "";

    /** When to stop, such as {@code "2m"}. The default is 30 seconds, unless seeds are given. */
    String time() default "";

    /** Any of {@code stale-reads}, {@code spurious-wakeups} and {@code timeouts}, or {@code all}. */
    String[] tries() default {};

    /** How long a thread may be held up while sleeps and timeouts end, in milliseconds. With 0 they are trusted. */
    int stall() default -1;

    /** Whether a data race is a failure too. */
    boolean races() default false;

    /** Fields whose races are not, such as {@code "Cache.hits"}. */
    String[] ignoreRaces() default {};
}
