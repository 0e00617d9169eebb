// exit-status: 1

/** The main class's initialiser fails inside the launcher's own call. */
public class MainInitializerFails {
  static {
    System.out.println("initialising");
    Integer.parseInt("expected");
  }

  public static void main(String[] args) {
    System.out.println("must not run");
  }
}
