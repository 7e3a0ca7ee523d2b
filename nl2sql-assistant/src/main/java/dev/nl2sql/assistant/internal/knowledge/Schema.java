package dev.nl2sql.assistant.internal.knowledge;

import dev.nl2sql.knowledge.ColumnNotes;
import dev.nl2sql.knowledge.TableNotes;
import dev.nl2sql.sql.Column;
import dev.nl2sql.sql.ColumnName;
import dev.nl2sql.sql.Table;
import dev.nl2sql.view.UserView;
import java.time.Period;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Puts the catalog and its notes into words. No row is read. */
final class Schema {
  private static final int MAX_COLUMNS = 60;
  private static final Pattern CONNECTIVES =
      Pattern.compile(
          "(?i)\\b(?:the|in|of|from|on|tables?|columns?|fields?)\\b|表?[中里]?的|表[中里]?|字段|列$");

  private final UserView view;
  private final Voice voice;
  private final Declared declared;

  Schema(UserView view, Voice voice, Declared declared) {
    this.view = view;
    this.voice = voice;
    this.declared = declared;
  }

  List<Table> tablesNamed(String written) {
    List<Table> exact = view.catalog().find(written);
    String key = Keywords.key(written);
    return !exact.isEmpty()
        ? exact
        : view.catalog().tables().stream().filter(table -> keys(table).contains(key)).toList();
  }

  /** Finds "status", "orders.status", "the status column of orders" and "status X". */
  List<Fact> columnsNamed(String written) {
    List<String> asked =
        Stream.of(written, CONNECTIVES.matcher(written).replaceAll(" "))
            .map(Keywords::key)
            .filter(key -> !key.isEmpty())
            .toList();
    List<Fact> found = new ArrayList<>();
    for (Table table : view.catalog().tables()) {
      Set<String> rests = new HashSet<>(asked);
      for (String key : asked) {
        keys(table).forEach(name -> rests.addAll(without(key, name)));
      }
      for (Column column : table.columns()) {
        if (isMeant(table, column, rests)) {
          found.add(column(table, column));
        }
      }
    }
    return found;
  }

  private boolean isMeant(Table table, Column column, Set<String> asked) {
    Optional<ColumnNotes> notes = notes(table, column);
    List<String> names = keys(column.name(), notes.map(ColumnNotes::aliases).orElse(List.of()));
    List<String> values =
        notes.stream().flatMap(each -> each.values().keySet().stream()).map(Keywords::key).toList();
    return names.stream().anyMatch(asked::contains)
        || names.stream()
            .flatMap(name -> asked.stream().flatMap(key -> without(key, name).stream()))
            .anyMatch(values::contains);
  }

  private static List<String> without(String key, String part) {
    List<String> rests = new ArrayList<>(0);
    if (key.startsWith(part)) {
      rests.add(key.substring(part.length()));
    }
    if (key.endsWith(part)) {
      rests.add(key.substring(0, key.length() - part.length()));
    }
    return rests;
  }

  private List<String> keys(Table table) {
    return keys(table.name().name(), aliases(table));
  }

  private static List<String> keys(String name, List<String> aliases) {
    return Stream.concat(Stream.of(name), aliases.stream()).map(Keywords::key).toList();
  }

  private List<String> aliases(Table table) {
    return view.knowledge().table(table.name()).map(TableNotes::aliases).orElse(List.of());
  }

  String name(Table table) {
    return view.catalog().named(table.name().name()).size() > 1
        ? table.name().toString()
        : table.name().name();
  }

  String purpose(Table table) {
    return view.knowledge()
        .table(table.name())
        .map(notes -> declared.reviewed(notes.purpose(), notes.isDraft()))
        .filter(purpose -> !purpose.isBlank())
        .orElseGet(() -> comment(table.comment(), table));
  }

  private String comment(String comment, Table table) {
    return view.knowledge().mayShow(comment, List.of(table.name())) ? comment : "";
  }

