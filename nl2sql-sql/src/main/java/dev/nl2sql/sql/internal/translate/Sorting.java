package dev.nl2sql.sql.internal.translate;

import dev.nl2sql.sql.internal.syntax.Expr;
import dev.nl2sql.sql.internal.syntax.Query;
import dev.nl2sql.sql.internal.syntax.Token;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Writes ORDER BY, in which NULLs come last unless the query says otherwise. */
final class Sorting {
  private static final Pattern COLUMN = Pattern.compile("[^()]*");

  private final Translator translator;

  Sorting(Translator translator) {
    this.translator = translator;
  }

  /** Returns the index that a position stands for. */
  static int index(Sql position, int columns) {
    long number = position.wholeNumber("A position in the select list");
    if (number < 1 || number > columns) {
      throw new Untranslatable("The select list has no column " + number + ".");
    }
    return (int) number - 1;
  }

  /** Writes the keys of a window or an aggregate, where a number is no position. */
  String ofRows(List<Query.SortKey> keys, Scope scope) {
    return join(
        keys,
        key -> {
          Sql value = translator.expressions.write(key.value(), scope);
          return term(
              key,
              value.constant() == null ? value : Sql.word("(SELECT 1)").withNullable(false),
              value);
        });
  }

  /** Writes the keys of a SELECT whose columns come out under the given names. */
  String ofSelect(List<Query.SortKey> keys, Scope scope, List<Output> columns) {
    return join(
        keys,
        key -> {
          int index = selected(key, scope.aliases());
          Sql value =
              index >= 0
                  ? columns.get(index).value()
                  : translator.expressions.whole(key.value().bare(), scope);
          index =
              index >= 0
                  ? index
                  : columns.stream()
                      .map(column -> column.value().text())
                      .toList()
                      .indexOf(value.text());
          if (index < 0 && value.constant() != null) {
            throw Untranslatable.notPortable("Ordering by a constant");
          } else if (index < 0) {
            return term(key, value, value);
          }
          if (!columns.get(index).key().isEmpty()
              && value.text().endsWith("." + columns.get(index).name())
              && value.precedence() == Precedence.ATOM) {
            // To SQLite, a bare name is no name of a selected column unless it is an alias.
            return term(key, value, value);
          }
          Sql label = label(columns, index);
          // Within an expression, MySQL takes no aggregate's alias, and prefers a column to an
          // alias.
          boolean usable =
              !label.text().equals(Integer.toString(index + 1))
                  && !scope.hasColumn(columns.get(index).key())
                  && (scope.isGroupingKey(value) || COLUMN.matcher(value.text()).matches());
          return term(key, label, usable ? label : value);
        });
  }

  String ofSetOperation(List<Query.SortKey> keys, List<Output> columns) {
    return "ORDER BY "
        + join(
            keys,
            key -> {
              int index = selected(key, columns);
              if (index < 0 || columns.get(index).key().isEmpty()) {
                throw new Untranslatable(
                    "Order a set operation by columns that its first SELECT gives names to.");
              }
              return term(
                  key,
                  label(columns, index),
                  columns.get(index).value().named(columns.get(index).name()));
            });
  }

  private String join(List<Query.SortKey> keys, Function<Query.SortKey, String> writer) {
    return keys.stream()
        .map(key -> translator.at(key, () -> writer.apply(key)))
        .collect(Collectors.joining(", "));
  }

  /** Returns the index of the column that a key names or counts to, or -1. */
  private int selected(Query.SortKey key, List<Output> columns) {
    Expr value = key.value().bare();
    if (value instanceof Expr.Literal literal && literal.token().kind() == Token.Kind.NUMBER) {
      return index(translator.expressions.write(value, Scope.EMPTY), columns.size());
    } else if (value instanceof Expr.Reference name && name.parts().size() == 1) {
      if (columns.stream()
              .filter(column -> column.isNamed(name.parts().get(0)))
              .map(Output::value)
              .distinct()
              .count()
          > 1) {
        throw new Untranslatable(
            "Several selected columns are named "
                + name.parts().get(0).text()
                + "; give each its own alias.");
      }
      return columns.stream().map(Output::key).toList().indexOf(name.parts().get(0).key());
    }
    return -1;
  }

  private static Sql label(List<Output> columns, int index) {
    Output column = columns.get(index);
    boolean unique =
        !column.key().isEmpty()
            && columns.stream().filter(other -> other.key().equals(column.key())).count() == 1;
    return column.value().named(unique ? column.name() : Integer.toString(index + 1));
  }

  /** Writes one term; {@code operand} is the same value in a form that an operator can take. */
  private String term(Query.SortKey key, Sql value, Sql operand) {
    if (!value.nullable()) {
      return value.text() + (key.descending() ? " DESC" : "");
    }
    int end = key.span().end();
    boolean first = key.value().span().end() < end && translator.token(end - 1).is("FIRST");
    return translator.target.clause(
        (key.descending() ? "descending" : "ascending") + (first ? "_nulls_first" : "_nulls_last"),
        first ? "NULLS FIRST" : "NULLS LAST",
        value,
        operand);
  }
}
