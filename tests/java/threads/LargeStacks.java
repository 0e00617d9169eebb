// gc-stress: off

import static support.Output.attemptWithMessage;

/** The size that a thread asks for also holds for recursion that passes through native methods. */
public class LargeStacks {
  static final class Recursing extends ClassLoader {
    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
      int depth = Integer.parseInt(name);
      if (depth == 4000) {
        throw new ClassNotFoundException("at the bottom");
      }
      return Class.forName(Integer.toString(depth + 1), false, this);
    }
  }

  public static void main(String[] args) throws InterruptedException {
    Runnable work = () -> attemptWithMessage("through forName", () -> Class.forName("0", false, new Recursing()));
    Thread thread = new Thread(null, work, "large", 512 << 20);
    thread.start();
    thread.join();
  }
}
