package dev.nl2sql.internal.evidence;

import static java.util.stream.Collectors.toSet;

import dev.nl2sql.Attempt;
import dev.nl2sql.Conversation.Turn;
import dev.nl2sql.Problem;
import dev.nl2sql.intent.Intent;
import dev.nl2sql.internal.privacy.MaskedEmbeddings;
import dev.nl2sql.internal.time.QuestionPeriod;
import dev.nl2sql.model.EmbeddingModel;
import dev.nl2sql.retrieval.RankedTable;
import dev.nl2sql.retrieval.RetrievalRequest;
import dev.nl2sql.sql.Table;
import dev.nl2sql.sql.TableName;
import dev.nl2sql.stage.Evidence;
import dev.nl2sql.stage.Inquiry;
import dev.nl2sql.view.UserView;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The retrieval stage for one question: the whole schema if it fits, or else the best of it. */
public final class EvidenceGatherer {
  private static final int TABLES_OFFERED = 10;

  private final UserView view;
  private final Searches searches;
  private final Optional<EmbeddingModel> embeddings;
  private final Consumer<String> usersText;
  private final TableSelector selector;
  private final SchemaPacker packer;
  private final boolean wholeSchemaFits;
  private final List<String> soughtNames;
  private final List<String> soughtValues;

  /**
   * Creates the stage for one user's view. {@code usersText} is told of evidence that users typed.
   */
  public EvidenceGatherer(
      UserView view,
      JoinGraph joins,
      SchemaSize size,
      Searches searches,
      Optional<EmbeddingModel> embeddings,
      Consumer<String> usersText) {
    this.usersText = usersText;
    this.view = view;
    this.searches = searches;
    this.embeddings = embeddings;
    this.selector = new TableSelector(searches.tables(), joins);
    this.packer = new SchemaPacker(view, searches.tokenBudget());
    this.wholeSchemaFits = size.fits(packer, searches.tokenBudget());
    this.soughtNames = List.of();
    this.soughtValues = List.of();
  }

  private EvidenceGatherer(EvidenceGatherer plain, List<String> names, List<String> values) {
    this.view = plain.view;
    this.usersText = plain.usersText;
    this.searches = plain.searches;
    this.embeddings = plain.embeddings;
    this.selector = plain.selector;
    this.packer = plain.packer;
    this.wholeSchemaFits = plain.wholeSchemaFits;
    this.soughtNames = names;
    this.soughtValues = values;
  }

  private EvidenceGatherer(EvidenceGatherer roomy, int tokenBudget) {
    this.view = roomy.view;
    this.usersText = roomy.usersText;
    this.searches = roomy.searches.within(tokenBudget);
    this.embeddings = roomy.embeddings;
    this.selector = roomy.selector;
    this.packer = new SchemaPacker(view, tokenBudget);
    this.wholeSchemaFits = packer.wholeSchemaFits();
    this.soughtNames = roomy.soughtNames;
    this.soughtValues = roomy.soughtValues;
  }

  /** The tokens that the schema may take. */
  public int tokenBudget() {
    return searches.tokenBudget();
  }

  /** Returns this stage with another {@link #tokenBudget()}. */
  public EvidenceGatherer within(int tokenBudget) {
    return new EvidenceGatherer(this, tokenBudget);
  }

  /** Returns this stage searching also for column names and values that the question lacks. */
  public EvidenceGatherer seeking(List<String> names, List<String> values) {
    return new EvidenceGatherer(this, names, values);
  }

  /** The tables that would be offered, best first. */
  public List<RankedTable> ranking(Inquiry inquiry, Intent intent, int count) {
    RetrievalRequest request = request(inquiry, intent, List.of(), count);
    List<RankedTable> ranking = new ArrayList<>(selector.rank(request, new Degradations()));
    if (wholeSchemaFits) {
      selector
          .fromCatalog(request)
          .forEach(
              table ->
                  ranking.add(
                      RankedTable.of(table.name(), 0)
                          .withReason(Why.WHOLE_SCHEMA.in(request.language()))));
    }
    return TableSelector.distinct(ranking).stream().limit(count).toList();
  }

