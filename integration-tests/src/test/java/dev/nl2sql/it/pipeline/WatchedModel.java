package dev.nl2sql.it.pipeline;

import static dev.nl2sql.it.pipeline.Shop.CLEAR;
import static dev.nl2sql.it.pipeline.Shop.COUNT;
import static dev.nl2sql.it.pipeline.Shop.OK;
import static java.util.stream.Collectors.joining;

import dev.nl2sql.Nl2SqlBuilder;
import dev.nl2sql.knowledge.ColumnNotes;
import dev.nl2sql.knowledge.Knowledge;
import dev.nl2sql.knowledge.TableNotes;
import dev.nl2sql.model.EmbeddingModel;
import dev.nl2sql.model.EmbeddingRequest;
import dev.nl2sql.model.Message;
import dev.nl2sql.model.ModelReply;
import dev.nl2sql.model.ModelRequest;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.extension.RegisterExtension;

/** People with sensitive columns, and a scripted model that keeps all that it is sent. */
abstract class WatchedModel {
  static final Pattern PLACEHOLDER = Pattern.compile("Pii[A-Z][a-z]+\\d{6}");
  static final String[] PEOPLE = {
    "CREATE TABLE people(id INT, who VARCHAR(40), badge INT, city VARCHAR(40))",
    "INSERT INTO people VALUES (1, 'Zorn O''Quill', 7350921, 'Oslo'), (2, 'Vexa Plimsoll', 8461032, 'Oslo'), (3, '欧阳锋芒', NULL, 'Lima')"
  };
  static final Knowledge DECLARED =
      Knowledge.builder()
          .table(
              TableNotes.builder("people")
                  .column(ColumnNotes.builder("who").sensitive(true).build())
                  .column(ColumnNotes.builder("badge").sensitive(true).build())
                  .build())
          .build();

  @RegisterExtension final Shop shop = new Shop();
  final List<String> sent = new CopyOnWriteArrayList<>();

  /**
   * The reply to a request for SQL, in which {@code ?} stands for the prompt's first placeholder.
   */
  UnaryOperator<String> sql = prompt -> COUNT;

  Nl2SqlBuilder builder() {
    return builder(DECLARED);
  }

  Nl2SqlBuilder builder(Knowledge knowledge) {
    return shop.builder().knowledge(knowledge).model(this::reply);
  }

  ModelReply reply(ModelRequest request) {
    String prompt = record(request);
    return ModelReply.of(
        switch (request.purpose()) {
          case "intent" -> CLEAR;
          case "linking" ->
              "{\"columns\": [], \"values\": [\""
                  + firstPlaceholder(prompt)
                  + "\"], \"chosen\": []}";
          case "generation" -> sql.apply(prompt).replace("?", firstPlaceholder(prompt));
          default -> OK;
        });
  }

  EmbeddingModel recordingEmbeddings() {
    return new EmbeddingModel() {
      @Override
      public String name() {
        return "recording";
      }

      @Override
      public List<float[]> embed(EmbeddingRequest request) {
        request.texts().forEach(text -> sent.add("embedded: " + text));
        return request.texts().stream().map(text -> new float[] {1, text.length()}).toList();
      }
    };
  }

  String record(ModelRequest request) {
    String prompt = request.messages().stream().map(Message::text).collect(joining("\n"));
    sent.add(prompt);
    return prompt;
  }

  static String firstPlaceholder(String prompt) {
    return PLACEHOLDER.matcher(prompt).results().map(MatchResult::group).findFirst().orElse("none");
  }

  String all() {
    return String.join("\n", sent);
  }
}
