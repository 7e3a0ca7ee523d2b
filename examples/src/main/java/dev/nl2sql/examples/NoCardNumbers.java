package dev.nl2sql.examples;

import dev.nl2sql.validation.ValidationRequest;
import dev.nl2sql.validation.Validator;
import dev.nl2sql.validation.Verdict;

/**
 * A validator that nobody has to register: ServiceLoader finds it through the line in {@code
 * META-INF/services/dev.nl2sql.validation.Validator}. A named module declares it with {@code
 * provides} instead.
 *
 * <p>A validator judges queries, and the model still learns of the column. To keep a column secret,
 * hide it in the policy.
 */
public final class NoCardNumbers implements Validator {
  @Override
  public Verdict validate(ValidationRequest request) {
    boolean readsCards =
        request.query().columns().stream()
            .anyMatch(column -> column.column().equalsIgnoreCase("card_number"));
    return readsCards ? Verdict.refuse("Card numbers cannot be queried.") : Verdict.accept();
  }
}
