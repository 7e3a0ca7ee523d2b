package dev.nl2sql.semantic.internal.model;

import static java.util.stream.Collectors.joining;

import dev.nl2sql.internal.time.Grain;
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
    permits Measure,
        Term.Text,
        Term.Sequence,
        Term.Stored,
        Term.Use,
        Term.Dated,
        Term.Part,
        Term.Bound {

  /** SQL that is final. */
  record Text(String sql) implements Term {}

  /** Terms one after another. An open one needs parentheses to be an operand. */
  record Sequence(List<Term> parts, boolean open) implements Term {
    @Override
    public Term withParts(List<Term> parts) {
      return new Sequence(parts, open);
    }

    @Override
    public String sql() {
      return parts.stream().map(Term::sql).collect(joining());
    }
  }

  /** A column of one of the dataset's tables. */
  record Stored(Role role, String column) implements Term {
    /** The column in the catalog. */
    public ColumnName name() {
      return new ColumnName(role.table(), column);
    }

    @Override
    public String sql() {
      return Sql.quoted(role.name()) + "." + Sql.quoted(column);
    }
  }

  /** An attribute's value as it is stored. */
  record Use(String attribute) implements Term {}

  /** The first day of a time dimension's period. */
  record Dated(String attribute, Grain grain) implements Term {}

  /** The number of a time dimension's year, quarter or month. */
  record Part(String attribute, Grain grain) implements Term {}

  /** The condition that a time dimension is on or after a day, or else that it is before it. */
  record Bound(String attribute, boolean from, LocalDate day) implements Term {}

  /** Its text, once every attribute is {@linkplain #withSources replaced}. */
  default String sql() {
    throw new IllegalStateException("No table is chosen yet for " + this);
  }

  /** Returns it with each attribute computed from the expression given for its name. */
  default Term withSources(Function<String, Term> sources) {
    return replace(term -> term.ownAttribute().map(sources).map(source -> term.over(source)));
  }

  private Term over(Term source) {
    if (this instanceof Dated dated) {
      return around("DATE_TRUNC(" + Sql.text(dated.grain().word()) + ", ", source, ")");
    } else if (this instanceof Part part) {
      return around("EXTRACT(" + part.grain() + " FROM ", source, ")");
    } else if (this instanceof Bound bound) {
      Term limit = new Text((bound.from() ? " >= " : " < ") + Sql.date(bound.day()));
      return new Sequence(List.of(source.closed(), limit), true);
    }
    return source;
  }

  /** The conditions that must all hold for this one to. */
  default List<Term> conjuncts() {
    List<Term> parts = parts();
    if (!(this instanceof Sequence) || parts.size() < 3) {
      return List.of(this);
    } else if (equals(around("(", parts.get(1), ")"))) {
      return parts.get(1).conjuncts();
    }
    Term and = new Text(" AND ");
    return parts.get(1).equals(and)
        ? parts.stream()
            .filter(part -> !part.equals(and))
            .flatMap(part -> part.conjuncts().stream())
            .toList()
        : List.of(this);
  }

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

  /** What the CASE expressions in it test, as opposed to what they give. */
  default List<Term> tests() {
    List<Term> tests = new ArrayList<>();
    for (Sequence sequence : find(Sequence.class)) {
      for (int i = 1; i < sequence.parts().size(); i++) {
        if (sequence.parts().get(i - 1) instanceof Text text
            && text.sql().matches(".*\\b(CASE|WHEN) ")) {
          tests.add(sequence.parts().get(i));
        }
      }
    }
    return tests;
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
    } else if (this instanceof Part part) {
      return Optional.of(part.attribute());
    }
    return this instanceof Bound bound ? Optional.of(bound.attribute()) : Optional.empty();
  }

  /** The unit of the calendar that this very term gives, if it is a period or its number. */
  default Optional<Grain> unit() {
    if (this instanceof Part part) {
      return Optional.of(part.grain());
    }
    return this instanceof Dated dated ? Optional.of(dated.grain()) : Optional.empty();
  }

  /** Whether a window function is part of it. */
  default boolean hasWindow() {
    return find(Text.class).stream().anyMatch(text -> text.sql().endsWith(") OVER "));
  }

  /** Returns it in a form that can be an operand. */
  default Term closed() {
    return this instanceof Sequence sequence && sequence.open() ? around("(", this, ")") : this;
  }

  /** Returns a term between two texts that enclose it, as a function's name and brackets do. */
  static Term around(String before, Term inner, String after) {
    return new Sequence(List.of(new Text(before), inner, new Text(after)), false);
  }

  /** Returns terms as one, to ask what they use between them. */
  static Term all(List<? extends Term> terms) {
    return new Sequence(List.copyOf(terms), false);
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