  Fact table(Table table) {
    List<String> sentences = new ArrayList<>(List.of(purpose(table)));
    sentences.add(
        table.isView()
            ? voice.say("A view with %s columns.", "视图，有 %s 列。", table.columns().size())
            : voice.say("A table with %s columns.", "数据表，有 %s 列。", table.columns().size()));
    view.knowledge().table(table.name()).ifPresent(notes -> sentences.addAll(usage(notes)));
    Fact fact = declared.fact("table", name(table), aliases(table), voice.sentences(sentences), "");
    String columns =
        voice.bullets(
            table.columns(),
            MAX_COLUMNS,
            column ->
                voice.labelled(
                    declared.withGloss(column.name(), column.type()), meaning(table, column)));
    return new Fact(fact.kind(), fact.title(), fact.names(), fact.text(), columns.strip());
  }

  private List<String> usage(TableNotes notes) {
    List<String> sentences = new ArrayList<>();
    sentences.add(about("A row is %s.", "每行是%s。", notes.grain()));
    sentences.add(about("Use it when: %s.", "适用于：%s。", notes.useWhen()));
    sentences.add(about("Avoid it when: %s.", "不适用于：%s。", notes.avoidWhen()));
    notes.retention().map(this::retention).ifPresent(sentences::add);
    sentences.addAll(notes.rules());
    return sentences;
  }

  private String retention(Period kept) {
    long days = kept.get(ChronoUnit.DAYS);
    return days == 0
        ? voice.say("It keeps %s months.", "保留 %s 个月。", kept.toTotalMonths())
        : voice.say("It keeps %s days.", "保留 %s 天。", kept.toTotalMonths() * 30 + days);
  }

  private String about(String english, String chinese, String text) {
    return text.isBlank() ? "" : voice.say(english, chinese, text.replaceFirst("[.。]$", ""));
  }

  Fact column(Table table, Column column) {
    return declared.fact(
        "column",
        name(table) + "." + column.name(),
        notes(table, column).map(ColumnNotes::aliases).orElse(List.of()),
        voice.sentences(
            List.of(meaning(table, column), about("Its type is %s.", "类型为 %s。", column.type()))),
        "");
  }

  /** Whether somebody wrote down what a column or its values mean. */
  boolean isDescribed(Table table, Column column) {
    return !comment(column.comment(), table).isBlank()
        || notes(table, column)
            .filter(
                each -> !(each.meaning() + each.valueNotes()).isBlank() || !each.values().isEmpty())
            .isPresent();
  }

  /** All that is written about a column, or empty. */
  String meaning(Table table, Column column) {
    Optional<ColumnNotes> notes = notes(table, column);
    List<String> sentences = new ArrayList<>();
    sentences.add(
        notes
            .map(each -> declared.reviewed(each.meaning(), each.isDraft()))
            .filter(meaning -> !meaning.isBlank())
            .orElseGet(() -> comment(column.comment(), table)));
    if (table.primaryKey().equals(List.of(column.name()))) {
      sentences.add(voice.say("The key.", "主键。"));
    }
    table.foreignKeys().stream()
        .filter(key -> key.columns().contains(column.name()))
        .flatMap(key -> view.catalog().table(key.target()).stream())
        .distinct()
        .forEach(target -> sentences.add(voice.say("It refers to %s.", "关联 %s。", name(target))));
    notes.ifPresent(
        each -> {
          List<String> values = new ArrayList<>();
          each.values().forEach((value, gloss) -> values.add(declared.withGloss(value, gloss)));
          sentences.add(voice.aboutSome("Known values: %s.", "已知取值：%s。", values));
          sentences.add(each.valueNotes());
        });
    return voice.sentences(sentences);
  }

  private Optional<ColumnNotes> notes(Table table, Column column) {
    return view.knowledge().column(new ColumnName(table.name(), column.name()));
  }
}
