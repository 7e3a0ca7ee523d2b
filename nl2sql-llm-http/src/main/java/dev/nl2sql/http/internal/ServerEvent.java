package dev.nl2sql.http.internal;

/**
 * One server-sent event.
 *
 * @param name empty if the server gave none
 */
record ServerEvent(String name, String data) {}
