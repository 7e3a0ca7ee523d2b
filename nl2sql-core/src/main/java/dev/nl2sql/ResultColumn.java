package dev.nl2sql;

/**
 * A column of a result. Names can repeat within one result.
 *
 * @param name the label that the database gave it
 * @param type the database's name for its type
 */
public record ResultColumn(String name, String type) {}
