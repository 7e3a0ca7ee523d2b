package dev.nl2sql.cli.chat;

import dev.nl2sql.ConfigurationException;
import dev.nl2sql.QueryResult;
import dev.nl2sql.Session;
import dev.nl2sql.assistant.chart.Chart;
import dev.nl2sql.assistant.chart.ChartType;
import dev.nl2sql.cli.answer.ChartOptions;
import dev.nl2sql.cli.answer.HtmlOption;
import dev.nl2sql.cli.console.Console;
import dev.nl2sql.cli.console.Format;
import dev.nl2sql.internal.json.Json;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Shows the replies of a chat, and keeps the last for the commands that refer to it. */
public final class ChatOutput {
  private final Format format;
  private final ChartOptions charts;
  private final Session session;
  private final Console console;
  private String lastMessage = "";
  private @Nullable AssistantReply last;

  public ChatOutput(Format format, ChartOptions charts, Session session, Console console) {
    this.format = format;
    this.charts = charts;
    this.session = session;
    this.console = console;
  }

  void show(String message, AssistantReply reply) {
    // The answer to a question back, such as "2", would make a poor title.
    List<String> messages = reply.reply().dialogue().messages();
    lastMessage =
        messages.isEmpty() || reply.problem().isPresent()
            ? message
            : messages.get(messages.size() - 1);
    last = reply;
    reply.print(format, console);
    try {
      reply
          .query()
          .ifPresentOrElse(
              answer ->
                  charts.show(
                      answer,
                      lastMessage,
                      result -> chart(reply, result),
                      session,
                      format,
                      console),
              () -> charts.show(reply.reply(), lastMessage, format, console));
    } catch (ConfigurationException e) {
      // A page that cannot be written must not cost the conversation.
      console.tell("Warning: " + e.getMessage());
    }
    if (format == Format.TABLE) {
      reply.suggest(console);
    }
  }

  /** A reply has no chart where a table suits best. */
  private Chart chart(AssistantReply reply, QueryResult result) {
    return reply.reply().charts().stream()
        .findFirst()
        .orElseGet(() -> Chart.of(result, lastMessage).as(ChartType.TABLE));
  }

  /** Shows the outcome of a command. */
  void say(String text) {
    if (format == Format.JSON) {
      console.printJson(
          Json.mapper().createObjectNode().put("status", "command").put("text", text).toString());
    } else {
      console.tell(text);
    }
  }

  String steps() {
    return last == null ? "Ask a question first." : last.steps();
  }

  /** Saves the last reply as a page, and returns what to tell the user. */
  String save(String name) {
    if (last == null) {
      return "Ask a question first.";
    }
    if (name.isEmpty()) {
      return "Write it as /save FILE.html.";
    }
    try {
      Path file = Path.of(name.replaceFirst("^([\"'])(.+)\\1$", "$2"));
      HtmlOption.check(file, "/save");
      HtmlOption.write(last.reply().toPage(lastMessage), file);
      return "Wrote " + file;
    } catch (ConfigurationException | InvalidPathException e) {
      return "Nothing was saved. " + e.getMessage();
    }
  }

  /** Whether nobody reads the output any more. */
  boolean isBroken() {
    return console.out().checkError();
  }
}
