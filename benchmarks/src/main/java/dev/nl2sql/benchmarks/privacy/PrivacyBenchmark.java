package dev.nl2sql.benchmarks.privacy;

import static java.util.stream.Collectors.groupingBy;

import dev.nl2sql.Answer;
import dev.nl2sql.Effort;
import dev.nl2sql.Nl2Sql;
import dev.nl2sql.Question;
import dev.nl2sql.benchmarks.data.QuestionSet;
import dev.nl2sql.knowledge.ColumnNotes;
import dev.nl2sql.knowledge.Knowledge;
import dev.nl2sql.knowledge.TableNotes;
import dev.nl2sql.model.EmbeddingModel;
import dev.nl2sql.model.EmbeddingRequest;
import dev.nl2sql.model.Message;
import dev.nl2sql.model.ModelReply;
import dev.nl2sql.model.ModelRequest;
import dev.nl2sql.privacy.Privacy;
import dev.nl2sql.sql.Column;
import dev.nl2sql.sql.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Plants markers in sensitive columns of Spider's databases, and looks for them in every request.
 */
public final class PrivacyBenchmark {
  private static final Pattern MARKER = Pattern.compile("(?i)zq[a-z0-9]*xj");
  private static final int EVERY = 3;

  private final AtomicInteger requests = new AtomicInteger();
  private final AtomicInteger marked = new AtomicInteger();
  private final AtomicInteger answersWithMarkers = new AtomicInteger();
  private volatile String gold = "";

  private PrivacyBenchmark() {}

  /** Takes the data folder. */
  public static void main(String[] arguments) throws IOException, SQLException {
    QuestionSet spider = QuestionSet.in(arguments, "spider-dev");
    List<QuestionSet.Entry> all = spider.questions();
    Map<String, List<QuestionSet.Entry>> questions =
        IntStream.range(0, all.size())
            .filter(i -> i % EVERY == 0)
            .mapToObj(all::get)
            .filter(entry -> spider.file(entry.db()).isPresent())
            .collect(groupingBy(QuestionSet.Entry::db));
    List<Planted> databases = new ArrayList<>();
    for (String db : new TreeSet<>(questions.keySet())) {
      databases.add(plant(spider, db));
    }
    System.out.printf(
        "%d questions, each with a follow-up%n",
        questions.values().stream().mapToInt(List::size).sum());
    for (Privacy level : List.of(Privacy.MASKED_VALUES, Privacy.VALUES)) {
      // The unmasked level is the control: it shows that markers would be seen.
      for (Effort effort :
          level == Privacy.VALUES ? List.of(Effort.BALANCED) : List.of(Effort.values())) {
        PrivacyBenchmark run = new PrivacyBenchmark();
        databases.forEach(
            planted ->
                run.ask(planted, questions.getOrDefault(planted.db(), List.of()), level, effort));
        System.out.printf(
            "%-13s %-8s %6d requests, %5d with a marker; %d answers hold markers%n",
            level, effort, run.requests.get(), run.marked.get(), run.answersWithMarkers.get());
      }
    }
  }

  private record Planted(String db, Path file, Knowledge knowledge, String marker) {}

  /** Every other text column becomes sensitive, and holds only markers. */
  private static Planted plant(QuestionSet spider, String db) throws IOException, SQLException {
    Path copy = Files.createTempFile("privacy", ".sqlite");
    copy.toFile().deleteOnExit();
    Files.write(copy, Files.readAllBytes(spider.file(db).orElseThrow()));
    Knowledge.Builder knowledge = Knowledge.builder();
    String marker = "";
    int seen = 0;
    try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + copy);
        Statement statement = connection.createStatement()) {
      for (Table table : spider.catalog(db).tables()) {
        TableNotes.Builder notes = TableNotes.builder(table.name());
        for (Column column : table.columns()) {
          if (column.kind() == Column.Kind.TEXT && seen++ % 2 == 0) {
            statement.execute(
                "UPDATE \"%s\" SET \"%s\" = 'Zq' || rowid || 'xj O''Zq%sxj'"
                    .formatted(table.name().name(), column.name(), seen));
            notes.column(ColumnNotes.builder(column.name()).sensitive(true).build());
            try (ResultSet first =
                statement.executeQuery(
                    "SELECT \"%s\" FROM \"%s\" LIMIT 1"
                        .formatted(column.name(), table.name().name()))) {
              marker = first.next() ? first.getString(1) : marker;
            }
          }
        }
        knowledge.table(notes.build());
      }
    }
    return new Planted(db, copy, knowledge.build(), marker);
  }

  private void ask(
      Planted planted, List<QuestionSet.Entry> questions, Privacy level, Effort effort) {
    try (Nl2Sql nl2sql =
        Nl2Sql.builder()
            .jdbcUrl("jdbc:sqlite:" + planted.file())
            .environment(Map.of())
            .knowledge(planted.knowledge())
            .privacy(level)
            .effort(effort)
            .model(this::reply)
            .embeddingModel(new Embeddings())
            .schemaTokenBudget(300)
            .build()) {
      for (QuestionSet.Entry entry : questions) {
        gold = entry.goldSql();
        Answer answer = nl2sql.ask(entry.question() + " Leave out " + planted.marker() + ".");
        if (answer
            .result()
            .filter(result -> MARKER.matcher(result.rows().toString()).find())
            .isPresent()) {
          answersWithMarkers.incrementAndGet();
        }
        nl2sql.ask(Question.of("Once more, please.").after(answer.conversation()));
      }
    }
  }

  private ModelReply reply(ModelRequest request) {
    record(request.messages().stream().map(Message::text).toList());
    return ModelReply.of(
        switch (request.purpose()) {
          case "intent" -> "{\"status\": \"clear\"}";
          case "linking" -> "{\"columns\": [], \"values\": [], \"chosen\": []}";
          case "generation" -> gold;
          default -> "{\"verdict\": \"ok\"}";
        });
  }

  private void record(List<String> texts) {
    requests.incrementAndGet();
    if (texts.stream().anyMatch(text -> MARKER.matcher(text).find())) {
      marked.incrementAndGet();
    }
  }

  private final class Embeddings implements EmbeddingModel {
    @Override
    public String name() {
      return "recording";
    }

    @Override
    public List<float[]> embed(EmbeddingRequest request) {
      record(request.texts());
      return request.texts().stream().map(text -> new float[] {1, text.length()}).toList();
    }
  }
}
