package dev.nl2sql.sql.internal.inspect;

import dev.nl2sql.sql.Catalog;
import dev.nl2sql.sql.Column;
import dev.nl2sql.sql.ColumnName;
import dev.nl2sql.sql.Dialect;
import dev.nl2sql.sql.Table;
import dev.nl2sql.sql.internal.resolve.Field;
import dev.nl2sql.sql.internal.resolve.Resolution;
import dev.nl2sql.sql.internal.resolve.TableUse;
import dev.nl2sql.sql.internal.syntax.Expr;
import dev.nl2sql.sql.internal.syntax.Name;
import dev.nl2sql.sql.internal.syntax.Names;
import dev.nl2sql.sql.internal.syntax.Node;
import dev.nl2sql.sql.internal.syntax.Query;
import dev.nl2sql.sql.internal.syntax.QueryBody;
import dev.nl2sql.sql.internal.syntax.Select;
import dev.nl2sql.sql.internal.syntax.Source;
import dev.nl2sql.sql.internal.syntax.Span;
import dev.nl2sql.sql.internal.syntax.Token;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A resolved query as a list of blocks, with what each reference to a column means in them. */
final class Outline {
  private static final int MAX_INPUTS = 40;

  final Dialect dialect;
  final Catalog catalog;
  final List<Block> blocks = new ArrayList<>();
  final List<QueryBody.SetOperation> setOperations = new ArrayList<>();

  private final Query root;
  private final Resolution resolution;
  private final IdentityHashMap<Source, Table> tables = new IdentityHashMap<>();
  private final IdentityHashMap<Source, Input> inputs = new IdentityHashMap<>();
  private final IdentityHashMap<Select, Block> bySelect = new IdentityHashMap<>();
  private final IdentityHashMap<Expr, Ref> refs = new IdentityHashMap<>();

  Outline(Query root, Resolution resolution, Dialect dialect, Catalog catalog) {
    this.root = root;
    this.resolution = resolution;
    this.dialect = dialect;
    this.catalog = catalog;
    resolution.uses().forEach(use -> tables.put(use.node(), use.table()));
    query(root, null, new Block.With(List.of(), false));
  }

  private void query(Query query, @Nullable Block outer, Block.With around) {
    Block.With with = around;
    for (Query.Cte cte : query.with()) {
      Block.With extended =
          new Block.With(
              Stream.concat(with.tables().stream(), Stream.of(cte)).toList(),
              with.recursive() || query.recursive());
      query(cte.query(), outer, query.recursive() ? extended : with);
      with = extended;
    }
    body(query.body(), query, outer, with);
  }

  private void body(QueryBody body, @Nullable Query owner, @Nullable Block outer, Block.With with) {
    if (body instanceof Query query) {
      query(query, outer, with);
    } else if (body instanceof QueryBody.SetOperation operation) {
      setOperations.add(operation);
      operation.arms().forEach(arm -> body(arm, null, outer, with));
    } else if (body instanceof Select select) {
      read(new Block(select, owner, outer, with));
    }
  }

  private void read(Block block) {
    blocks.add(block);
    bySelect.put(block.select, block);
    FromReader from = new FromReader(this, block, tables);
    from.readSources();
    block.opaque |= block.inputs.size() > MAX_INPUTS;
    block.inputs.forEach(input -> inputs.put(input.source, input));
    for (Node node : block.nodes) {
      if (node instanceof Expr.Reference reference) {
        resolution
            .binding(reference)
            .map(field -> locate(reference, field, block))
            .ifPresent(ref -> refs.put(reference, ref));
      } else if (node instanceof Expr.Subquery subquery) {
        query(subquery.query(), block, block.with);
      } else if (node instanceof Source.Derived derived) {
        query(derived.query(), derived.lateral() ? block : block.outer, block.with);
      }
    }
    from.readConditions();
  }

  /** The resolver knows which table a name means, but not which subquery. */
  private @Nullable Ref locate(Expr.Reference reference, Field field, Block home) {
    TableUse use = field.use();
    ColumnName origin = field.origin();
    if (use != null && origin != null) {
      Input input = inputs.get(use.node());
      return input == null ? null : input.column(origin.column());
    }
    List<Name> parts = reference.parts();
    String key = parts.get(parts.size() - 1).key();
    for (Block block = home; block != null; block = block.outer) {
      List<Input> open = new ArrayList<>();
      for (Input input : block.inputs) {
        boolean named =
            parts.size() > 1 && input.name != null && input.name.key().equals(parts.get(0).key());
        if (named || (parts.size() == 1 && input.outputs.containsKey(key))) {
          return input.table == null ? input.column(key) : null;
        } else if (parts.size() == 1 && input.open) {
          open.add(input);
        }
      }
      if (parts.size() == 1 && aliased(block, key) != null) {
        return null;
      } else if (!open.isEmpty()) {
        block.opaque |= open.size() > 1;
        return open.get(0).column(key);
      }
    }
    return null;
  }

  private static @Nullable Expr aliased(Block block, String key) {
    for (Select.Item item : block.select.items()) {
      if (item.alias() != null && item.alias().key().equals(key)) {
        return item.value();
      }
    }
    return null;
  }

  /** Returns the block that a body is, unless it is a set operation or VALUES. */
  @Nullable Block block(@Nullable QueryBody body) {
    return body instanceof Query query
        ? block(query.body())
        : body instanceof Select select ? bySelect.get(select) : null;
  }

