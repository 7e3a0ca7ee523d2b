package dev.nl2sql.semantic.internal.correct;

import dev.nl2sql.Limits;
import dev.nl2sql.internal.text.Wording;
import dev.nl2sql.semantic.internal.compile.JoinTree;
import dev.nl2sql.semantic.internal.model.Attribute;
import dev.nl2sql.semantic.internal.model.Binding;
import dev.nl2sql.semantic.internal.model.Dataset;
import dev.nl2sql.semantic.internal.model.Field;
import dev.nl2sql.semantic.internal.model.Label;
import dev.nl2sql.semantic.internal.model.Sql;
import dev.nl2sql.semantic.internal.model.Term;
import dev.nl2sql.semantic.internal.query.DatasetSelect;
import dev.nl2sql.semantic.internal.reading.Syntax;
import dev.nl2sql.sql.internal.syntax.Expr;
import dev.nl2sql.sql.internal.syntax.Node;
import dev.nl2sql.view.UserView;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Replaces what people call a value with what is stored. */
public final class ValueAliases {
  private static final Wording CHANGE =
      new Wording("%2$s was read as the %1$s %3$s.", "已将 %s 的取值 %s 理解为 %s。");
  private static final Set<String> COMPARISONS = Set.of("=", "<>", "IN", "NOT IN");
  private static final Limits PROBE =
      Limits.defaults().withMaxRows(1).withTimeout(Duration.ofSeconds(1));

  private ValueAliases() {}

  /** Corrects one SELECT. */
  public static void correct(DatasetSelect select, Edits edits) {
    for (Node node : select.nodes()) {
      if (node instanceof Expr.Operation test && COMPARISONS.contains(test.operator())) {
        List<Expr> operands = test.operands();
        Optional<Field> field =
            select
                .field(operands.get(0))
                .or(() -> operands.size() == 2 ? select.field(operands.get(1)) : Optional.empty());
        if (field.orElse(null) instanceof Attribute attribute) {
          operands.forEach(operand -> replace(operand, attribute, select.dataset(), edits));
        }
      }
    }
  }

  private static void replace(Expr operand, Attribute attribute, Dataset dataset, Edits edits) {
    Binding binding = attribute.binding();
    Map<String, List<String>> declared =
        binding.unconfirmed().isEmpty() ? binding.values() : binding.unconfirmed();
    String written = Syntax.string(operand).orElse("");
    String key = Label.key(written);
    List<String> meant =
        declared.entrySet().stream()
            .filter(
                value ->
                    new Label(value.getKey(), value.getValue(), "")
                        .spellings().stream().map(Label::key).anyMatch(key::equals))
            .map(Map.Entry::getKey)
            .toList();
    if (key.isEmpty() || meant.size() != 1 || declared.containsKey(written)) {
      return;
    }
    UserView view = edits.inquiry().view();
    String stored = binding.literal(meant.get(0));
    // Text that is stored as it stands is no alias, and a value in withheld rows is not given away.
    boolean valid = stored.startsWith("'") && holds(view, dataset, attribute, Sql.text(written));
    if (!valid && (binding.unconfirmed().isEmpty() || holds(view, dataset, attribute, stored))) {
      edits.text().replace(operand.span(), stored);
      edits.tell(CHANGE, attribute.name(), Sql.text(written), stored);
    }
  }

  private static boolean holds(
      UserView view, Dataset dataset, Attribute attribute, String literal) {
    Term test = new Term.Sequence(List.of(attribute.term(), new Term.Text(" = " + literal)), true);
    return dataset
        .homeOf(test)
        .map(home -> new JoinTree(dataset, home, List.of(), List.of(), List.of(test), List.of()))
        .flatMap(rows -> view.translate("SELECT 1" + rows.sql(view.catalog()) + " LIMIT 1").sql())
        .flatMap(sql -> view.probe(sql, PROBE))
        .filter(result -> !result.rows().isEmpty())
        .isPresent();
  }
}
