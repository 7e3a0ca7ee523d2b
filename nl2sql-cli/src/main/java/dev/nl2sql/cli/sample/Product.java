package dev.nl2sql.cli.sample;

import static dev.nl2sql.cli.sample.Product.Category.BOOKS;
import static dev.nl2sql.cli.sample.Product.Category.CLOTHING;
import static dev.nl2sql.cli.sample.Product.Category.ELECTRONICS;
import static dev.nl2sql.cli.sample.Product.Category.GROCERIES;
import static dev.nl2sql.cli.sample.Product.Category.KITCHEN;
import static dev.nl2sql.cli.sample.Product.Category.OUTDOORS;

import java.util.List;

/**
 * Something that the shop sells. Money is in whole quarters, because SQLite sums decimals in
 * binary, where only such fractions are exact.
 *
 * @param popularity how often it is chosen, relative to the other products
 */
record Product(int id, Category category, String name, double price, double cost, int popularity) {
  static final List<Product> ALL =
      List.of(
          new Product(1, ELECTRONICS, "Wireless Earbuds", 59.00, 34.00, 14),
          new Product(2, ELECTRONICS, "Smart Watch", 129.00, 82.50, 6),
          new Product(3, ELECTRONICS, "Bluetooth Speaker", 45.50, 26.00, 10),
          new Product(4, ELECTRONICS, "Mechanical Keyboard", 84.00, 51.25, 6),
          new Product(5, ELECTRONICS, "Power Bank", 27.50, 14.00, 13),
          new Product(6, ELECTRONICS, "Desk Lamp", 32.00, 16.75, 8),
          new Product(7, KITCHEN, "Espresso Maker", 119.00, 71.00, 5),
          new Product(8, KITCHEN, "Cast Iron Pan", 38.50, 19.25, 9),
          new Product(9, KITCHEN, "Chef's Knife", 54.00, 25.50, 7),
          new Product(10, KITCHEN, "Rice Cooker", 69.00, 40.00, 8),
          new Product(11, KITCHEN, "Glass Teapot", 22.50, 9.75, 9),
          new Product(12, KITCHEN, "Bamboo Steamer", 16.00, 6.50, 7),
          new Product(13, CLOTHING, "Rain Jacket", 79.00, 36.00, 8),
          new Product(14, CLOTHING, "Wool Sweater", 64.50, 29.00, 8),
          new Product(15, CLOTHING, "Running Shoes", 89.00, 44.50, 9),
          new Product(16, CLOTHING, "Cotton T-Shirt", 15.50, 5.25, 18),
          new Product(17, CLOTHING, "Denim Jeans", 49.00, 21.00, 10),
          new Product(18, CLOTHING, "Silk Scarf", 34.00, 13.50, 5),
          new Product(19, OUTDOORS, "Camping Tent", 139.00, 80.00, 4),
          new Product(20, OUTDOORS, "Hiking Backpack", 72.00, 35.75, 7),
          new Product(21, OUTDOORS, "Sleeping Bag", 58.00, 30.00, 5),
          new Product(22, OUTDOORS, "Water Bottle", 14.50, 4.75, 16),
          new Product(23, OUTDOORS, "Yoga Mat", 26.00, 10.50, 10),
          new Product(24, OUTDOORS, "Bike Helmet", 43.50, 22.00, 5),
          new Product(25, BOOKS, "World Atlas", 35.00, 20.00, 4),
          new Product(26, BOOKS, "Sichuan Cookbook", 28.50, 15.00, 7),
          new Product(27, BOOKS, "Mystery Novel", 12.50, 6.25, 14),
          new Product(28, BOOKS, "Bedtime Stories", 11.00, 5.00, 10),
          new Product(29, BOOKS, "Bird Field Guide", 19.50, 10.25, 4),
          new Product(30, BOOKS, "Poetry Anthology", 17.00, 8.50, 3),
          new Product(31, GROCERIES, "Green Tea", 13.50, 6.00, 17),
          new Product(32, GROCERIES, "Coffee Beans", 18.00, 10.00, 20),
          new Product(33, GROCERIES, "Olive Oil", 14.00, 8.75, 11),
          new Product(34, GROCERIES, "Dark Chocolate", 6.50, 3.00, 16),
          new Product(35, GROCERIES, "Wildflower Honey", 11.50, 6.25, 8),
          new Product(36, GROCERIES, "Mixed Nuts", 9.75, 5.50, 12));

  enum Category {
    ELECTRONICS(1, "Electronics"),
    KITCHEN(2, "Kitchen"),
    CLOTHING(3, "Clothing"),
    OUTDOORS(4, "Outdoors"),
    BOOKS(5, "Books"),
    GROCERIES(6, "Groceries");

    final int id;
    final String title;

    Category(int id, String title) {
      this.id = id;
      this.title = title;
    }
  }
}
