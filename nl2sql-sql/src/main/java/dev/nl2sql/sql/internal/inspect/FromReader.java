package dev.nl2sql.sql.internal.inspect;

import dev.nl2sql.sql.Column;
import dev.nl2sql.sql.ColumnName;
import dev.nl2sql.sql.Table;
import dev.nl2sql.sql.internal.syntax.Expr;
import dev.nl2sql.sql.internal.syntax.Name;
import dev.nl2sql.sql.internal.syntax.Names;
import dev.nl2sql.sql.internal.syntax.Query;
import dev.nl2sql.sql.internal.syntax.Source;
import dev.nl2sql.sql.internal.syntax.Span;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Fills in a block's inputs, filters and links. */
final class FromReader {
  private record Joined(Source.Join join, List<Input> left, List<Input> right) {}

  private final Outline outline;
  private final Block block;
  private final IdentityHashMap<Source, Table> tables;
  private final List<Joined> joins = new ArrayList<>();

  FromReader(Outline outline, Block block, IdentityHashMap<Source, Table> tables) {
    this.outline = outline;
    this.block = block;
    this.tables = tables;
  }

  void readSources() {
    block.select.from().forEach(source -> block.inputs.addAll(inputs(source)));
  }

  /** Needs the block's references, which need its inputs. */
  void readConditions() {
    joins.forEach(this::readCondition);
    filter(block.select.where(), block.inputs);
  }

  private List<Input> inputs(Source source) {
    if (source instanceof Source.Join join) {
      Joined joined = new Joined(join, inputs(join.left()), inputs(join.right()));
      joins.add(joined);
      List<Input> optional =
          switch (join.type()) {
            case LEFT -> joined.right();
            case RIGHT -> joined.left();
            case FULL -> both(joined);
            case INNER, SEMI, ANTI, ASOF -> List.of();
          };
      optional.forEach(input -> input.optional = true);
      block.opaque |= optional.isEmpty() && join.type() != Source.JoinType.INNER;
      return both(joined);
    } else if (source instanceof Source.Aliased aliased) {
      block.opaque = true;
      return inputs(aliased.source());
    } else if (source instanceof Source.Derived derived) {
      return List.of(input(source, derived.alias(), null, derived.query(), List.of()));
    } else if (source instanceof Source.Named named) {
      Query.Cte meant = null;
      for (Query.Cte cte : block.with.tables()) {
        meant =
            !tables.containsKey(named) && cte.name().key().equals(named.name().key()) ? cte : meant;
      }
      return List.of(
          meant == null
              ? input(source, named.alias(), named.name(), null, List.of())
              : input(source, named.alias(), named.name(), meant.query(), meant.columns()));
    }
    return List.of(input(source, ((Source.TableFunction) source).alias(), null, null, List.of()));
  }

  private Input input(
      Source source,
      Source.@Nullable Alias alias,
      @Nullable Name name,
      @Nullable Query query,
      List<Name> columns) {
    boolean renames = alias != null && !alias.columns().isEmpty();
    block.opaque |= renames && tables.containsKey(source);
    return new Input(
        source,
        alias == null ? name : alias.name(),
        tables.get(source),
        query,
        alias != null && renames ? alias.columns() : columns);
  }

  private static List<Input> both(Joined joined) {
    return Stream.concat(joined.left().stream(), joined.right().stream()).toList();
  }

  private void readCondition(Joined joined) {
    Source.Join join = joined.join();
    Expr on = join.on();
    filter(
        on,
        switch (join.type()) {
          case INNER, SEMI -> both(joined);
          case LEFT, ANTI, ASOF -> joined.right();
          case RIGHT -> joined.left();
          case FULL -> List.of();
        });
    Span keywords =
        new Span(/* start= */ join.left().span().end(), /* end= */ join.right().span().start());
    boolean onPurpose =
        on == null ? outline.says(keywords, "CROSS") : outline.refs(Trees.throughout(on)).isEmpty();
    if (onPurpose) {
      block.combined.add(both(joined));
    }
    join.using().forEach(name -> share(name.key(), joined));
    if (join.natural()) {
      Set<String> common = keys(joined.left());
      common.retainAll(keys(joined.right()));
      common.forEach(key -> share(key, joined));
      block.opaque |= both(joined).stream().anyMatch(input -> input.open);
    }
  }

  private Set<String> keys(List<Input> inputs) {
    Set<String> keys = new LinkedHashSet<>();
    inputs.forEach(input -> keys.addAll(columns(input).keySet()));
    return keys;
  }

  private Map<String, Ref> columns(Input input) {
    Map<String, Ref> columns = new LinkedHashMap<>();
    input.outputs.keySet().forEach(key -> columns.put(key, input.column(key)));
    if (input.table != null) {
      for (Column column : input.table.columns()) {
        columns.put(Names.key(column.name(), outline.dialect), input.column(column.name()));
      }
    }
    return columns;
  }

  private void share(String key, Joined joined) {
    List<Ref> sides = new ArrayList<>();
    List<ColumnName> origins = new ArrayList<>();
    for (List<Input> side : List.of(joined.left(), joined.right())) {
      side.stream()
          .flatMap(input -> Stream.ofNullable(columns(input).get(key)))
          .findFirst()
          .ifPresent(sides::add);
    }
    for (Ref side : sides) {
      Table table = side.input().table;
      if (table != null) {
        origins.add(new ColumnName(table.name(), side.column()));
      }
    }
    if (sides.size() == 2) {
      block.links.add(
          new Block.Link(sides.get(0), sides.get(1), origins.size() == 2 ? origins : List.of()));
      block.combined.add(List.of(sides.get(0).input(), sides.get(1).input()));
    } else {
      block.opaque = true;
    }
  }

  private void filter(@Nullable Expr condition, List<Input> restricts) {
    for (Expr conjunct : Trees.split(condition, "AND")) {
      block.filters.add(new Block.Filter(conjunct, restricts));
      List<Expr> sides = Trees.operands(conjunct, "=");
      Ref left = sides.isEmpty() ? null : outline.ref(sides.get(0));
      Ref right = sides.isEmpty() ? null : outline.ref(sides.get(1));
      if (left != null && right != null && left.input() != right.input()) {
        List<ColumnName> origins =
            sides.stream().flatMap(side -> outline.origin(side).stream()).toList();
        block.links.add(new Block.Link(left, right, origins.size() == 2 ? origins : List.of()));
      }
    }
  }
}
