package dev.nl2sql.it.pipeline;

import static dev.nl2sql.it.pipeline.Shop.CLEAR;
import static dev.nl2sql.it.pipeline.Shop.COUNT;
import static dev.nl2sql.it.pipeline.Shop.OK;
import static dev.nl2sql.it.pipeline.Shop.code;
import static dev.nl2sql.it.pipeline.Shop.number;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nl2sql.Answer;
import dev.nl2sql.ConfigurationException;
import dev.nl2sql.Nl2Sql;
import dev.nl2sql.Nl2SqlBuilder;
import dev.nl2sql.Problem;
import dev.nl2sql.ProblemCode;
import dev.nl2sql.Usage;
import dev.nl2sql.generation.Candidate;
import dev.nl2sql.intent.Intent;
import dev.nl2sql.jdbc.JdbcDatabase;
import dev.nl2sql.model.ModelReply;
import dev.nl2sql.retry.RetryPolicy;
import dev.nl2sql.retry.RetryRequest;
import dev.nl2sql.testing.ScriptedModel;
import dev.nl2sql.validation.Verdict;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

public class ExtensionTest {
  @RegisterExtension final Shop shop = new Shop();

  @Test
  void aGeneratorThatNeedsNoModelSpendsNoCall() {
    ScriptedModel model = ScriptedModel.replying(CLEAR, "SELECT 7", OK);
    Nl2Sql nl2sql =
        shop.open(
            shop.builder()
                .model(model)
                .generator(
                    request ->
                        request.inquiry().question().text().equals("count")
                            ? Candidate.of(COUNT)
                            : Candidate.abstain()));

    Answer own = nl2sql.ask("count");

    assertThat(number(own)).isEqualTo(4);
    assertThat(own.usage()).isEqualTo(Usage.none());
    assertThat(own.reasons().generator()).isEqualTo("custom");
    assertThat(number(nl2sql.ask("Something else"))).isEqualTo(7);
  }

  @Test
  void rewrittenSqlStillPassesTheGuard() {
    Answer rewritten =
        shop.fast(ScriptedModel.replying("SELECT COUNT(*) FROM purchases"))
            .rewriter(request -> Candidate.of(request.sql().replace("purchases", "orders")))
            .ask("How many?");
    Answer harmful =
        shop.fast(request -> ModelReply.of(COUNT))
            .rewriter(request -> Candidate.of("DELETE FROM orders"))
            .ask("How many?");

    assertThat(rewritten.sql()).contains(COUNT);
    assertThat(rewritten.draftSql()).contains("SELECT COUNT(*) FROM purchases");
    assertThat(code(harmful)).isEqualTo(ProblemCode.NOT_READ_ONLY);
  }

  @Test
  void aValidatorCanWarnOrRefuseAndARefusalIsNotRetried() {
    Answer warned =
        shop.fast(ScriptedModel.replying(COUNT))
            .validator(request -> Verdict.warn("Figures are provisional."))
            .ask("How many?");
    Answer refused =
        shop.fast(ScriptedModel.replying(COUNT))
            .validator(request -> Verdict.repair("Hm."))
            .validator(request -> Verdict.refuse("Not today."))
            .ask("How many?");

    assertThat(warned.warnings())
        .extracting(Problem::message)
        .containsExactly("Figures are provisional.");
    assertThat(refused.status()).isEqualTo(Answer.Status.REFUSED);
    assertThat(refused.problem().orElseThrow().message()).isEqualTo("Not today.");
  }

  @Test
  void aValidatorThatBreaksStopsTheQueryAndIsNamed() {
    Answer answer =
        shop.fast(ScriptedModel.replying(COUNT)).validator(request -> null).ask("How many?");

    assertThat(code(answer)).isEqualTo(ProblemCode.EXTENSION_FAILED);
    assertThat(answer.problem().orElseThrow().detail()).contains("ExtensionTest", "returned null");
    assertThat(answer.result()).isEmpty();
  }

  @Test
  void aModelThatBreaksIsNamedInPlaceOfTheStageThatCalledIt() {
    Answer answer =
        shop.fast(ScriptedModel.replying(COUNT))
            .model(
                request -> {
                  throw new IllegalStateException("no client");
                })
            .ask("How many?");

    assertThat(code(answer)).isEqualTo(ProblemCode.EXTENSION_FAILED);
    assertThat(answer.problem().orElseThrow().detail())
        .startsWith(ExtensionTest.class.getName())
        .endsWith("threw java.lang.IllegalStateException: no client");
  }

  @Test
  void aVerifierThatRefusesWithholdsTheRows() {
    Answer answer =
        shop.fast(ScriptedModel.replying(COUNT))
            .verifier(request -> Verdict.refuse("Too few to show."))
            .ask("How many?");

    assertThat(answer.status()).isEqualTo(Answer.Status.REFUSED);
    assertThat(answer.result()).isEmpty();
  }

  @Test
  void anOwnAnalyzerRunsAtEveryEffort() {
    Answer answer =
        shop.fast(ScriptedModel.replying())
            .intentAnalyzer(request -> Intent.unanswerable("Ask about sales."))
            .ask("Tell a joke");

    assertThat(answer.problem().orElseThrow().message()).isEqualTo("Ask about sales.");
  }

  @Test
  void twoDiscoveredCandidatesAreAnErrorUnlessTheBuilderChooses(@TempDir Path folder)
      throws IOException {
    Path services = Files.createDirectories(folder.resolve("META-INF/services"));
    Files.writeString(
        services.resolve(RetryPolicy.class.getName()),
        Once.class.getName() + "\n" + AlsoOnce.class.getName());
    try (URLClassLoader loader =
        new URLClassLoader(new URL[] {folder.toUri().toURL()}, getClass().getClassLoader())) {
      Nl2SqlBuilder builder = shop.fast(ScriptedModel.replying("no", COUNT)).classLoader(loader);

      assertThatThrownBy(builder::build)
          .isInstanceOf(ConfigurationException.class)
          .hasMessageContainingAll("$Once", "$AlsoOnce");
      assertThat(number(builder.retryPolicy(RetryPolicy.maxAttempts(2)).ask("How many?")))
          .isEqualTo(4);
    }
  }

  @Test
  void withDiscoveryOffTheGuardStillStands() {
    try (JdbcDatabase database = JdbcDatabase.builder().jdbcUrl(shop.database().url()).build();
        Nl2Sql nl2sql = Nl2Sql.builder().discovery(false).database(database).build()) {
      assertThat(code(nl2sql.run("DELETE FROM orders"))).isEqualTo(ProblemCode.NOT_READ_ONLY);
      assertThat(number(nl2sql.run(COUNT))).isEqualTo(4);
    }
  }

  /** A policy for discovery to find. */
  public static class Once implements RetryPolicy {
    @Override
    public Decision decide(RetryRequest request) {
      return Decision.STOP;
    }
  }

  /** A rival. */
  public static final class AlsoOnce extends Once {}
}
