package dev.nl2sql.knowledge;

import static java.util.stream.Collectors.joining;

import dev.nl2sql.sql.Catalog;
import dev.nl2sql.sql.ColumnName;
import dev.nl2sql.sql.SqlGuard;
import dev.nl2sql.sql.TableName;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Cuts each kind of knowledge down to what a user may see. */
final class Visibility {
  private static final Pattern PARAGRAPH_OR_BULLET =
      Pattern.compile("(?<=\n)(?=[ \t]*(\n|[-*+] |\\d+\\. ))");

  // Narrowing a view again must not widen it, so restrictions accumulate.
  private final List<Restriction> restrictions;

  private Visibility(List<Restriction> restrictions) {
    this.restrictions = restrictions;
  }

  static Visibility everything() {
    return new Visibility(List.of());
  }

  Visibility narrowedTo(SqlGuard guard, Catalog whole, Lazy<NameIndex> names) {
    return new Visibility(
        Stream.concat(restrictions.stream(), Stream.of(new Restriction(guard, whole, names)))
            .toList());
  }

  String paragraphs(String text) {
    return PARAGRAPH_OR_BULLET
        .splitAsStream(text)
        .filter(part -> shows(part, List.of()))
        .collect(joining())
        .strip();
  }

  boolean shows(Item item) {
    return showsAll(item.tables())
        && item.columns().stream().allMatch(this::shows)
        && shows(prose(item), item.tables())
        // An example may compare a masked column with a real value.
        && !(item instanceof Example && masksAny(item.columns()));
  }

  boolean shows(Join join) {
    return Stream.concat(join.from().stream(), join.to().stream()).allMatch(this::shows);
  }

  boolean shows(TableChoice choice) {
    return showsAll(choice.tables()) && shows(choice.question(), choice.tables());
  }

  private boolean shows(ColumnName column) {
    return restrictions.stream().allMatch(restriction -> restriction.shows(column));
  }

  boolean shows(String text, List<TableName> subjects) {
    return text.isEmpty()
        || restrictions.stream().allMatch(restriction -> restriction.shows(text, subjects));
  }

  private boolean masksAny(List<ColumnName> columns) {
    return restrictions.stream()
        .anyMatch(restriction -> columns.stream().anyMatch(restriction::masks));
  }

  private boolean showsAll(List<TableName> tables) {
    return restrictions.stream()
        .allMatch(restriction -> tables.stream().allMatch(restriction::shows));
  }

  /** What people wrote, without the labels of {@link Item#text()}: a table may be called "sql". */
  private static String prose(Item item) {
    if (item instanceof Term term) {
      return term.name() + "\n" + term.synonyms() + "\n" + term.definition();
    }
    if (item instanceof Concept concept) {
      return concept.name() + "\n" + concept.aliases() + "\n" + concept.description();
    }
    return item instanceof Example example
        ? example.question() + "\n" + example.portableSql().orElse(example.sql())
        : item.text();
  }

  /** A concept keeps its visible columns, and its relations to visible concepts. */
  Optional<Concept> concept(Concept concept, Function<String, Optional<Concept>> byName) {
    return node(concept)
        .map(
            node ->
                node.toBuilder()
                    .relations(
                        node.relations().stream()
                            .filter(relation -> shows(relation.name(), node.tables()))
                            .filter(
                                relation ->
                                    byName.apply(relation.target()).flatMap(this::node).isPresent())
                            .toList())
                    .build());
  }

  private Optional<Concept> node(Concept concept) {
    List<TableName> tables =
        concept.tables().stream().filter(table -> showsAll(List.of(table))).toList();
    List<ColumnName> columns = visible(concept.columns());
    boolean lostAll =
        (tables.isEmpty() && !concept.tables().isEmpty())
            || (columns.isEmpty() && !concept.columns().isEmpty());
    return lostAll || !shows(prose(concept), tables)
        ? Optional.empty()
        : Optional.of(concept.toBuilder().tables(tables).columns(columns).build());
  }

  Optional<TableNotes> table(TableNotes notes) {
    if (restrictions.isEmpty()) {
      return Optional.of(notes);
    }
    List<TableName> subject = List.of(notes.table());
    if (!showsAll(subject)) {
      return Optional.empty();
    }
    return Optional.of(
        notes.toBuilder()
            .purpose(visible(notes.purpose(), subject))
            .aliases(visibleTexts(notes.aliases(), subject))
            .useWhen(visible(notes.useWhen(), subject))
            .avoidWhen(visible(notes.avoidWhen(), subject))
            .layer(visible(notes.layer(), subject))
            .grain(visible(notes.grain(), subject))
            .rules(visibleTexts(notes.rules(), subject))
            .requiredFilters(
                notes.requiredFilters().stream()
                    .filter(column -> shows(new ColumnName(notes.table(), column)))
                    .toList())
            .requiredConditions(visibleTexts(notes.requiredConditions(), subject))
            .columns(
                notes.columns().stream()
                    .flatMap(column -> column(notes.table(), column).stream())
                    .toList())
            .build());
  }

  private Optional<ColumnNotes> column(TableName table, ColumnNotes notes) {
    ColumnName name = new ColumnName(table, notes.name());
    if (!shows(name)) {
      return Optional.empty();
    }
    List<TableName> subject = List.of(table);
    Map<String, String> values = new LinkedHashMap<>();
    String valueNotes = "";
    if (restrictions.stream().allMatch(restriction -> restriction.showsValuesOf(name))) {
      values.putAll(notes.values());
      values.keySet().removeIf(value -> !shows(value, subject));
      values.replaceAll((value, meaning) -> visible(meaning, subject));
      valueNotes = visible(notes.valueNotes(), subject);
    }
    return Optional.of(
        notes.toBuilder()
            .meaning(visible(notes.meaning(), subject))
            .aliases(visibleTexts(notes.aliases(), subject))
            .values(values)
            .valueNotes(valueNotes)
            .sameAs(visible(notes.sameAs()))
            .notToBeConfusedWith(visible(notes.notToBeConfusedWith()))
            .build());
  }

  private String visible(String text, List<TableName> subjects) {
    return shows(text, subjects) ? text : "";
  }

  private List<ColumnName> visible(List<ColumnName> columns) {
    return columns.stream().filter(this::shows).toList();
  }

  private List<String> visibleTexts(List<String> texts, List<TableName> subjects) {
    return texts.stream().filter(text -> shows(text, subjects)).toList();
  }
}
