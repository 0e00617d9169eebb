/** The least that a VM can do: no lambdas, no concatenation, no other classes. */
public class Hello {
  public static void main(String[] args) {
    System.out.println("Hello, world");
    System.out.println(args.length);
  }
}
