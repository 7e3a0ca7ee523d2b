package dev.nl2sql.benchmarks.accuracy;

import dev.nl2sql.Effort;
import dev.nl2sql.model.LanguageModel;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** A system that turns questions about one database into SQL. */
interface Contender extends AutoCloseable {
  List<String> BASELINES = List.of("bare", "langchain4j");

  /** The SQL that a system stands by, or none; and what it remarked or failed of. */
  record Reply(String sql, String note) {}

  Reply ask(String question);

  @Override
  default void close() {}

  static List<String> names() {
    List<String> names = new ArrayList<>(BASELINES);
    for (Effort effort : Effort.values()) {
      names.add(effort.name().toLowerCase(Locale.ROOT));
    }
    return names;
  }

  static Contender open(String name, Path database, LanguageModel model) throws SQLException {
    return switch (name) {
      case "bare" -> new BarePrompt(database, model);
      case "langchain4j" -> new LangChain4j(database, model);
      default -> new Library(database, model, Effort.valueOf(name.toUpperCase(Locale.ROOT)));
    };
  }
}
