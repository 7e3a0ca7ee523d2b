package dev.nl2sql.assistant.agent;

import dev.nl2sql.QueryResult;
import java.util.List;
import java.util.Optional;

/**
 * What the steps of one request leave for later steps. It is deleted when the request ends or
 * pauses. Thread-safe. For you to call, not to implement: releases add methods.
 *
 * <p>The model and its scripts can read and change every <em>file</em>, so put there only what the
 * model may see. <em>Tables</em> are kept apart, with their types, and only code can read them.
 *
 * <p>A path is relative, with {@code /} between its parts and no {@code ..}. Any other path, a
 * missing file and a full workspace give a {@link ToolException}. Once the workspace is closed,
 * calls throw {@link IllegalStateException}.
 */
public interface Workspace extends AutoCloseable {

  /** The paths of all files, sorted. */
  List<String> files();

  /** Returns a file's text, decoded as UTF-8. */
  String read(String path);

  /** Returns a file's content. */
  byte[] readBytes(String path);

  /** Makes or replaces a file, in UTF-8. */
  void write(String path, String text);

  /** Makes or replaces a file. If that fails, the file is as it was. */
  void writeBytes(String path, byte[] content);

  /** Deletes a file, if there is one. */
  void delete(String path);

  /** Leaves a JSON value for later steps, as the file {@code state/NAME.json}. */
  void putState(String name, String json);

  /** Returns the JSON in {@code state/NAME.json}, if there is such a file. */
  Optional<String> state(String name);

  /** Keeps rows for later steps, in place of any of that name. It makes no file. */
  void putTable(String name, QueryResult rows);

  /** Returns the rows that were kept under a name. */
  Optional<QueryResult> table(String name);

  /** The names of the tables, oldest first. */
  List<String> tables();

  /** Deletes everything. Later calls do nothing. */
  @Override
  void close();
}
