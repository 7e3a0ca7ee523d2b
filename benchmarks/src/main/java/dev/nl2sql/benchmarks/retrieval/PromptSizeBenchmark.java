package dev.nl2sql.benchmarks.retrieval;

import static java.util.stream.Collectors.joining;

import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.SystemMessage;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.experimental.rag.content.retriever.sql.SqlDatabaseContentRetriever;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.rag.query.Query;
import dev.nl2sql.Effort;
import dev.nl2sql.Nl2Sql;
import dev.nl2sql.benchmarks.retrieval.RecallTask.Question;
import dev.nl2sql.model.LanguageModel;
import dev.nl2sql.model.ModelReply;
import dev.nl2sql.sql.Dialect;
import dev.nl2sql.sql.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.sqlite.SQLiteDataSource;

/**
 * The characters sent to the model for a question on 1,000 of Spider's tables in one SQLite file,
 * at {@code FAST} effort and by langchain4j. Both models are stand-ins that only count.
 *
 * <p>Arguments: {@code DATA}.
 */
public final class PromptSizeBenchmark {
  private static final int EVERY_NTH_QUESTION = 5;
  private static final Dialect SQLITE = Dialect.sqlite();

  private PromptSizeBenchmark() {}

  /** Prints both sizes and their ratio. */
  public static void main(String[] args) throws IOException, SQLException {
    RecallTask spider = RecallTask.ALL.get(0);
    Map<String, List<Table>> databases = spider.databases(args);
    List<Question> questions = spider.questions(args, databases);
    List<Table> tables =
        Layout.PREFIXES.pool(ScaleBenchmark.repeated(databases, 1_000)).catalog().tables();
    Path file = Files.createTempFile("schema", ".sqlite");
    try {
      SQLiteDataSource dataSource = new SQLiteDataSource();
      dataSource.setUrl("jdbc:sqlite:" + file);
      try (Connection connection = dataSource.getConnection();
          Statement statement = connection.createStatement()) {
        statement.executeUpdate(
            tables.stream()
                .map(PromptSizeBenchmark::ddl)
                .collect(joining("", "BEGIN;", "COMMIT;")));
      }
      IntSummaryStatistics ours = ours(dataSource, questions);
      int peer = peer(dataSource, questions.get(0).text());
      System.out.printf(
          Locale.ROOT,
          "%d tables. langchain4j: %d characters. nl2sql, %d prompts: mean %.0f (1/%.0f), largest %d (1/%.1f)%n",
          tables.size(),
          peer,
          ours.getCount(),
          ours.getAverage(),
          peer / ours.getAverage(),
          ours.getMax(),
          (double) peer / ours.getMax());
    } finally {
      Files.delete(file);
    }
  }

  private static IntSummaryStatistics ours(SQLiteDataSource dataSource, List<Question> questions) {
    IntSummaryStatistics sizes = new IntSummaryStatistics();
    LanguageModel counter =
        request -> {
          sizes.accept(
              request.messages().stream().mapToInt(message -> message.text().length()).sum());
          return ModelReply.of("SELECT 1");
        };
    try (Nl2Sql nl2sql =
        Nl2Sql.builder()
            .environment(Map.of())
            .dataSource(dataSource)
            .model(counter)
            .effort(Effort.FAST)
            .build()) {
      for (int i = 0; i < questions.size(); i += EVERY_NTH_QUESTION) {
        nl2sql.generate(questions.get(i).text());
      }
    }
    return sizes;
  }

  private static int peer(SQLiteDataSource dataSource, String question) {
    List<Integer> sizes = new ArrayList<>();
    ChatModel counter =
        new ChatModel() {
          @Override
          public ChatResponse doChat(ChatRequest request) {
            sizes.add(
                request.messages().stream().mapToInt(message -> text(message).length()).sum());
            return ChatResponse.builder().aiMessage(AiMessage.from("SELECT 1")).build();
          }
        };
    SqlDatabaseContentRetriever.builder()
        .dataSource(dataSource)
        .chatModel(counter)
        .build()
        .retrieve(Query.from(question));
    return sizes.get(0);
  }

  private static String text(ChatMessage message) {
    return message instanceof SystemMessage system
        ? system.text()
        : ((UserMessage) message).singleText();
  }

  private static String ddl(Table table) {
    List<String> parts = new ArrayList<>();
    table.columns().forEach(column -> parts.add(SQLITE.quote(column.name()) + " " + column.type()));
    if (!table.primaryKey().isEmpty()) {
      parts.add("PRIMARY KEY " + list(table.primaryKey()));
    }
    table
        .foreignKeys()
        .forEach(
            key ->
                parts.add(
                    "FOREIGN KEY "
                        + list(key.columns())
                        + " REFERENCES "
                        + SQLITE.quote(key.target().name())
                        + " "
                        + list(key.targetColumns())));
    return "CREATE TABLE "
        + SQLITE.quote(table.name().name())
        + " ("
        + String.join(", ", parts)
        + ");\n";
  }

  private static String list(List<String> columns) {
    return columns.stream().map(SQLITE::quote).collect(joining(", ", "(", ")"));
  }
}
