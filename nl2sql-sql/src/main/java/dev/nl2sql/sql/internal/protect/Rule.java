package dev.nl2sql.sql.internal.protect;

import dev.nl2sql.sql.Catalog;
import dev.nl2sql.sql.Column;
import dev.nl2sql.sql.Dialect;
import dev.nl2sql.sql.PermissionsException;
import dev.nl2sql.sql.Table;
import dev.nl2sql.sql.Violation;
import dev.nl2sql.sql.internal.resolve.Condition;
import dev.nl2sql.sql.internal.resolve.Resolution;
import dev.nl2sql.sql.internal.resolve.Resolver;
import dev.nl2sql.sql.internal.resolve.TableUse;
import dev.nl2sql.sql.internal.resolve.Vocabulary;
import dev.nl2sql.sql.internal.syntax.Expr;
import dev.nl2sql.sql.internal.syntax.Names;
import dev.nl2sql.sql.internal.syntax.Node;
import dev.nl2sql.sql.internal.syntax.Parser;
import dev.nl2sql.sql.internal.syntax.Refusal;
import dev.nl2sql.sql.internal.syntax.Span;
import dev.nl2sql.sql.internal.syntax.SqlText;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A filter or mask, checked against its table. Immutable. */
final class Rule {
  /** What the real table is called inside the subquery that stands for it. */
  static final String ROW = Names.RESERVED_PREFIX + "row";

  private static final int MAX_NESTING = 100;

  private final String source;
  private final String description;
  private final Resolution resolution;
  private final Map<Span, Slot> slots = new LinkedHashMap<>();

  /** The parameters written as {@code IN :list}. */
  private final Set<Span> withoutParentheses = new HashSet<>();

  private Rule(String source, String description, Resolution resolution, Catalog catalog) {
    this.source = source;
    this.description = description;
    this.resolution = resolution;
    Map<Span, Column.Kind> kinds = new HashMap<>();
    for (Condition condition : resolution.conditions()) {
      if (condition.function().isEmpty()) {
        catalog
            .table(condition.column().table())
            .flatMap(table -> table.column(condition.column().column()))
            .ifPresent(
                column ->
                    condition
                        .operands()
                        .forEach(operand -> kinds.put(operand.span(), column.kind())));
      }
    }
    Set<Span> listed = new HashSet<>();
    findListed(resolution.parsed().root(), listed);
    for (Expr.Parameter parameter : resolution.parameters()) {
      Span span = parameter.span();
      slots.put(
          span,
          new Slot(
              parameter.name(),
              kinds.getOrDefault(span, Column.Kind.OTHER),
              listed.contains(span)));
      if (listed.contains(span) && resolution.parsed().tokens().get(span.start() - 1).is("IN")) {
        withoutParentheses.add(span);
      }
    }
  }

  /** The description, such as "The filter of role sales on orders", starts every error. */
  static Rule compile(String sql, Table table, Vocabulary vocabulary, String description) {
    List<Violation> violations;
    try {
      Resolution resolution =
          Resolver.rule(
              Parser.expression(sql, vocabulary.dialect(), MAX_NESTING), table, vocabulary);
      violations = resolution.violations();
      if (resolution.uses().get(0).isReadWhole()) {
        throw new PermissionsException(
            description + " cannot be applied: name the columns, not the whole row.");
      } else if (violations.isEmpty()) {
        return new Rule(sql.strip(), description, resolution, vocabulary.catalog());
      }
    } catch (Refusal refusal) {
      violations = List.of(refusal.in(sql));
    }
    throw new PermissionsException(
        description + " cannot be applied: " + violations.get(0).message());
  }

  private static void findListed(Node node, Set<Span> listed) {
    if (node instanceof Expr.Operation in
        && (in.operator().equals("IN") || in.operator().equals("NOT IN"))) {
      in.operands().stream().skip(1).forEach(operand -> listed.add(operand.span()));
    }
    node.children().forEach(child -> findListed(child, listed));
  }

  /** Returns the expression as its author wrote it. */
  String source() {
    return source;
  }

  String description() {
    return description;
  }

  boolean isNull() {
    return resolution.parsed().root() instanceof Expr.Literal literal && literal.token().is("NULL");
  }

  Collection<Slot> slots() {
    return slots.values();
  }

  /** Returns the expression in parentheses, with one user's values. */
  String sql(Access access) {
    SqlText text = resolution.editableText();
    List<TableUse> uses = resolution.uses();
    TableWriter tables = new TableWriter(access, resolution, text);
    uses.subList(1, uses.size()).forEach(tables::writeName);
    uses.get(0)
        .mentions()
        .forEach((span, column) -> text.replace(span, column(column, access.dialect())));
    slots.forEach(
        (span, slot) -> {
          String value = access.literal(slot);
          text.replace(
              span,
              withoutParentheses.contains(span) || (value.startsWith("-") && !slot.list())
                  ? "(" + value + ")"
                  : value);
        });
    return "(" + text.print(resolution.parsed().root().span()) + ")";
  }

  static String column(String name, Dialect dialect) {
    return ROW + "." + dialect.quote(name);
  }
}
