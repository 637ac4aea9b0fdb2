package shop;

import java.util.ArrayList;
import java.util.List;

public class Cart {
  public record Item(String name, int cents) {}

  private final List<Item> items = new ArrayList<>();

  public void add(String name, int cents) {
    if (cents < 0) throw new IllegalArgumentException("cents: " + cents);
    items.add(new Item(name, cents));
  }

  public int total() {
    int total = 0;
    for (Item item : items) total += item.cents();
    return total;
  }

  @Deprecated(since = "2")
  public Object sum() {
    return total();
  }

  public static void main(String[] args) {
    Cart cart = new Cart();
    cart.add("Tea", 350);
    cart.add("Bread", 275);
    System.out.println(cart.items.size() + " items cost " + cart.total() + " cents");
  }
}
