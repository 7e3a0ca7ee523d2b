package dev.nl2sql.sql.internal.resolve;

import dev.nl2sql.sql.ColumnName;
import dev.nl2sql.sql.SqlFeature;
import dev.nl2sql.sql.Violation;
import dev.nl2sql.sql.internal.syntax.Expr;
import dev.nl2sql.sql.internal.syntax.Node;
import dev.nl2sql.sql.internal.syntax.Query;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Walks an expression, binding its names and checking its functions and types. */
final class ExpressionResolver {
  private static final Set<String> OTHER_COMPARISONS =
      Set.of(
          "IS",
          "IS NOT",
          "IS DISTINCT FROM",
          "IS NOT DISTINCT FROM",
          "GLOB",
          "NOT GLOB",
          "REGEXP",
          "NOT REGEXP");

  private final Resolver resolver;
  private final Set<String> allowedTypes = new HashSet<>();

  ExpressionResolver(Resolver resolver) {
    this.resolver = resolver;
  }

  /** Returns the stored columns that the value is computed from. */
  Set<ColumnName> resolve(Node node, Scope scope) {
    Set<ColumnName> lineage = new LinkedHashSet<>();
    walk(node, scope, lineage);
    return lineage;
  }

  private void walk(Node node, Scope scope, Set<ColumnName> lineage) {
    resolver.enter(node);
    if (node instanceof Expr.Reference reference) {
      if (!resolver.resolution.strings.containsKey(reference)) {
        lineage.addAll(resolver.columns.resolve(reference, scope));
      }
    } else if (node instanceof Expr.Star star) {
      resolver.columns.star(star, scope).forEach(field -> lineage.addAll(field.lineage()));
    } else if (node instanceof Query query) {
      resolver
          .queries
          .query(query, scope)
          .fields()
          .forEach(field -> lineage.addAll(field.lineage()));
    } else if (node instanceof Expr.Lambda lambda) {
      List<Field> parameters =
          lambda.parameters().stream()
              .map(name -> Field.computed(name.text(), name.key(), Set.of()))
              .toList();
      walk(lambda.body(), scope.inner(new From(List.of(), parameters)), lineage);
    } else {
      inspect(node, scope);
      for (Node child : node.children()) {
        walk(child, scope, lineage);
      }
    }
    resolver.leave();
  }

  private void inspect(Node node, Scope scope) {
    if (node instanceof Expr.Call call) {
      resolver.resolution.functions.add(call.name());
      if (!resolver.trusted && !resolver.vocabulary.allowsFunction(call.name())) {
        resolver.report(
            Violation.Kind.FUNCTION_NOT_ALLOWED,
            call.span(),
            () -> new Hints(resolver).unknownFunction(call.name()));
      }
      if (call.name().equals("nullif")) {
        compared(call.arguments(), scope);
      }
    } else if (node instanceof Expr.Cast cast) {
      for (String type : cast.types()) {
        if (!resolver.trusted && !allowsType(type)) {
          resolver.report(
              Violation.Kind.FUNCTION_NOT_ALLOWED,
              cast.span(),
              () -> "A cast to " + type + " is not allowed; use a plain type.");
        }
      }
    } else if (node instanceof Expr.Parameter parameter) {
      resolver.resolution.parameters.add(parameter);
    } else if (node instanceof Expr.Operation operation) {
      if (Conditions.operator(operation.operator()) != null) {
        resolver.resolution.comparisons.add(operation);
        compared(operation.operands(), scope);
      } else if (OTHER_COMPARISONS.contains(operation.operator())) {
        compared(operation.operands(), scope);
      }
    } else if (node instanceof Expr.Case choice && choice.subject() != null) {
      compared(Node.all(choice.subject(), choice.tests()), scope);
    }
  }

  private boolean allowsType(String type) {
    if (!allowedTypes.contains(type)) {
      resolver.spend(10L * resolver.vocabulary.catalog().tables().size());
      if (resolver.vocabulary.allowsType(type)) {
        allowedTypes.add(type);
      }
    }
    return allowedTypes.contains(type);
  }

  /**
   * SQLite takes any unknown double-quoted name for a string, which turns a misspelt column into
   * wrong rows. That reading is kept only for a value that something real is compared with.
   */
  private void compared(List<? extends Node> sides, Scope scope) {
    if (!resolver.has(SqlFeature.DOUBLE_QUOTED_FALLBACK) || resolver.trusted || sides.size() < 2) {
      return;
    }
    if (isReal(sides.get(0), scope)) {
      sides.subList(1, sides.size()).forEach(side -> readAsValue(side, scope));
    } else if (sides.size() == 2 && isReal(sides.get(1), scope)) {
      readAsValue(sides.get(0), scope);
    }
  }

  private boolean isReal(Node side, Scope scope) {
    Expr expr = ((Expr) side).bare();
    boolean signed =
        expr instanceof Expr.Operation sign
            && sign.operands().size() == 1
            && sign.operands().get(0) instanceof Expr.Literal;
    return !(expr instanceof Expr.Literal) && !signed && !isUnknownQuoted(expr, scope);
  }

  private void readAsValue(Node side, Scope scope) {
    Expr expr = ((Expr) side).bare();
    if (expr instanceof Expr.Reference reference && isUnknownQuoted(reference, scope)) {
      String text = reference.parts().get(0).text();
      resolver.resolution.strings.put(reference, text);
      resolver.resolution.text.replace(reference.span(), resolver.dialect.literal(text));
    }
  }

  private boolean isUnknownQuoted(Expr expr, Scope scope) {
    return expr instanceof Expr.Reference reference
        && reference.parts().size() == 1
        && resolver
            .resolution
            .parsed()
            .tokens()
            .get(reference.span().start())
            .text()
            .startsWith("\"")
        && !resolver.columns.exists(reference, scope);
  }
}
