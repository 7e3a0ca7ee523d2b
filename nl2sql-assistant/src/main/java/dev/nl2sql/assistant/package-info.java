/**
 * The assistant: a conversation about data, in which each message takes the route that suits it.
 */
package dev.nl2sql.assistant;
