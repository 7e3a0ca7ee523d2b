package dev.nl2sql.internal.privacy;

import static java.util.stream.Collectors.joining;

import dev.nl2sql.Cancellation;
import dev.nl2sql.Clarification;
import dev.nl2sql.Conversation;
import dev.nl2sql.Limits;
import dev.nl2sql.Problem;
import dev.nl2sql.ProblemCode;
import dev.nl2sql.QueryResult;
import dev.nl2sql.Question;
import dev.nl2sql.generation.Candidate;
import dev.nl2sql.generation.GenerationRequest;
import dev.nl2sql.generation.SqlGenerator;
import dev.nl2sql.internal.gateway.TextFilter;
import dev.nl2sql.internal.json.ValueText;
import dev.nl2sql.model.EmbeddingModel;
import dev.nl2sql.model.LanguageModel;
import dev.nl2sql.model.ModelException;
import dev.nl2sql.privacy.Privacy;
import dev.nl2sql.privacy.SensitiveValueFinder;
import dev.nl2sql.privacy.SensitiveValueRequest;
import dev.nl2sql.sql.Dialect;
import dev.nl2sql.sql.ResolvedQuery;
import dev.nl2sql.sql.internal.syntax.Parser;
import dev.nl2sql.stage.Inquiry;
import dev.nl2sql.view.UserView;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Keeps one question's sensitive values from every model, and puts them back. Thread-safe. */
public final class Masking {
  private static final int ROWS_LEARNED = 10;

  private final PrivacyRules rules;
  private final UserView view;
  private final Cancellation cancellation;
  private final SensitiveColumns columns;
  private final Placeholders placeholders = new Placeholders();
  private final Set<String> searched = new HashSet<>();

  /**
   * What the asker typed, until a model is first called: other answers never pay for the search.
   */
  private String typed = "";

  /** Creates the masking of one call, whose searches of sensitive columns obey {@code limits}. */
  public Masking(PrivacyRules rules, UserView view, Limits limits, Cancellation cancellation) {
    this.rules = rules;
    this.view = view;
    this.cancellation = cancellation;
    this.columns = new SensitiveColumns(view, limits);
  }

  /** Notes the texts in which the asker may have named a value of a sensitive column. */
  public synchronized void expect(Question question) {
    List<String> texts =
        new ArrayList<>(List.of(question.text(), question.instruction(), question.plan()));
    for (Conversation.Turn turn : question.conversation().turns()) {
      texts.addAll(List.of(turn.question(), turn.standalone()));
      turn.sql().ifPresent(texts::add);
      turn.clarification()
          .ifPresent(
              asked -> texts.add(asked.question() + "\n" + String.join("\n", asked.options())));
    }
    expect(texts.stream().distinct().collect(joining("\n")));
  }

  /** Notes a text that may name a value of a sensitive column. */
  public synchronized void expect(String text) {
    typed += "\n" + text;
  }

  /** Returns a model that is sent placeholders, and whose replies have the values back. */
  public LanguageModel chat(LanguageModel model) {
    return isOn() ? new MaskedModel(model, this, true) : model;
  }

  /** Returns a masked model whose replies keep their placeholders, for {@link #generate}. */
  public static LanguageModel forGenerator(LanguageModel model) {
    return model instanceof MaskedModel masked
        ? new MaskedModel(masked.model(), masked.masking(), false)
        : model;
  }

  /**
   * Whether {@code words} stand in a text only as a part of a value that {@code model} is not sent,
   * so that a prompt must not quote them apart from it.
   */
  public static boolean hidesPart(Optional<LanguageModel> model, String text, String words) {
    if (!(model.orElse(null) instanceof MaskedModel masked)) {
      return false;
    }
    Placeholders known = masked.masking().placeholders;
    masked.masking().learn(text, true);
    return WholeWords.occurs(text, words)
        && !WholeWords.occurs(known.mask(text), words)
        && known.mask(words).equals(words);
  }

  /** Returns a model that is sent placeholders. */
  public EmbeddingModel embeddings(EmbeddingModel model) {
    return isOn() ? new MaskedEmbeddings(model, this) : model;
  }

  /**
   * Runs a generator, whose replies keep their placeholders until its SQL can be told from prose.
   */
  public Candidate generate(SqlGenerator generator, GenerationRequest request) {
    Inquiry inquiry = request.inquiry();
    Candidate candidate =
        generator.generate(
            GenerationRequest.of(
                inquiry.model().map(Masking::forGenerator).map(inquiry::withModel).orElse(inquiry),
                request.intent(),
                request.evidence(),
                request.attempts()));
    return placeholders.isEmpty() ? candidate : restored(candidate);
  }

