package dev.nl2sql.sql.internal.syntax;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nl2sql.sql.Dialect;
import dev.nl2sql.sql.SqlFeature;
import java.lang.reflect.RecordComponent;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class NodeTest {
  private static final String EVERY_KIND_OF_NODE =
      "WITH c AS (VALUES (1)) SELECT DISTINCT ON (a) TOP 1 t.* REPLACE (1 AS a), "
          + "f(x -> 1, 2 ORDER BY 3) FILTER (WHERE 4) OVER (PARTITION BY 5 ORDER BY 6 ROWS 7 PRECEDING), CAST(1 AS int), "
          + "CASE a WHEN 1 THEN 2 ELSE (SELECT 3) END FROM (a JOIN (SELECT 1) b ON 1) j, g(1) WHERE a + 1 GROUP BY 1 HAVING 2 "
          + "WINDOW w AS (ORDER BY 1) QUALIFY 3 UNION SELECT 1 ORDER BY 1 LIMIT 2 OFFSET 3";

  @Test
  void childrenAreAllTheNodesThatANodeHolds() throws ReflectiveOperationException {
    Dialect dialect = Dialect.duckdb().toBuilder().with(SqlFeature.TOP_CLAUSE).build();
    Deque<Node> pending =
        new ArrayDeque<>(List.of(Parser.query(EVERY_KIND_OF_NODE, dialect, 100).root()));
    while (!pending.isEmpty()) {
      Node node = pending.pop();
      List<Node> held = new ArrayList<>();
      for (RecordComponent component : node.getClass().getRecordComponents()) {
        Object value = component.getAccessor().invoke(node);
        Stream<?> values = value instanceof List<?> list ? list.stream() : Stream.of(value);
        values.filter(Node.class::isInstance).forEach(child -> held.add((Node) child));
      }
      assertThat(node.children()).containsExactlyInAnyOrderElementsOf(held);
      pending.addAll(held);
    }
  }
}
