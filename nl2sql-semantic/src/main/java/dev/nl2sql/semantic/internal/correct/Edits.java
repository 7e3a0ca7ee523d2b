package dev.nl2sql.semantic.internal.correct;

import dev.nl2sql.generation.RewriteRequest;
import dev.nl2sql.internal.text.Wording;
import dev.nl2sql.semantic.Correction;
import dev.nl2sql.semantic.internal.query.DatasetQuery;
import dev.nl2sql.semantic.internal.query.DatasetSelect;
import dev.nl2sql.semantic.internal.query.Statement;
import dev.nl2sql.semantic.internal.reading.Fault;
import dev.nl2sql.semantic.internal.view.Datasets;
import dev.nl2sql.sql.internal.syntax.Refusal;
import dev.nl2sql.sql.internal.syntax.SqlText;
import dev.nl2sql.stage.Inquiry;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;

/** One corrector's changes to a statement, and what it tells the asker about them. */
public final class Edits {
  private final Statement statement;
  private final Inquiry inquiry;
  private final List<String> changes = new ArrayList<>();

  private Edits(RewriteRequest request) {
    this.inquiry = request.inquiry();
    this.statement = Datasets.parse(request.sql(), inquiry.view());
  }

  /**
   * Applies a rule to each SELECT on a dataset. SQL that makes no sense is left to the compiler.
   */
  public static Optional<Correction> apply(
      RewriteRequest request, BiConsumer<DatasetSelect, Edits> rule) {
    try {
      Edits edits = new Edits(request);
      edits.statement.selects().forEach(select -> rule.accept(select, edits));
      return edits.changes.isEmpty()
          ? Optional.empty()
          : Optional.of(Correction.of(edits.statement.sql(), edits.changes));
    } catch (Refusal | Fault e) {
      return Optional.empty();
    }
  }

  Inquiry inquiry() {
    return inquiry;
  }

  SqlText text() {
    return statement.text();
  }

  DatasetQuery read(DatasetSelect select) {
    return statement.read(select, inquiry.now().toLocalDate());
  }

  void tell(Wording change, Object... details) {
    changes.add(change.in(inquiry.language()).formatted(details));
  }
}