  /** Returns the block of a subquery that selects one expression. */
  @Nullable Block singleColumn(Expr expr) {
    Block block = expr.bare() instanceof Expr.Subquery inner ? block(inner.query()) : null;
    return block != null && block.select.items().size() == 1 ? block : null;
  }

  /** Whether the block's rows are the result's. */
  boolean isRoot(Block block) {
    return block == block(root);
  }

  /** Returns the column that an expression is, if it is just one. */
  @Nullable Ref ref(Expr expr) {
    return refs.get(expr.bare());
  }

  /** Returns the columns that some nodes name. */
  List<Ref> refs(List<Node> nodes) {
    List<Ref> found = new ArrayList<>();
    for (Node node : nodes) {
      Ref ref = node instanceof Expr.Reference reference ? refs.get(reference) : null;
      if (ref != null) {
        found.add(ref);
      }
    }
    return found;
  }

  /** Returns the stored column that an expression is a plain copy of, also through subqueries. */
  Optional<ColumnName> origin(Expr expr) {
    return resolution.binding(expr.bare()).map(Field::origin);
  }

  /** Returns the stored columns that an expression is computed from, short of its subqueries. */
  Set<ColumnName> lineage(Expr expr) {
    Set<ColumnName> lineage = new LinkedHashSet<>();
    for (Expr.Reference reference : Trees.only(Expr.Reference.class, Trees.within(expr))) {
      resolution.binding(reference).ifPresent(field -> lineage.addAll(field.lineage()));
    }
    return lineage;
  }

  Optional<Column> column(ColumnName name) {
    return catalog.table(name.table()).flatMap(table -> table.column(name.column()));
  }

  /** Returns the expression that a key of GROUP BY or ORDER BY means by its position or name. */
  Expr spelledOut(Expr key, Block block) {
    Expr expr = key.bare();
    List<Select.Item> items = block.select.items();
    if (expr instanceof Expr.Literal literal && literal.token().text().matches("[1-9]\\d{0,3}")) {
      int position = Integer.parseInt(literal.token().text());
      return position <= items.size() ? items.get(position - 1).value().bare() : expr;
    } else if (expr instanceof Expr.Reference reference && reference.parts().size() == 1) {
      String name = reference.parts().get(0).key();
      Ref ref = refs.get(reference);
      if (ref != null && Names.key(ref.column(), dialect).equals(name)) {
        return expr;
      }
      for (Select.Item item : items) {
        Name label = Input.label(item);
        if (label != null && label.key().equals(name)) {
          return item.value().bare();
        }
      }
    }
    return expr;
  }

  List<Expr> groupKeys(Block block) {
    return block.select.groupBy().stream().map(key -> spelledOut(key, block)).toList();
  }

  /** Whether the block names a column of a query around it. */
  boolean isCorrelated(Block block) {
    return refs(Trees.throughout(block.select)).stream()
        .anyMatch(ref -> !Trees.contains(block.span(), ref.input().source.span()));
  }

  /** Returns a literal's value as a String, BigDecimal or Boolean; a typed date is its text. */
  Optional<Object> literal(Expr operand) {
    Expr expr = operand.bare();
    List<Expr> negated = Trees.operands(expr, "-");
    if (expr instanceof Expr.Literal literal) {
      Token token = literal.token();
      return switch (token.kind()) {
        case STRING -> Optional.of(token.value());
        case NUMBER -> Texts.number(token.value()).map(Object.class::cast);
        default ->
            token.is("TRUE") || token.is("FALSE")
                ? Optional.of(token.is("TRUE"))
                : Optional.empty();
      };
    } else if (negated.size() == 1) {
      return literal(negated.get(0))
          .map(value -> value instanceof BigDecimal number ? number.negate() : null);
    } else if (expr instanceof Expr.Cast cast && cast.types().equals(List.of("date"))) {
      return literal(cast.value()).filter(value -> Texts.day(value).isPresent());
    }
    return resolution.string(expr).map(Object.class::cast);
  }

  /** Returns a text that is equal for expressions that differ only in how they are written. */
  String canonical(Node node, Function<Ref, String> naming) {
    Node inner = node instanceof Expr expr ? expr.bare() : node;
    Ref ref = inner instanceof Expr expr ? refs.get(expr) : null;
    Optional<Object> value = inner instanceof Expr expr ? literal(expr) : Optional.empty();
    if (ref != null) {
      return naming.apply(ref);
    } else if (value.isPresent()) {
      return "'" + value.get() + "'";
    } else if (inner.children().isEmpty() || inner instanceof Expr.Subquery) {
      return Names.lower(text(inner));
    }
    String head =
        inner instanceof Expr.Operation operation
            ? operation.operator()
            : inner instanceof Expr.Call call
                ? call.name() + (call.distinct() ? " distinct" : "")
                : inner instanceof Expr.Cast cast ? cast.types().toString() : "";
    return inner.children().stream()
        .map(child -> canonical(child, naming))
        .collect(Collectors.joining(",", head + "(", ")"));
  }

  String canonical(Node node) {
    return canonical(node, ref -> ref.input().source.span().start() + "." + ref.column());
  }

  String text(Node node) {
    return text(node.span());
  }

  String text(Span span) {
    return resolution.written(span);
  }

  /** Returns a node's text, short enough for a message. */
  String quoted(Node node) {
    String text = text(node);
    return text.length() <= 100 ? text : text.substring(0, text.offsetByCodePoints(0, 48)) + "…";
  }

  /** Whether one of these keywords is among the tokens. */
  boolean says(Span span, String keyword) {
    return resolution.parsed().tokens().subList(span.start(), span.end()).stream()
        .anyMatch(token -> token.is(keyword));
  }
}
