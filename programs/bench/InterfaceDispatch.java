/** Evaluates an expression tree, so most call sites see several receiver classes. */
public class InterfaceDispatch {
  private static final int POINTS = 600_000;

  interface Expression {
    int evaluate(int x);
  }

  record Constant(int value) implements Expression {
    @Override
    public int evaluate(int x) {
      return value;
    }
  }

  record Variable() implements Expression {
    @Override
    public int evaluate(int x) {
      return x;
    }
  }

  record Sum(Expression left, Expression right) implements Expression {
    @Override
    public int evaluate(int x) {
      return left.evaluate(x) + right.evaluate(x);
    }
  }

  record Product(Expression left, Expression right) implements Expression {
    @Override
    public int evaluate(int x) {
      return left.evaluate(x) * right.evaluate(x);
    }
  }

  record Larger(Expression left, Expression right) implements Expression {
    @Override
    public int evaluate(int x) {
      return Math.max(left.evaluate(x), right.evaluate(x));
    }
  }

  record Negation(Expression operand) implements Expression {
    @Override
    public int evaluate(int x) {
      return -operand.evaluate(x);
    }
  }

  public static void main(String[] args) {
    Expression x = new Variable();
    Expression quadratic = new Sum(new Product(new Sum(x, new Constant(3)), x), new Negation(new Constant(7)));
    Expression formula = new Sum(new Larger(quadratic, new Negation(quadratic)), new Product(new Constant(5), x));

    long start = System.nanoTime();
    long checksum = 0;
    for (int i = 0; i < POINTS; i++) {
      checksum += formula.evaluate(i % 1000);
    }
    long elapsed = System.nanoTime() - start;

    long expected = 0;
    for (int i = 0; i < 1000; i++) {
      expected += (long) (POINTS / 1000) * (Math.abs((i + 3) * i - 7) + 5 * i);
    }
    if (checksum != expected) {
      throw new AssertionError(checksum + " should be " + expected);
    }
    System.out.println("InterfaceDispatch " + checksum + " " + elapsed);
  }
}
