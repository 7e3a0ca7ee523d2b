package dev.nl2sql.cli.query;

import dev.nl2sql.Problem;
import dev.nl2sql.Session;
import dev.nl2sql.cli.console.Reply;

/** What a command does with one piece of text, be it an argument or a line of a batch. */
interface Task {
  /** What the text is, as a batch line names it: {@code question} or {@code sql}. */
  String field();

  Reply reply(Session session, String text);

  /** The reply to a line that could not be attempted. */
  Reply failure(Problem problem);
}
