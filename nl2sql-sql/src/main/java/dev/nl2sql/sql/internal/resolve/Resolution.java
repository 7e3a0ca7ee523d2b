package dev.nl2sql.sql.internal.resolve;

import dev.nl2sql.sql.Violation;
import dev.nl2sql.sql.internal.syntax.Expr;
import dev.nl2sql.sql.internal.syntax.Parsed;
import dev.nl2sql.sql.internal.syntax.Refusal;
import dev.nl2sql.sql.internal.syntax.Span;
import dev.nl2sql.sql.internal.syntax.SqlText;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** What was learned about one text. Fixed once resolution ends. */
public final class Resolution {
  private static final int MAX_VIOLATIONS = 20;

  private final Parsed<?> parsed;
  private final Map<String, Violation> violations = new LinkedHashMap<>();
  final SqlText text;
  final List<TableUse> uses = new ArrayList<>();
  final Set<String> functions = new LinkedHashSet<>();
  final List<Span> unlabelled = new ArrayList<>();
  final List<Expr.Operation> comparisons = new ArrayList<>();
  final List<Condition> joinsByName = new ArrayList<>();
  final List<Expr.Parameter> parameters = new ArrayList<>();
  final IdentityHashMap<Expr, Field> bindings = new IdentityHashMap<>();

  /** The double-quoted names that turned out to be strings. */
  final IdentityHashMap<Expr, String> strings = new IdentityHashMap<>();

  List<Field> outputs = List.of();

  Resolution(Parsed<?> parsed) {
    this.parsed = parsed;
    this.text = new SqlText(parsed.tokens());
  }

  /** Records a violation. The message can be costly, so it is written only if it will be kept. */
  void report(Violation.Kind kind, Span where, Supplier<String> message) {
    if (violations.size() < MAX_VIOLATIONS) {
      String key = kind + " " + written(where);
      if (!violations.containsKey(key)) {
        violations.put(key, refusal(kind, where, message.get()).in(parsed.source()));
      }
    }
  }

  Refusal refusal(Violation.Kind kind, Span where, String message) {
    return new Refusal(kind, message, parsed.tokens().get(where.start()).offset());
  }

  /** Returns the tree and its tokens. */
  public Parsed<?> parsed() {
    return parsed;
  }

  /** Returns the text of some tokens before any edit. */
  public String written(Span span) {
    return new SqlText(parsed.tokens()).print(span);
  }

  /**
   * Returns a copy of the text, with the edits that make the engine read names as they were
   * resolved.
   */
  public SqlText editableText() {
    return text.copy();
  }

  /** Returns the faults, in the order of the text. */
  public List<Violation> violations() {
    return violations.values().stream()
        .sorted(Comparator.comparingInt(Violation::line).thenComparingInt(Violation::column))
        .toList();
  }

  /** Returns every reference to a stored table. */
  public List<TableUse> uses() {
    return Collections.unmodifiableList(uses);
  }

  /** Returns the column that a reference means, if it means one whole column. */
  public Optional<Field> binding(Expr reference) {
    return Optional.ofNullable(bindings.get(reference));
  }

  /** Returns the text of a double-quoted name that turned out to be a string. */
  public Optional<String> string(Expr reference) {
    return Optional.ofNullable(strings.get(reference));
  }

  /** Returns the names of the functions called. */
  public List<String> functions() {
    return List.copyOf(functions);
  }

  /** Returns the select lists' expressions that have no alias and are no plain column. */
  public List<Span> unlabelled() {
    return Collections.unmodifiableList(unlabelled);
  }

  /** Returns the placeholders of a rule. */
  public List<Expr.Parameter> parameters() {
    return Collections.unmodifiableList(parameters);
  }

  /** Returns the result's columns. */
  public List<Field> outputs() {
    return outputs;
  }

  /** Returns every comparison of a stored column, wherever it stands. */
  public List<Condition> conditions() {
    Conditions reader = new Conditions(this);
    List<Condition> conditions = new ArrayList<>();
    comparisons.forEach(
        comparison ->
            reader.read(comparison, List.of(), (field, condition) -> conditions.add(condition)));
    conditions.addAll(joinsByName);
    return conditions;
  }
}
