package dev.nl2sql.it.pipeline;

import static dev.nl2sql.it.pipeline.Shop.COUNT;
import static dev.nl2sql.it.pipeline.Shop.code;
import static dev.nl2sql.it.pipeline.Shop.number;
import static dev.nl2sql.it.pipeline.Shop.prompt;
import static dev.nl2sql.it.pipeline.Shop.warnings;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nl2sql.Answer;
import dev.nl2sql.Conversation;
import dev.nl2sql.Effort;
import dev.nl2sql.ProblemCode;
import dev.nl2sql.Question;
import dev.nl2sql.Stage;
import dev.nl2sql.model.LanguageModel;
import dev.nl2sql.model.ModelException;
import dev.nl2sql.model.ModelException.Kind;
import dev.nl2sql.model.ModelReply;
import dev.nl2sql.testing.ScriptedModel;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class OverflowTest {
  private static final String QUESTION = "How many orders?";

  @RegisterExtension final Shop shop = new Shop();
  private final List<String> read = new CopyOnWriteArrayList<>();

  @ParameterizedTest
  @EnumSource(Effort.class)
  void aSchemaThatIsTooLongIsCutToItsBestTables(Effort effort) {
    shop.addFillerTables(100);

    Answer answer = shop.builder().effort(effort).model(window(4_500)).ask(QUESTION);

    assertThat(number(answer)).isEqualTo(4);
    assertThat(warnings(answer)).containsExactly(ProblemCode.PROMPT_SHORTENED);
    assertThat(read).allMatch(prompt -> prompt.contains("orders"));
    assertThat(read).noneMatch(prompt -> prompt.contains("TABLE filler_99"));
  }

  @Test
  void oldTurnsGoBeforeASmallSchemaDoes() {
    Conversation conversation = Conversation.empty();
    for (int i = 0; i < 8; i++) {
      conversation =
          conversation.plus(
              Conversation.Turn.of("Turn " + i + " and so on".repeat(45)).withSql(COUNT));
    }

    Answer answer =
        shop.open(shop.fast(window(5_000))).ask(Question.of(QUESTION).after(conversation));

    assertThat(warnings(answer)).containsExactly(ProblemCode.PROMPT_SHORTENED);
    assertThat(read.get(0)).contains("Turn 7", "TABLE customers").doesNotContain("Turn 0");
  }

  @Test
  void aSmallJudgeSeesOnlyTheTablesOfTheQuery() {
    shop.addFillerTables(100);

    Answer answer =
        shop.builder()
            .model(Models::sensible)
            .model(Stage.VERIFICATION, window(3_500))
            .ask(QUESTION);

    assertThat(warnings(answer)).containsExactly(ProblemCode.PROMPT_SHORTENED);
    assertThat(read).singleElement().asString().contains("TABLE orders").doesNotContain("filler");
  }

  @Test
  void whatCannotFitFailsAfterAFewTries() {
    shop.addFillerTables(100);

    Answer answer = shop.fast(window(10)).ask(QUESTION);

    assertThat(code(answer)).isEqualTo(ProblemCode.MODEL_REJECTED);
    assertThat(answer.usage().modelCalls()).isBetween(2, 5);
  }

  @Test
  void aReplyToASilentlyCutPromptIsNotUsed() {
    shop.addFillerTables(120);
    LanguageModel cutting =
        request -> {
          int tokens = Models.text(request).length() / 3;
          return tokens > 2_048
              ? ModelReply.of("SELECT 42").withTokens(1_024, 3)
              : ModelReply.of(COUNT).withTokens(tokens, 8);
        };

    Answer answer = shop.fast(cutting).schemaTokenBudget(8_000).ask(QUESTION);

    assertThat(number(answer)).isEqualTo(4);
    assertThat(warnings(answer))
        .containsExactly(ProblemCode.PROMPT_TRUNCATED, ProblemCode.PROMPT_SHORTENED);
    assertThat(answer.warnings().get(0).detail()).contains("only 1024", "OLLAMA_CONTEXT_LENGTH");
  }

  @Test
  void paddingThatATokenizerPacksTightlyIsNotTakenForACut() {
    ScriptedModel model =
        ScriptedModel.replying().thenReply(ModelReply.of(COUNT).withTokens(1_100, 8));

    Answer answer = shop.fast(model).sqlRule("=".repeat(20_000)).ask(QUESTION);

    assertThat(number(answer)).isEqualTo(4);
    assertThat(answer.warnings()).isEmpty();
  }

  private LanguageModel window(int characters) {
    return request -> {
      if (Models.text(request).length() > characters) {
        throw new ModelException(Kind.CONTEXT_OVERFLOW, "The prompt is too long.");
      }
      read.add(Models.text(request));
      return Models.sensible(request);
    };
  }
}
