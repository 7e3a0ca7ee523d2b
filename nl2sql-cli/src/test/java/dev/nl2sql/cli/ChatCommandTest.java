package dev.nl2sql.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nl2sql.Effort;
import dev.nl2sql.Nl2Sql;
import dev.nl2sql.Question;
import dev.nl2sql.cli.text.Lines;
import java.io.IOException;
import java.io.StringWriter;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import org.junit.jupiter.api.Test;

class ChatCommandTest extends CommandTest {
  private static final String ALL = "SELECT COUNT(*) AS n FROM orders";
  private static final String PAID = ALL + " WHERE status = 'paid'";

  @Test
  void keepsTheConversationUntilToldToForgetIt() throws InterruptedException {
    model.reply(ALL, PAID, ALL);
    cli.input("Tally the orders\r\n\r\nOnly the paid\r\n/new\r\nAgain\r\n/quit\r\nNever asked\r\n");

    Cli.Result result = cli.run("chat", "--db", shop, "--effort", "fast", "--format", "csv");

    assertThat(result.status()).isZero();
    assertThat(result.out()).isEqualTo("n\n4\nn\n2\nn\n4\n");
    assertThat(model.nextRequest()).contains("Tally the orders");
    assertThat(model.nextRequest()).contains("Tally the orders", ALL, "Only the paid");
    assertThat(model.nextRequest()).doesNotContain("Tally the orders");
  }

  @Test
  void takesAnOptionsNumberAndRepliesWithALineOfJsonEach() {
    model.reply(CLARIFICATION, ALL);
    cli.input("Who is the best customer?\n" + "x".repeat(5000) + "\n/help\n2\n");

    Cli.Result result =
        cli.run("chat", "--db", shop, "--effort", "fast", "--format", "json", "--show-prompts");

    assertThat(result.jsonLines())
        .extracting(reply -> reply.get("status").asText().replace("refused", "failed"))
        .containsExactly("needs_clarification", "failed", "command", "answered");
    assertThat(result.err().substring(result.err().lastIndexOf("generation: user")))
        .contains("By number of orders");
  }

  @Test
  void goesOnAfterAQuestionIsInterrupted() throws IOException {
    model.stall();
    model.reply(ALL);
    Queue<String> messages = new ArrayDeque<>(List.of("Slow", "How many orders?"));
    ChatInput keyboard =
        new ChatInput() {
          @Override
          public Lines.Line next() {
            return messages.isEmpty() ? null : new Lines.Line(1, messages.remove(), "");
          }

          @Override
          public void onInterrupt(Runnable action) {
            if (!messages.isEmpty()) {
              try {
                model.nextRequest();
              } catch (InterruptedException e) {
                throw new AssertionError(e);
              }
              action.run();
            }
          }
        };
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    Console console = cli.console(out, err);

    try (Nl2Sql nl2sql =
        Nl2Sql.builder()
            .jdbcUrl("jdbc:sqlite:" + shop)
            .environment(model.environment())
            .effort(Effort.FAST)
            .build()) {
      new Chat(
              nl2sql,
              new ChatFeedback(Optional.empty(), nl2sql),
              Question::of,
              keyboard,
              Format.CSV,
              console,
              new Progress(console, false))
          .run();
    }

    assertThat(err.toString()).startsWith("Cancelled.");
    assertThat(out).hasToString("n\n4\n");
  }
}