  /** Gathers tables, knowledge and values for a question. */
  public Findings gather(Inquiry inquiry, Intent intent) {
    Degradations degradations = new Degradations();
    RetrievalRequest request = request(inquiry, intent, List.of(), TABLES_OFFERED);
    if (wholeSchemaFits) {
      List<Table> tables =
          view.catalog().tables().stream()
              .filter(table -> Retention.covers(request, table.name()))
              .toList();
      Background background = background(request, degradations);
      List<TableName> names = tables.stream().map(Table::name).toList();
      Evidence evidence =
          Evidence.ofWholeSchema(tables)
              .withKnowledge(background.knowledge(names))
              .withValues(background.within(background.values(names), tables));
      return new Findings(evidence, Map.of(), degradations.warnings(), false);
    }
    return selection(request, degradations)
        .of(withLastQuery(inquiry, selector.rank(request, degradations)), false);
  }

  /** Gathers what a model chose, with the keys, joins and values that go with it. */
  public Findings gather(Inquiry inquiry, Intent intent, Focus focus) {
    return selection(request(inquiry, intent, List.of(), TABLES_OFFERED), new Degradations())
        .of(
            new Focus(withLastQuery(inquiry, focus.tables()), focus.columns(), focus.knowledge()),
            false);
  }

  /** Looks again, with what went wrong as hints, preferring tables that were not offered before. */
  public Findings gatherAgain(Inquiry inquiry, Intent intent, Findings before, Attempt failed) {
    if (wholeSchemaFits) {
      return gather(inquiry, intent);
    }
    Degradations degradations = new Degradations();
    List<String> complaints = failed.problems().stream().limit(1).map(Problem::detail).toList();
    RetrievalRequest request = request(inquiry, intent, complaints, 2 * TABLES_OFFERED);
    List<RankedTable> found = selector.rank(request, degradations);
    Set<TableName> stale = before.evidence().tables().stream().map(Table::name).collect(toSet());
    found.stream().limit(TABLES_OFFERED / 3).map(RankedTable::name).forEach(stale::remove);
    List<RankedTable> ranking =
        found.stream()
            .sorted(Comparator.comparing(table -> stale.contains(table.name())))
            .limit(TABLES_OFFERED)
            .toList();
    return selection(request, degradations).of(ranking, true);
  }

  private Selection selection(RetrievalRequest request, Degradations degradations) {
    return new Selection(
        request, background(request, degradations), selector, packer, degradations);
  }

  private Background background(RetrievalRequest request, Degradations degradations) {
    return new Background(request, soughtValues, searches, degradations, usersText);
  }

  private RetrievalRequest request(
      Inquiry inquiry, Intent intent, List<String> complaints, int count) {
    List<String> hints =
        Stream.of(
                intent.searchTerms(),
                soughtNames,
                intent.metrics(),
                intent.dimensions(),
                intent.filters(),
                complaints)
            .flatMap(List::stream)
            .map(hint -> MaskedEmbeddings.searchText(hint, embeddings))
            .toList();
    String text = searchText(inquiry, intent);
    LocalDate today = inquiry.now().toLocalDate();
    RetrievalRequest.Builder request =
        RetrievalRequest.builder(view, MaskedEmbeddings.searchText(text, embeddings))
            .hints(hints)
            .maxTables(count)
            .today(today)
            .language(inquiry.language());
    intent
        .from()
        .or(() -> QuestionPeriod.of(text, today).earliest())
        .ifPresent(request::earliestDate);
    embeddings.ifPresent(request::embeddingModel);
    return request.build();
  }

  /** An answer to a clarifying question means little without the question that led to it. */
  private static String searchText(Inquiry inquiry, Intent intent) {
    String text = intent.standalone();
    List<Turn> turns = inquiry.question().conversation().turns();
    if (text.equals(inquiry.question().text())) {
      for (int i = turns.size() - 1; i >= 0 && turns.get(i).clarification().isPresent(); i--) {
        text = turns.get(i).standalone() + " " + text;
      }
    }
    return text;
  }

  /** A follow-up may build on the last query or leave it, so the new best table still leads. */
  private List<RankedTable> withLastQuery(Inquiry inquiry, List<RankedTable> found) {
    List<RankedTable> ranking = new ArrayList<>(found);
    lastSql(inquiry)
        .ifPresent(
            sql ->
                ranking.addAll(
                    Math.min(1, ranking.size()),
                    tablesOf(sql, Why.LAST_QUERY.in(inquiry.language()))));
    return ranking;
  }

  private static Optional<String> lastSql(Inquiry inquiry) {
    return inquiry.question().conversation().turns().stream()
        .flatMap(turn -> turn.sql().stream())
        .reduce((earlier, later) -> later);
  }

  private List<RankedTable> tablesOf(String sql, String reason) {
    return view.check(sql).query().stream()
        .flatMap(query -> query.tables().stream())
        .map(table -> RankedTable.of(table, 0).withReason(reason))
        .toList();
  }
}
