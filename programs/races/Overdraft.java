/** Every method is synchronized, but the lock is let go between the check and the withdrawal. */
public class Overdraft {
  private int balance = 100;

  synchronized int balance() {
    return balance;
  }

  synchronized void withdraw(int amount) {
    balance -= amount;
  }

  void pay(int amount) {
    if (balance() >= amount) {
      withdraw(amount);
    }
  }

  public static void main(String[] args) throws InterruptedException {
    Overdraft account = new Overdraft();
    Thread first = new Thread(() -> account.pay(70), "first");
    Thread second = new Thread(() -> account.pay(60), "second");
    first.start();
    second.start();
    first.join();
    second.join();
    assert account.balance() >= 0 : "the balance is " + account.balance();
  }
}
