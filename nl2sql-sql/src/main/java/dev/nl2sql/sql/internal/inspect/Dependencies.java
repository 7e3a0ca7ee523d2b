package dev.nl2sql.sql.internal.inspect;

import dev.nl2sql.sql.Table;
import dev.nl2sql.sql.internal.syntax.Expr;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** What the keys and equalities of a block say is fixed once some columns or rows are. */
final class Dependencies {
  private final Outline outline;
  private final Block block;
  private final Set<Ref> columns;
  private final Set<Input> rows;

  private Dependencies(
      Outline outline, Block block, Collection<Ref> columns, Collection<Input> rows) {
    this.outline = outline;
    this.block = block;
    this.columns = new HashSet<>(columns);
    this.rows = new HashSet<>(rows);
    for (Block.Filter filter : block.filters) {
      List<Expr> sides = Trees.operands(filter.condition(), "=");
      for (int i = 0; i < sides.size(); i++) {
        Ref ref = outline.ref(sides.get(i));
        if (ref != null && isConstant(sides.get(1 - i))) {
          this.columns.add(ref);
        }
      }
    }
    boolean grew = true;
    while (grew) {
      grew = spread();
    }
  }

  /** Returns what is the same in all of the block's rows. */
  static Dependencies overall(Outline outline, Block block) {
    return new Dependencies(outline, block, List.of(), List.of());
  }

  /** Returns what is the same in those rows of one group that share a row of these inputs. */
  static Dependencies inGroup(Outline outline, Block block, Collection<Input> rows) {
    List<Ref> keys =
        outline.groupKeys(block).stream()
            .flatMap(key -> Stream.ofNullable(outline.ref(key)))
            .toList();
    return new Dependencies(outline, block, keys, rows);
  }

  /** Returns columns in which no two rows of an input agree; none if that is not known. */
  static List<String> key(Input input, Outline outline) {
    Block inner = outline.block(input.query);
    if (input.table != null) {
      return input.table.primaryKey();
    } else if (inner == null || input.open || !inner.groupsPlainly()) {
      return List.of();
    } else if (inner.select.distinct() && input.outputs.size() == inner.select.items().size()) {
      return List.copyOf(input.outputs.keySet());
    }
    Map<String, String> names = new HashMap<>();
    input.outputs.forEach((name, value) -> names.putIfAbsent(outline.canonical(value), name));
    List<String> key =
        outline.groupKeys(inner).stream()
            .flatMap(expr -> Stream.ofNullable(names.get(outline.canonical(expr))))
            .toList();
    return key.size() == inner.select.groupBy().size() ? key : List.of();
  }

  boolean fixes(Ref ref) {
    return columns.contains(ref) || fixes(ref.input());
  }

  /** An input of a query around the block has one row at a time. */
  boolean fixes(Input input) {
    return rows.contains(input) || !block.inputs.contains(input);
  }

  /** Returns the inputs of which there can still be several rows. */
  List<Input> free() {
    return block.inputs.stream().filter(input -> !rows.contains(input)).toList();
  }

  private boolean isConstant(Expr expr) {
    return outline.refs(Trees.throughout(expr)).stream()
        .noneMatch(ref -> block.inputs.contains(ref.input()));
  }

  private boolean spread() {
    boolean grew = false;
    for (Block.Link link : block.links) {
      grew |= fixes(link.left()) && columns.add(link.right());
      grew |= fixes(link.right()) && columns.add(link.left());
    }
    for (Input input : block.inputs) {
      grew |= !rows.contains(input) && isIdentified(input) && rows.add(input);
    }
    return grew;
  }

  private boolean isIdentified(Input input) {
    Block inner = outline.block(input.query);
    if ((inner != null && inner.yieldsOneRow()) || fixesAll(input, key(input, outline))) {
      return true;
    }
    // What a foreign key refers to is unique, though the catalog lists only primary keys.
    Table table = input.table;
    return table != null
        && block.inputs.stream()
            .flatMap(
                other -> other.table == null ? Stream.empty() : other.table.foreignKeys().stream())
            .anyMatch(
                key -> key.target().equals(table.name()) && fixesAll(input, key.targetColumns()));
  }

  private boolean fixesAll(Input input, List<String> key) {
    return !key.isEmpty() && key.stream().allMatch(name -> columns.contains(input.column(name)));
  }
}
