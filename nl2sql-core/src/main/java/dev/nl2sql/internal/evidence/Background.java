package dev.nl2sql.internal.evidence;

import static java.util.stream.Collectors.joining;

import dev.nl2sql.internal.text.Texts;
import dev.nl2sql.knowledge.ColumnNotes;
import dev.nl2sql.knowledge.Example;
import dev.nl2sql.knowledge.Item;
import dev.nl2sql.knowledge.Term;
import dev.nl2sql.retrieval.KnowledgeHit;
import dev.nl2sql.retrieval.KnowledgeRequest;
import dev.nl2sql.retrieval.RetrievalRequest;
import dev.nl2sql.retrieval.StoredValue;
import dev.nl2sql.retrieval.ValueRequest;
import dev.nl2sql.sql.ColumnName;
import dev.nl2sql.sql.Table;
import dev.nl2sql.sql.TableName;
import dev.nl2sql.view.UserView;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;

/** The knowledge and stored values that go with the tables, kept to the view and to the budget. */
public final class Background {
  private static final int KNOWLEDGE_HITS = 8;
  private static final int MAX_VALUE_LENGTH = 200;

  private final RetrievalRequest request;
  private final UserView view;
  private final List<String> soughtValues;
  private final Searches searches;
  private final Degradations degradations;
  private final Consumer<String> usersText;

  Background(
      RetrievalRequest request,
      List<String> soughtValues,
      Searches searches,
      Degradations degradations,
      Consumer<String> usersText) {
    this.usersText = usersText;
    this.request = request;
    this.view = request.view();
    this.soughtValues = soughtValues;
    this.searches = searches;
    this.degradations = degradations;
  }

  List<KnowledgeHit> knowledge(List<TableName> tables) {
    KnowledgeRequest.Builder search =
        KnowledgeRequest.builder(view, request.question()).tables(tables).maxHits(KNOWLEDGE_HITS);
    request.embeddingModel().ifPresent(search::embeddingModel);
    searches.reranker().ifPresent(search::reranker);
    List<KnowledgeHit> found =
        degradations
            .attempt("The knowledge search", () -> searches.knowledge().search(search.build()))
            .orElse(List.of());
    List<KnowledgeHit> hits =
        afterLessons(found)
            .filter(hit -> namesOnlyWhatIsVisible(view, hit.item()))
            .filter(hit -> !(hit.item() instanceof Term term && term.isAlwaysOn()))
            .filter(hit -> !leadsToExpiredTable(hit.item()))
            .toList();
    return fitting(hits, hit -> Texts.tokens(hit.item().text()), searches.tokenBudget() / 2);
  }

  /** A lesson is newer than the knowledge, so it leads, and replaces an item of the same name. */
  private Stream<KnowledgeHit> afterLessons(List<KnowledgeHit> found) {
    List<Item> lessons =
        degradations
            .attempt("The search for lessons", () -> view.lessonsFor(request.question()))
            .orElse(List.of());
    // Like a question, a lesson may name a sensitive value, which must be masked.
    lessons.forEach(lesson -> usersText.accept(lesson.text()));
    double best = found.isEmpty() ? 1 : found.get(0).score();
    return Stream.concat(
        lessons.stream().map(lesson -> KnowledgeHit.of(lesson, best)),
        found.stream()
            .filter(hit -> lessons.stream().noneMatch(item -> item.id().equals(hit.item().id()))));
  }

  List<StoredValue> values(List<TableName> tables) {
    String text =
        Stream.concat(Stream.of(request.question()), soughtValues.stream()).collect(joining("; "));
    ValueRequest search = ValueRequest.builder(view, text).tables(tables).build();
    return degradations
        .attempt("The value search", () -> searches.values().search(search))
        .orElse(List.of())
        .stream()
        .filter(value -> value.value().length() <= MAX_VALUE_LENGTH)
        .filter(
            value ->
                !view.knowledge()
                    .column(value.column())
                    .map(ColumnNotes::isSensitive)
                    .orElse(false))
        .toList();
  }

  /** Keeps the values of offered columns. Matches and samples each have a budget. */
  List<StoredValue> within(List<StoredValue> values, List<Table> tables) {
    Set<ColumnName> offered = new HashSet<>();
    tables.forEach(
        table ->
            table
                .columns()
                .forEach(column -> offered.add(new ColumnName(table.name(), column.name()))));
    List<StoredValue> usable =
        values.stream().filter(value -> offered.contains(value.column())).toList();
    ToIntFunction<StoredValue> cost =
        value -> Texts.tokens(value.value() + value.column().column()) + 2;
    List<StoredValue> matches =
        usable.stream()
            .filter(value -> value.mention().isPresent())
            .sorted(Comparator.comparingDouble(value -> -value.score()))
            .toList();
    List<StoredValue> kept = new ArrayList<>(fitting(matches, cost, searches.tokenBudget() / 16));
    kept.addAll(
        fitting(
            Samples.worthShowing(
                usable.stream().filter(value -> value.mention().isEmpty()).toList(),
                matches,
                request.question(),
                tables),
            cost,
            searches.tokenBudget() / 6));
    return kept;
  }

  private boolean leadsToExpiredTable(Item item) {
    return item instanceof Example
        && !item.tables().stream().allMatch(table -> Retention.covers(request, table));
  }

  /** Whether the view has every table and column that an item names. */
  public static boolean namesOnlyWhatIsVisible(UserView view, Item item) {
    return item.tables().stream().allMatch(table -> view.catalog().table(table).isPresent())
        && item.columns().stream()
            .allMatch(
                column ->
                    view.catalog()
                        .table(column.table())
                        .flatMap(table -> table.column(column.column()))
                        .isPresent());
  }

  private static <T> List<T> fitting(List<T> items, ToIntFunction<T> cost, int budget) {
    List<T> kept = new ArrayList<>();
    int left = budget;
    for (T item : items) {
      int tokens = cost.applyAsInt(item);
      if (tokens <= left) {
        kept.add(item);
        left -= tokens;
      }
    }
    return kept;
  }
}
