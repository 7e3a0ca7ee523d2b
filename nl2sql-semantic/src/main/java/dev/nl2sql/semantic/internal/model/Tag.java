package dev.nl2sql.semantic.internal.model;

/** A mark by which entities are picked out, such as a customer's tier. */
public record Tag(Label label, Binding binding) implements Attribute {
  @Override
  public Tag with(Label label, Binding binding) {
    return new Tag(label, binding);
  }
}
