package dev.nl2sql.assistant;

import dev.nl2sql.Effort;
import dev.nl2sql.Nl2Sql;
import dev.nl2sql.Nl2SqlBuilder;
import dev.nl2sql.User;
import dev.nl2sql.access.AccessPolicy;
import dev.nl2sql.assistant.dashboard.Dashboard;
import dev.nl2sql.jdbc.testing.TestDatabase;
import dev.nl2sql.jdbc.testing.TestEngine;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.TestInstance;

/** Gives a test class a tea shop with knowledge, a policy and dashboards. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class TeaShopTest {
  static final User CLERK = User.named("cleo").withRole("clerk");
  static final User PORTER = User.named("pat").withRole("porter");
  static final User BOSS = User.named("bo").withRole("boss");

  private final List<Nl2Sql> opened = new ArrayList<>();
  TestDatabase database;
  Nl2Sql shop;

  @BeforeAll
  void openShop() {
    database =
        TestEngine.SQLITE
            .create()
            .execute(
                "CREATE TABLE orders(id INT PRIMARY KEY, placed DATE, region TEXT, channel TEXT,"
                    + " status TEXT, amount DECIMAL(10,2), outlay DECIMAL(10,2))",
                "INSERT INTO orders VALUES (1,'2025-01-05','east','web','P',10,4),"
                    + " (2,'2025-02-05','east','app','P',20,9), (3,'2025-03-05','west','web','X',70,30)",
                "CREATE TABLE staff(id INT PRIMARY KEY, salary INT)",
                "CREATE TABLE parcels(id INT PRIMARY KEY, city TEXT, weight INT, phone_type TEXT)",
                "INSERT INTO parcels VALUES (1,'Oslo',3,'home'), (2,'Lima',5,'work')");
    shop = open(builder -> builder.policy(AccessPolicy.load(resource("policy.yaml"))));
  }

  @AfterAll
  void closeShop() {
    opened.forEach(Nl2Sql::close);
    database.close();
  }

  Nl2Sql open(Consumer<Nl2SqlBuilder> settings) {
    Nl2SqlBuilder builder =
        Nl2Sql.builder()
            .jdbcUrl(database.url())
            .environment(Map.of())
            .effort(Effort.FAST)
            .knowledge(resource("knowledge"));
    settings.accept(builder);
    Nl2Sql nl2sql = builder.build();
    opened.add(nl2sql);
    return nl2sql;
  }

  Assistant as(User user) {
    return Assistant.builder(shop)
        .dashboards(Dashboard.load(resource("dashboards.yaml")))
        .build()
        .forUser(user);
  }

  static Path resource(String name) {
    try {
      return Path.of(TeaShopTest.class.getResource("teashop/" + name).toURI());
    } catch (URISyntaxException e) {
      throw new IllegalStateException(e);
    }
  }
}
