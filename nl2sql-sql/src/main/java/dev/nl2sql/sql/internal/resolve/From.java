package dev.nl2sql.sql.internal.resolve;

import java.util.ArrayList;
import java.util.List;

/**
 * What a FROM clause, or a part of one, brings into scope.
 *
 * @param relations what qualifiers can mean
 * @param columns what bare names and a bare star can mean; a USING column is here once
 */
record From(List<Relation> relations, List<Field> columns) {
  static final From NOTHING = new From(List.of(), List.of());

  static From of(Relation relation) {
    return new From(List.of(relation), relation.fields());
  }

  From plus(From other) {
    return relations.isEmpty()
        ? other
        : new From(concat(relations, other.relations), concat(columns, other.columns));
  }

  boolean isBroken() {
    return relations.stream().anyMatch(Relation::broken);
  }

  List<TableUse> uses() {
    List<TableUse> uses = new ArrayList<>();
    for (Relation relation : relations) {
      TableUse use = relation.use();
      if (use != null) {
        uses.add(use);
      }
    }
    return uses;
  }

  private static <T> List<T> concat(List<T> first, List<T> second) {
    List<T> both = new ArrayList<>(first);
    both.addAll(second);
    return both;
  }
}
