package dev.nl2sql.semantic.internal.rules.domain;

/**
 * One way of naming a referent.
 *
 * @param key the name, as {@code Naming.key(String)} gives it
 * @param cost 0 for a whole name, and more the more of it is left out
 * @param local whether the name says so little that it counts only beside its owner's
 */
public record Entry(String key, Referent referent, int cost, boolean local) {}
