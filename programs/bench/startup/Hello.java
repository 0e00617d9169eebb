/** The least that a program can do, so that only the VM's start and exit are timed. */
public class Hello {
  public static void main(String[] args) {
    System.out.println("Hello, world");
  }
}
