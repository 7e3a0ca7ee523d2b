package dev.nl2sql.examples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nl2sql.Answer;
import dev.nl2sql.Effort;
import dev.nl2sql.Nl2Sql;
import dev.nl2sql.sql.Catalog;
import dev.nl2sql.sql.Dialect;
import dev.nl2sql.sql.SqlGuard;
import dev.nl2sql.sql.Table;
import dev.nl2sql.sql.TableName;
import dev.nl2sql.testing.ScriptedModel;
import dev.nl2sql.validation.ValidationRequest;
import dev.nl2sql.validation.Verdict;
import dev.nl2sql.view.UserView;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** How to test your own code that uses the library, with no model and no key. */
class WithoutAModelTest {
  @Test
  void aScriptedModelStandsInForTheRealOne(@TempDir Path folder) throws SQLException {
    ScriptedModel model = ScriptedModel.replying("SELECT sum(amount) FROM orders");

    Answer answer =
        Nl2Sql.builder()
            .jdbcUrl(ExampleDatabase.createIn(folder))
            .model(model)
            .effort(Effort.FAST)
            .ask("What did we sell in all?");

    assertThat(answer.result().orElseThrow().scalar()).isEqualTo(330L);
    assertThat(model.requests().get(0).messages().get(1).text())
        .contains("What did we sell in all?");
  }

  @Test
  void aValidatorIsTestedWithNoDatabaseEither() {
    Table orders = Table.builder(TableName.of("orders")).column("card_number", "TEXT").build();
    UserView view =
        UserView.builder(SqlGuard.builder(Dialect.sqlite(), Catalog.of(List.of(orders))).build())
            .build();

    Verdict verdict =
        new NoCardNumbers()
            .validate(
                ValidationRequest.of(
                    view, view.check("SELECT * FROM orders").query().orElseThrow()));

    assertThat(verdict.action()).isEqualTo(Verdict.Action.REFUSE);
  }
}
