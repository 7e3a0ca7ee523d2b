package dev.nl2sql.semantic.internal.reading;

import static java.util.stream.Collectors.joining;

import dev.nl2sql.semantic.internal.model.Measure;
import dev.nl2sql.semantic.internal.model.Role;
import dev.nl2sql.semantic.internal.model.Term;
import dev.nl2sql.sql.internal.syntax.Expr;
import dev.nl2sql.sql.internal.syntax.Node;
import dev.nl2sql.sql.internal.syntax.Token;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Turns the expressions of one text into terms. */
public final class TermReader {
  private static final Set<String> CLOSED =
      Set.of("INTERVAL", "ROW", "EXISTS", "ANY", "SOME", "ALL");

  private final List<Token> tokens;
  private final Dates dates;

  /** Creates a reader. Without {@code today}, CURRENT_DATE stays as it is written. */
  public TermReader(List<Token> tokens, Optional<LocalDate> today) {
    this.tokens = tokens;
    this.dates = new Dates(today);
  }

  /** Reads an expression, a sort key or a window. */
  public Term value(Node node, Meanings meanings) {
    return read(node, meanings, false);
  }

  /** Reads a filter of rows, as conditions that must all hold. */
  public List<Term> conditions(@Nullable Expr condition, Meanings meanings) {
    return condition == null ? List.of() : read(condition, meanings, true).conjuncts();
  }

  /** Reads an aggregate over the table that {@code home} chooses for its argument. */
  public Measure measure(
      Expr.Call call, Meanings argument, Meanings filter, Function<Term, Role> home) {
    String function = call.name().toUpperCase(Locale.ROOT);
    if (!Syntax.AGGREGATES.contains(call.name())) {
      throw Fault.unsupported(
          function
              + " cannot aggregate a dataset; use COUNT, SUM, AVG, MIN, MAX, STDDEV or VARIANCE.");
    } else if (call.arguments().size() != 1 || !call.orderBy().isEmpty()) {
      throw Fault.invalid(function + " takes one argument.");
    }
    Term value = value(call.arguments().get(0), argument);
    return new Measure(
        function, call.distinct(), value, home.apply(value), conditions(call.filter(), filter));
  }

  /** Returns some tokens in one spelling. */
  public String text(int start, int end) {
    return tokens.subList(start, end).stream()
        .map(
            token ->
                token.is("!=")
                    ? "<>"
                    : token.kind() == Token.Kind.WORD ? token.value() : token.text())
        .collect(joining(" "));
  }

  private Term read(Node node, Meanings meanings, boolean filters) {
    if (node instanceof Expr.Reference name) {
      return meanings.name(name);
    } else if (node instanceof Expr.Subquery subquery) {
      return meanings.subquery(subquery);
    } else if (node instanceof Expr.Star || node instanceof Expr.Parameter) {
      throw Fault.unsupported(
          "'" + text(node.span().start(), node.span().end()) + "' cannot stand here.");
    } else if (node instanceof Expr.Call call && Syntax.aggregates(call)) {
      return meanings.aggregate(call);
    }
    List<Node> children =
        node.children().stream()
            .sorted(Comparator.comparing(child -> child.span().start()))
            .toList();
    List<Term> parts = new ArrayList<>();
    for (Node child : children) {
      parts.add(read(child, meanings, filters));
    }
    Optional<Term> special = Optional.empty();
    if (node instanceof Expr.Operation operation) {
      special =
          switch (operation.operator()) {
            case "()" -> Optional.of(parts.get(0));
            case "AND", "OR" -> Optional.of(Term.joined(operation.operator(), parts));
            default -> filters ? dates.bounds(operation, parts) : Optional.empty();
          };
    } else if (node instanceof Expr.Call call) {
      special = Dates.period(call, parts);
    }
    return special.orElseGet(() -> interleave(node, children, parts));
  }

  /** Keeps the node's own tokens, between the terms of its children. */
  private Term interleave(Node node, List<Node> children, List<Term> terms) {
    if (children.isEmpty()) {
      return new Term.Text(text(node.span().start(), node.span().end()));
    }
    List<Term> parts = new ArrayList<>();
    int next = node.span().start();
    for (int i = 0; i <= children.size(); i++) {
      int end = i < children.size() ? children.get(i).span().start() : node.span().end();
      if (end > next) {
        parts.add(new Term.Text(" " + text(next, end) + " "));
      } else if (i > 0 && i < children.size()) {
        parts.add(new Term.Text(" "));
      }
      if (i < children.size()) {
        parts.add(terms.get(i).closed());
        next = children.get(i).span().end();
      }
    }
    boolean open =
        node instanceof Expr.Operation operation && !CLOSED.contains(operation.operator());
    return new Term.Sequence(List.copyOf(parts), open);
  }
}
