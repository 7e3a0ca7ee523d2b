package dev.nl2sql.semantic.internal.model;

/**
 * A thing with an identity, such as a customer. In a query its name stands for its id.
 *
 * @param shownAs the dimension that people know one by, such as the customer's name; may be empty
 */
public record Entity(Label label, Binding binding, String shownAs) implements Attribute {
  @Override
  public Entity with(Label label, Binding binding) {
    return new Entity(label, binding, shownAs);
  }
}