  /** Returns a result with placeholders in the columns that are computed from sensitive ones. */
  public QueryResult result(QueryResult result, ResolvedQuery query) {
    if (!isOn() || query.columns().stream().noneMatch(columns::isSensitive)) {
      return result;
    }
    // Where outputs and columns cannot be paired, nothing says which cells are harmless.
    boolean paired = query.outputs().size() == result.columns().size();
    List<List<@Nullable Object>> rows = new ArrayList<>();
    for (List<@Nullable Object> row : result.rows()) {
      List<@Nullable Object> cells = new ArrayList<>(row);
      for (int i = 0; i < cells.size(); i++) {
        Object cell = cells.get(i);
        if (cell != null
            && (!paired
                || query.outputs().get(i).lineage().stream().anyMatch(columns::isSensitive))) {
          cells.set(i, rows.size() < ROWS_LEARNED ? standIn(ValueText.of(cell)) : "<withheld>");
        }
      }
      rows.add(cells);
    }
    return QueryResult.of(result.columns(), rows).withTruncated(result.isTruncated());
  }

  /**
   * Returns the problem of a query that failed on a row, without any value that may not be sent.
   */
  public Problem executionError(Problem problem, ResolvedQuery query) {
    boolean mayQuote =
        switch (rules.level()) {
          case SCHEMA_ONLY -> false;
          case MASKED_VALUES -> query.columns().stream().noneMatch(columns::isSensitive);
          case VALUES -> true;
        };
    return mayQuote || !problem.code().equals(ProblemCode.INVALID_QUERY)
        ? problem
        : Problem.of(problem.code(), ErrorWords.withoutValues(problem.detail(), query.sql()));
  }

  /** Returns JSON from a reply with the placeholders that the model wrote, and not their values. */
  public String conceal(String json) {
    return placeholders().conceal(json);
  }

  /** Returns a receiver of one reply's streamed text that passes it on with the values back. */
  public TextFilter restoring(Consumer<String> receiver) {
    return new RestoredStream(placeholders, receiver);
  }

  Placeholders placeholders() {
    return placeholders;
  }

  /** Finds the sensitive values of a text. Finders are spared one that holds no user's data. */
  synchronized void learn(String text, boolean mayHoldData) {
    try {
      search(text, mayHoldData);
    } catch (ModelException e) {
      throw cancellation.isCancelled()
          ? new ModelException(ModelException.Kind.CANCELLED, "The call was cancelled.", e)
          : e;
    }
  }

  private void search(String text, boolean mayHoldData) {
    if (!typed.isEmpty()) {
      columns.find(
          typed,
          (value, column) ->
              placeholders.add(
                  value, columns.kind(column), column.table().name() + "." + column.column()));
      typed = "";
    }
    Patterns.find(text, (value, kind) -> placeholders.add(value, kind, ""));
    if (mayHoldData && !rules.finders().isEmpty() && searched.add(text)) {
      rules
          .finders()
          .forEach(
              finder -> found(finder, text).forEach(value -> placeholders.add(value, "Value", "")));
    }
  }

  private List<String> found(SensitiveValueFinder finder, String text) {
    try {
      return List.copyOf(finder.find(SensitiveValueRequest.of(text, view.user(), cancellation)));
    } catch (RuntimeException e) {
      searched.remove(text);
      // Its message may quote the text.
      throw new ModelException(
          ModelException.Kind.WITHHELD,
          finder.getClass().getName()
              + " threw "
              + e.getClass().getName()
              + ", so nothing was sent to the model.");
    }
  }

  private boolean isOn() {
    return rules.level() != Privacy.VALUES;
  }

  private String standIn(String value) {
    return columns.isTelling(value)
        ? placeholders.add(value, "Value", "")
        : placeholders.standIn(value, "Value", "");
  }

  private Candidate restored(Candidate masked) {
    if (masked.sql().filter(placeholders::isMiscopiedIn).isPresent()) {
      return Candidate.failed(
          Problem.of(
              ProblemCode.NO_SQL,
              "The query had a placeholder that stands for no value; copy each one exactly."));
    }
    List<Dialect> grammars =
        masked.isPortable() ? List.of(Parser.PORTABLE) : List.of(view.dialect(), Parser.PORTABLE);
    Candidate candidate =
        masked
            .sql()
            .map(sql -> Candidate.of(SqlRestorer.restore(sql, placeholders, grammars)))
            .or(
                () ->
                    masked
                        .clarification()
                        .map(
                            asked ->
                                Candidate.unclear(
                                    Clarification.of(
                                        plain(asked.question()),
                                        asked.options().stream().map(this::plain).toList()))))
            .or(() -> masked.problem().map(this::plain).map(Candidate::failed))
            .orElseGet(Candidate::abstain)
            .withExplanation(plain(masked.explanation()));
    for (Problem warning : masked.warnings()) {
      candidate = candidate.withWarning(plain(warning));
    }
    return masked.isPortable() ? candidate.asPortable() : candidate;
  }

  private Problem plain(Problem problem) {
    Problem standard = Problem.of(problem.code(), plain(problem.detail()));
    return standard.message().equals(problem.message())
        ? standard
        : standard.withMessage(plain(problem.message()));
  }

  private String plain(String text) {
    return placeholders.restore(text, value -> value);
  }
}
