package dev.nl2sql.examples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nl2sql.Answer;
import dev.nl2sql.Effort;
import dev.nl2sql.Nl2Sql;
import dev.nl2sql.ProblemCode;
import dev.nl2sql.Session;
import dev.nl2sql.testing.ScriptedModel;
import java.nio.file.Path;
import java.sql.SQLException;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MultiTenantTest {
  private static final String TOTAL = "SELECT sum(amount) FROM invoices";
  private static final String TABLES =
      """
      CREATE TABLE invoices(tenant_id INTEGER, seller TEXT, amount INTEGER, cost INTEGER);
      INSERT INTO invoices VALUES (1, 'ana', 100, 60), (1, 'bo', 20, 5), (2, 'ana', 3, 1);
      CREATE TABLE currencies(code TEXT);
      INSERT INTO currencies VALUES ('EUR'), ('CNY');
      """;

  @AutoClose private MultiTenant service;

  @BeforeEach
  void start(@TempDir Path folder) throws SQLException {
    service = open(ExampleDatabase.createIn(folder, TABLES));
  }

  @Test
  void theSameQuestionAndSqlGiveEachTenantItsOwnFigure() {
    Answer first = session("root", 1, "admin").ask("What have we billed?");
    Answer second = session("root", 2, "admin").ask("What have we billed?");

    assertThat(scalar(first)).isEqualTo(120L);
    assertThat(scalar(second)).isEqualTo(3L);
    assertThat(second.isFromCache()).isFalse();
  }

  @Test
  void namingAnotherTenantFindsNothing() {
    Session admin = session("root", 1, "admin");

    assertThat(scalar(admin.run("SELECT count(*) FROM invoices WHERE tenant_id = 2")))
        .isEqualTo(0L);
    assertThat(scalar(admin.run("SELECT count(*) FROM currencies"))).isEqualTo(2L);
  }

  @Test
  void aSellerSeesTheirOwnInvoicesWithoutTheCost() {
    Session ana = session("ana", 1, "seller");

    assertThat(scalar(ana.run(TOTAL))).isEqualTo(100L);
    assertThat(ana.run("SELECT cost FROM invoices").problem().orElseThrow().code())
        .isEqualTo(ProblemCode.UNKNOWN_COLUMN);
  }

  @Test
  void anUnknownRoleIsRefused() {
    assertThat(session("eve", 1, "guest").run(TOTAL).problem().orElseThrow().code())
        .isEqualTo(ProblemCode.ACCESS_DENIED);
  }

  @Test
  void aTableWithoutTheTenantsColumnIsNotRead(@TempDir Path other) throws SQLException {
    try (MultiTenant grown =
        open(ExampleDatabase.createIn(other, TABLES + "CREATE TABLE notes(text TEXT);"))) {
      Answer answer =
          grown.sessionOf(new MultiTenant.Account("root", 1, "admin")).run("SELECT * FROM notes");

      assertThat(answer.status()).isEqualTo(Answer.Status.REFUSED);
    }
  }

  private static MultiTenant open(String url) {
    return new MultiTenant(
        Nl2Sql.builder()
            .jdbcUrl(url)
            .model(ScriptedModel.replying(TOTAL, TOTAL))
            .effort(Effort.FAST));
  }

  private Session session(String name, long tenant, String role) {
    return service.sessionOf(new MultiTenant.Account(name, tenant, role));
  }

  private static Object scalar(Answer answer) {
    return answer.result().orElseThrow().scalar();
  }
}
