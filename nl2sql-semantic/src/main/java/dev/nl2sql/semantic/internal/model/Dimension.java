package dev.nl2sql.semantic.internal.model;

/** Something to group and filter by. */
public record Dimension(Label label, Binding binding) implements Attribute {
  @Override
  public Dimension with(Label label, Binding binding) {
    return new Dimension(label, binding);
  }
}
