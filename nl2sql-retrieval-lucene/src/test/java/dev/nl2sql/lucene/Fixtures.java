package dev.nl2sql.lucene;

import dev.nl2sql.knowledge.BoundKnowledge;
import dev.nl2sql.knowledge.Knowledge;
import dev.nl2sql.retrieval.IndexSource;
import dev.nl2sql.retrieval.RankedTable;
import dev.nl2sql.retrieval.RetrievalRequest;
import dev.nl2sql.retrieval.SearchIndex;
import dev.nl2sql.sql.Catalog;
import dev.nl2sql.sql.Dialect;
import dev.nl2sql.sql.ForeignKey;
import dev.nl2sql.sql.Permissions;
import dev.nl2sql.sql.SqlGuard;
import dev.nl2sql.sql.Table;
import dev.nl2sql.sql.TableName;
import dev.nl2sql.sql.TableRule;
import dev.nl2sql.view.UserView;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A catalog, its knowledge and their index, without a database. */
final class Fixtures {
  static final LocalDate TODAY = LocalDate.of(2025, 6, 18);

  final SqlGuard guard;
  final UserView view;
  final SearchIndex index;

  Fixtures(Knowledge knowledge, List<Table> tables) {
    guard = SqlGuard.builder(Dialect.sqlite(), Catalog.of(tables)).build();
    view = UserView.builder(guard).knowledge(BoundKnowledge.bind(knowledge, guard)).build();
    index = new LuceneIndexProvider().open(source().build());
  }

  static Fixtures of(String... tables) {
    return of(Knowledge.builder(), tables);
  }

  static Fixtures of(Knowledge.Builder knowledge, String... tables) {
    return new Fixtures(knowledge.build(), Arrays.stream(tables).map(Fixtures::table).toList());
  }

  /** The tables, after 300 that have nothing to do with anything. */
  static Fixtures amongFillers(String... tables) {
    Stream<String> fillers = IntStream.range(0, 300).mapToObj(i -> "filler" + i + ": id blob" + i);
    return of(Stream.concat(fillers, Arrays.stream(tables)).toArray(String[]::new));
  }

  /** Reads "shop.orders: id day/DATE customer_id>customers". */
  static Table table(String text) {
    String[] parts = text.split(": ", 2);
    Table.Builder table = Table.builder(name(parts[0]));
    for (String column : parts[1].split(" ", -1)) {
      String[] key = column.split(">", -1);
      String[] typed = key[0].split("/", -1);
      table.column(typed[0], typed.length > 1 ? typed[1] : "TEXT");
      if (key.length > 1) {
        table.foreignKey(new ForeignKey(List.of(typed[0]), name(key[1]), List.of("id")));
      }
    }
    return table.build();
  }

  private static TableName name(String text) {
    int dot = text.indexOf('.');
    return new TableName(text.substring(0, Math.max(0, dot)), text.substring(dot + 1));
  }

  IndexSource.Builder source() {
    return IndexSource.builder(view.catalog(), view.knowledge());
  }

  UserView restrictedTo(TableRule... rules) {
    SqlGuard restricted =
        guard.restrictedTo(Permissions.builder().role("role", List.of(rules)).build());
    return UserView.builder(restricted).knowledge(view.knowledge().visibleTo(restricted)).build();
  }

  List<RankedTable> ranked(String question) {
    return index.tables().retrieve(request(view, question).build());
  }

  List<String> tables(String question) {
    return names(ranked(question));
  }

  static List<String> tables(SearchIndex index, UserView view, String question) {
    return names(index.tables().retrieve(request(view, question).build()));
  }

  static RetrievalRequest.Builder request(UserView view, String question) {
    return RetrievalRequest.builder(view, question).today(TODAY);
  }

  static List<String> names(List<RankedTable> tables) {
    return tables.stream().map(table -> table.name().toString()).toList();
  }
}
