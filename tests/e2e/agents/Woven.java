import org.aspectj.lang.ProceedingJoinPoint;
import org.aspectj.lang.annotation.Around;
import org.aspectj.lang.annotation.Aspect;

/** An aspect that AspectJ weaves into Price as that is loaded. */
@Aspect
public class Woven {
  @Around("execution(int Price.of(..))")
  public Object twice(ProceedingJoinPoint call) throws Throwable {
    return 2 * (Integer) call.proceed();
  }

  public static void main(String[] args) {
    System.out.println(new Price().of("abc"));
  }
}
