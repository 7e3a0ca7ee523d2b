package dev.nl2sql.semantic.internal.model;

/** How the rows of one table relate to those of another, nearest first. */
public enum Reach {
  /** Each row has at most one there: an order and its customer. */
  DIRECT,
  /** Each row may have many: an order and the products on its lines. */
  FAN_OUT,
  /** They only share a parent: an order's refunds and its lines. */
  CHASM
}
