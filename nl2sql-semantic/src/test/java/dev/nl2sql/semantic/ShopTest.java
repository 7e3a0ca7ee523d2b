package dev.nl2sql.semantic;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nl2sql.Answer;
import dev.nl2sql.Nl2Sql;
import dev.nl2sql.Nl2SqlBuilder;
import dev.nl2sql.Problem;
import dev.nl2sql.jdbc.testing.TestDatabase;
import dev.nl2sql.jdbc.testing.TestEngine;
import dev.nl2sql.model.Message;
import dev.nl2sql.testing.ScriptedModel;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test the shop in SQLite, and closes the instances that it builds. */
abstract class ShopTest {
  private static TestDatabase shared;
  private static Nl2Sql plain;

  @TempDir Path folder;
  private TestDatabase own;
  private final List<Nl2Sql> opened = new ArrayList<>();

  @BeforeAll
  static void createTheShop() {
    shared = Shop.create(TestEngine.SQLITE);
    plain = Shop.builder(shared).knowledge(Shop.resource("shop.yaml")).build();
  }

  @AfterAll
  static void dropTheShop() {
    plain.close();
    shared.close();
  }

  @AfterEach
  void close() {
    opened.forEach(Nl2Sql::close);
    Optional.ofNullable(own).ifPresent(TestDatabase::close);
  }

  TestDatabase database() {
    return own == null ? shared : own;
  }

  /** Gives this test a shop that it may change. */
  TestDatabase ownDatabase() {
    own = Shop.create(TestEngine.SQLITE);
    return own;
  }

  Nl2Sql open(UnaryOperator<Nl2SqlBuilder> settings) {
    Nl2Sql nl2sql = settings.apply(Shop.builder(database())).build();
    opened.add(nl2sql);
    return nl2sql;
  }

  /** An instance with the datasets of {@code shop.yaml}. */
  Nl2Sql shop(UnaryOperator<Nl2SqlBuilder> settings) {
    return open(builder -> settings.apply(builder.knowledge(Shop.resource("shop.yaml"))));
  }

  Nl2Sql shop() {
    return own == null ? plain : shop(builder -> builder);
  }

  Path file(String name, String content) {
    try {
      return Files.writeString(folder.resolve(name), content);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static String rows(Answer answer) {
    assertThat(answer.problem()).isEmpty();
    // SQLite gives a whole sum as 5 or as 5.0, depending on what was added up.
    return answer.result().orElseThrow().rows().toString().replaceAll("\\.0\\b", "");
  }

  static String detail(Answer answer) {
    return answer.problem().orElseThrow().detail();
  }

  static List<String> warnings(Answer answer) {
    return answer.warnings().stream().map(Problem::message).toList();
  }

  static String prompt(ScriptedModel model, int call) {
    return model.requests().get(call).messages().stream().map(Message::text).collect(joining("\n"));
  }
}
