package dev.nl2sql.knowledge;

import dev.nl2sql.internal.files.Location;
import dev.nl2sql.sql.ColumnName;
import dev.nl2sql.sql.TableName;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;

/** Merges, field by field, all that is said about each table. */
final class NotesMerger {
  /** An earlier rank overrides a later one. Only written notes can conflict. */
  private enum Rank {
    WRITTEN,
    IMPORTED,
    DRAFT
  }

  private record Source<T>(T notes, Rank rank, Location location) {}

  private final Findings findings;
  private final Map<TableName, List<Source<TableNotes>>> byTable = new LinkedHashMap<>();

  NotesMerger(Findings findings) {
    this.findings = findings;
  }

  void addWritten(TableNotes notes) {
    add(notes, notes.isDraft() ? Rank.DRAFT : Rank.WRITTEN);
  }

  void addImported(TableNotes notes) {
    add(notes, Rank.IMPORTED);
  }

  private void add(TableNotes notes, Rank rank) {
    byTable
        .computeIfAbsent(notes.table(), unused -> new ArrayList<>())
        .add(new Source<>(notes, rank, notes.location()));
  }

  List<ColumnName> sensitiveColumns() {
    return byTable.values().stream()
        .flatMap(List::stream)
        .map(Source::notes)
        .flatMap(
            table ->
                table.columns().stream()
                    .filter(ColumnNotes::isSensitive)
                    .map(column -> new ColumnName(table.table(), column.name())))
        .toList();
  }

  List<TableNotes> merged() {
    return byTable.entrySet().stream()
        .map(entry -> table(entry.getKey(), entry.getValue()))
        .toList();
  }

  private TableNotes table(TableName name, List<Source<TableNotes>> sources) {
    Map<String, List<Source<ColumnNotes>>> columns = new LinkedHashMap<>();
    for (Source<TableNotes> source : sources) {
      for (ColumnNotes column : source.notes().columns()) {
        Rank rank = column.isDraft() ? Rank.DRAFT : source.rank();
        columns
            .computeIfAbsent(column.name(), unused -> new ArrayList<>())
            .add(new Source<>(column, rank, column.location()));
      }
    }
    Merge<TableNotes> merge = new Merge<>(name.toString(), sources);
    TableNotes.Builder table =
        TableNotes.builder(name)
            .purpose(merge.text("purpose", TableNotes::purpose))
            .aliases(merge.all(TableNotes::aliases))
            .useWhen(merge.text("use_when", TableNotes::useWhen))
            .avoidWhen(merge.text("avoid_when", TableNotes::avoidWhen))
            .layer(merge.text("layer", TableNotes::layer))
            .grain(merge.text("grain", TableNotes::grain))
            .rules(merge.all(TableNotes::rules))
            .requiredFilters(merge.all(TableNotes::requiredFilters))
            .requiredConditions(merge.all(TableNotes::requiredConditions))
            .columns(columns.values().stream().map(column -> column(name, column)).toList());
    merge.one("kind", TableNotes::kind).ifPresent(table::kind);
    merge.one("cost", notes -> notes.cost().stream().boxed().findAny()).ifPresent(table::cost);
    merge.one("retention", TableNotes::retention).ifPresent(table::retention);
    return table.draft(merge.usedDraft).build();
  }

  private ColumnNotes column(TableName table, List<Source<ColumnNotes>> sources) {
    ColumnNotes first = sources.get(0).notes();
    if (sources.size() == 1) {
      return first;
    }
    Merge<ColumnNotes> merge = new Merge<>(table + "." + first.name(), sources);
    Map<String, String> values = new LinkedHashMap<>();
    for (String value : merge.all(notes -> notes.values().keySet())) {
      values.put(
          value,
          merge.text("value '" + value + "'", notes -> notes.values().getOrDefault(value, "")));
    }
    ColumnNotes.Builder column =
        ColumnNotes.builder(first.name())
            .meaning(merge.text("meaning", ColumnNotes::meaning))
            .aliases(merge.all(ColumnNotes::aliases))
            .values(values)
            .valueNotes(merge.text("value_notes", ColumnNotes::valueNotes))
            .sameAs(merge.all(ColumnNotes::sameAs))
            .notToBeConfusedWith(merge.all(ColumnNotes::notToBeConfusedWith))
            .sensitive(sources.stream().anyMatch(source -> source.notes().isSensitive()));
    merge.one("role", ColumnNotes::role).ifPresent(column::role);
    return column.draft(merge.usedDraft).build();
  }

  /** The sources of one table or column, best first. */
  private final class Merge<T> {
    private final String subject;
    private final List<Source<T>> sources;
    private boolean usedDraft;

    Merge(String subject, List<Source<T>> sources) {
      this.subject = subject;
      this.sources = sources.stream().sorted(Comparator.comparing(Source::rank)).toList();
    }

    String text(String field, Function<T, String> getter) {
      return one(
              field,
              notes -> Optional.of(getter.apply(notes)).filter(Predicate.not(String::isEmpty)))
          .orElse("");
    }

    <V> Optional<V> one(String field, Function<T, Optional<V>> getter) {
      List<Source<T>> setting =
          sources.stream().filter(source -> getter.apply(source.notes()).isPresent()).toList();
      if (setting.isEmpty()) {
        return Optional.empty();
      }
      Source<T> best = setting.get(0);
      Optional<V> value = getter.apply(best.notes());
      for (Source<T> other : setting) {
        if (other.rank() == best.rank() && !getter.apply(other.notes()).equals(value)) {
          findings.report(
              other.location(),
              other.rank() != Rank.WRITTEN,
              "the %s of '%s' is given differently in %s. Keep one of the two."
                  .formatted(field, subject, best.location()));
        }
      }
      usedDraft |= best.rank() == Rank.DRAFT;
      return value;
    }

    <V> List<V> all(Function<T, Collection<V>> getter) {
      usedDraft |=
          sources.stream()
              .anyMatch(
                  source -> source.rank() == Rank.DRAFT && !getter.apply(source.notes()).isEmpty());
      return sources.stream()
          .flatMap(source -> getter.apply(source.notes()).stream())
          .distinct()
          .toList();
    }
  }
}
