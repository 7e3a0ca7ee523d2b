package dev.nl2sql.semantic.internal.model;

import dev.nl2sql.sql.ColumnName;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Portable SQL with holes for what depends on the tables chosen. Two terms are equal if they differ
 * only in spacing, letter case or the way in which a field was named.
 */
public sealed interface Term
    permits Measure, Term.Text, Term.Sequence, Term.Stored, Term.Use, Term.Dated, Term.Bound {

  /** SQL that is final. */
  record Text(String sql) implements Term {}

  /** Terms one after another. An open one needs parentheses to be an operand. */
  record Sequence(List<Term> parts, boolean open) implements Term {
    @Override
    public Term withParts(List<Term> parts) {
      return new Sequence(parts, open);
    }
  }

  /** A column of one of the dataset's tables. */
  record Stored(Role role, String column) implements Term {
    /** The column in the catalog. */
    public ColumnName name() {
      return new ColumnName(role.table(), column);
    }
  }

  /** An attribute's value as it is stored. */
  record Use(String attribute) implements Term {}

  /** The first day of a time dimension's period. */
  record Dated(String attribute, Grain grain) implements Term {}

  /** The condition that a time dimension is on or after a day, or else that it is before it. */
  record Bound(String attribute, boolean from, LocalDate day) implements Term {}

  /** The terms directly inside this one. */
  default List<Term> parts() {
    return List.of();
  }

  /** Returns this term with other {@link #parts()}. */
  default Term withParts(List<Term> parts) {
    return this;
  }

  /** This term and all those inside it. */
  default Stream<Term> walk() {
    return Stream.concat(Stream.of(this), parts().stream().flatMap(Term::walk));
  }

  /** The distinct terms of one type, in order. */
  default <T extends Term> List<T> find(Class<T> type) {
    return walk().filter(type::isInstance).map(type::cast).distinct().toList();
  }

  /** Replaces the outermost terms for which there is a replacement, adding any parentheses. */
  default Term replace(Function<Term, Optional<Term>> replacement) {
    return replacement.apply(this).orElseGet(() -> withParts(replaceInParts(replacement)));
  }

  private List<Term> replaceInParts(Function<Term, Optional<Term>> replacement) {
    return parts().stream()
        .map(
            part ->
                replacement
                    .apply(part)
                    .map(found -> this instanceof Sequence ? found.closed() : found)
                    .orElseGet(() -> part.withParts(part.replaceInParts(replacement))))
        .toList();
  }

  /** The stored columns that it reads. */
  default List<ColumnName> columns() {
    return find(Stored.class).stream().map(Stored::name).distinct().toList();
  }

  /** The tables whose columns it reads. */
  default List<Role> roles() {
    return find(Stored.class).stream().map(Stored::role).distinct().toList();
  }

  /** The names of the attributes that it uses. */
  default List<String> attributes() {
    return walk().flatMap(term -> term.ownAttribute().stream()).distinct().toList();
  }

  /** The name of the attribute that this very term stands for or bounds. */
  default Optional<String> ownAttribute() {
    if (this instanceof Use use) {
      return Optional.of(use.attribute());
    } else if (this instanceof Dated dated) {
      return Optional.of(dated.attribute());
    }
    return this instanceof Bound bound ? Optional.of(bound.attribute()) : Optional.empty();
  }

  /** Returns it in a form that can be an operand. */
  default Term closed() {
    return this instanceof Sequence sequence && sequence.open() ? around("(", this, ")") : this;
  }

  /** Returns a term between two texts that enclose it, as a function's name and brackets do. */
  static Term around(String before, Term inner, String after) {
    return new Sequence(List.of(new Text(before), inner, new Text(after)), false);
  }

  /** Joins one or more conditions with AND or OR, each kept whole. */
  static Term joined(String operator, List<Term> conditions) {
    List<Term> parts = new ArrayList<>();
    for (Term condition : conditions) {
      if (!parts.isEmpty()) {
        parts.add(new Text(" " + operator + " "));
      }
      parts.add(condition.hasOr() ? condition.closed() : condition);
    }
    return conditions.size() == 1 ? conditions.get(0) : new Sequence(List.copyOf(parts), true);
  }

  private boolean hasOr() {
    return this instanceof Sequence sequence
        && sequence.open()
        && parts().stream()
            .anyMatch(
                part -> part instanceof Text text && text.sql().matches("(?s).*\\bX?OR\\b.*"));
  }
}
