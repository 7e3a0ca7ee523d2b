package dev.nl2sql.assistant.internal.suggest;

import dev.nl2sql.assistant.internal.knowledge.SqlNames;
import dev.nl2sql.assistant.internal.knowledge.Voice;
import dev.nl2sql.internal.text.Sensitivity;
import dev.nl2sql.knowledge.ColumnNotes;
import dev.nl2sql.knowledge.TableNotes;
import dev.nl2sql.sql.Column;
import dev.nl2sql.sql.ColumnName;
import dev.nl2sql.sql.Table;
import dev.nl2sql.view.UserView;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Makes up questions about a table. Each list holds alternatives, the best first. */
final class TableIdeas {
  private static final Pattern CATEGORY =
      Pattern.compile(
          "(?i).*(?:status|state|type|kind|category|class|region|country|city|channel|segment|tier|level|gender|genre|brand|reason"
              + "|department|状态|类型|类别|地区|区域|城市|渠道|等级|部门|品牌)");
  private static final Pattern NO_QUANTITY =
      Pattern.compile(
          "(?i:(?:.*_)?(?:id|key|code|no|number|year|month|day|zip|lat|lon|lng|latitude|longitude))|.*(?:I[dD]|Key|编号|编码)");

  private final UserView view;
  private final Table table;
  private final Voice voice;
  private final String things;
  private final String from;

  TableIdeas(UserView view, Table table, Voice voice) {
    this.view = view;
    this.table = table;
    this.voice = voice;
    String name =
        voice.name(
            table.name().name(),
            view.knowledge().table(table.name()).map(TableNotes::aliases).orElse(List.of()));
    this.things = voice.isChinese() ? name : Plurals.of(name);
    this.from = " FROM " + view.dialect().tableName(table.name(), view.catalog());
  }

  List<Idea> counts() {
    return List.of(
        new Idea(voice.say("How many %s are there?", "有多少%s？", things), "SELECT COUNT(*)" + from));
  }

  List<Idea> breakdowns(SqlNames last) {
    return columns(last)
        .filter(
            column ->
                notes(column).filter(notes -> !notes.values().isEmpty()).isPresent()
                    || (column.kind() == Column.Kind.TEXT
                        && CATEGORY.matcher(column.name()).matches()))
        .map(
            column ->
                new Idea(
                    voice.say("Number of %s by %s", "各%2$s的%1$s数量", things, called(column)),
                    "SELECT %1$s, COUNT(*)%2$s GROUP BY %1$s".formatted(quoted(column), from)))
        .toList();
  }

  List<Idea> averages(SqlNames last) {
    return columns(last)
        .filter(
            column ->
                Set.of(Column.Kind.INTEGER, Column.Kind.DECIMAL, Column.Kind.FLOAT)
                        .contains(column.kind())
                    && !NO_QUANTITY.matcher(column.name()).matches())
        .map(
            column ->
                new Idea(
                    voice.say("Average %2$s of %1$s", "%s的平均%s", things, called(column)),
                    "SELECT AVG(" + quoted(column) + ")" + from))
        .toList();
  }

  /** Neither keys nor personal data, nor what the last query already used. */
  private Stream<Column> columns(SqlNames last) {
    return table.columns().stream()
        .filter(
            column ->
                !last.has(column.name()) && !table.primaryKey().equals(List.of(column.name())))
        .filter(
            column ->
                table.foreignKeys().stream()
                    .noneMatch(key -> key.columns().contains(column.name())))
        .filter(column -> !Sensitivity.byName(column.name()) && !view.isMasked(nameOf(column)))
        .filter(column -> notes(column).filter(ColumnNotes::isSensitive).isEmpty());
  }

  private String called(Column column) {
    return voice.name(column.name(), notes(column).map(ColumnNotes::aliases).orElse(List.of()));
  }

  private String quoted(Column column) {
    return view.dialect().identifier(column.name());
  }

  private Optional<ColumnNotes> notes(Column column) {
    return view.knowledge().column(nameOf(column));
  }

  private ColumnName nameOf(Column column) {
    return new ColumnName(table.name(), column.name());
  }
}
