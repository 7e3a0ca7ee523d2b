package dev.nl2sql.semantic.internal.correct;

import dev.nl2sql.internal.text.Wording;
import dev.nl2sql.semantic.internal.model.Measure;
import dev.nl2sql.semantic.internal.model.Term;
import dev.nl2sql.semantic.internal.query.DatasetQuery;
import dev.nl2sql.semantic.internal.query.DatasetSelect;
import dev.nl2sql.sql.internal.syntax.Node;
import dev.nl2sql.sql.internal.syntax.Select;
import java.util.ArrayList;
import java.util.List;

/** Groups by the dimensions that are selected beside a metric. */
public final class MissingGroupBy {
  private static final Wording CHANGE = new Wording("The result was grouped by %s.", "结果已按 %s 分组。");

  private MissingGroupBy() {}

  /** Corrects one SELECT. */
  public static void correct(DatasetSelect select, Edits edits) {
    DatasetQuery query = edits.read(select);
    List<String> grouped = Term.all(query.groupBy()).attributes();
    List<String> positions = new ArrayList<>();
    List<String> labels = new ArrayList<>();
    for (int i = 0; i < query.items().size(); i++) {
      Term value = query.items().get(i).value();
      List<String> loose = query.ungrouped(value);
      if (loose.stream().anyMatch(grouped::contains)) {
        // Days are selected but months are grouped: either could be what was meant.
        return;
      } else if (!loose.isEmpty() && value.find(Measure.class).isEmpty() && !value.hasWindow()) {
        positions.add(String.valueOf(i + 1));
        labels.add(query.items().get(i).label());
      }
    }
    if (!positions.isEmpty()) {
      Select written = select.select();
      List<Node> before = Node.all(select.source(), written.where(), written.groupBy());
      edits
          .text()
          .append(
              before.get(before.size() - 1).span(),
              (written.groupBy().isEmpty() ? " GROUP BY " : ", ") + String.join(", ", positions));
      edits.tell(CHANGE, String.join(", ", labels));
    }
  }
}
