package dev.nl2sql.feedback;

/**
 * Whom an approved entry serves. Either way it stays within its tenant, and is withheld from those
 * who may not see a table or column that it names. Releases may add more.
 */
public enum Audience {
  /** Those who may see all that its author could, so that its words tell nobody anything new. */
  PEERS,

  /**
   * Everybody, like knowledge in a file. The reviewer vouches that neither its words nor its SQL
   * hold anything from rows that some may not see.
   */
  EVERYONE
}
