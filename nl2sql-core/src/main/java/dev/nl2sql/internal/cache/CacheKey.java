package dev.nl2sql.internal.cache;

import dev.nl2sql.Effort;
import dev.nl2sql.Limits;
import dev.nl2sql.Question;
import dev.nl2sql.User;
import dev.nl2sql.internal.text.Digests;
import dev.nl2sql.stage.Evidence;
import dev.nl2sql.stage.Inquiry;
import dev.nl2sql.view.UserView;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * All that the SQL of a question depends on, but for the date.
 *
 * @param scope the version of schema and knowledge, and the permissions with their values
 * @param asker without a name, unless the SQL may be theirs alone
 * @param texts a digest, since a conversation can be long
 */
public record CacheKey(
    Object scope,
    User asker,
    Effort effort,
    Limits limits,
    ZoneId zone,
    Locale language,
    String texts) {

  /**
   * Returns the key of a question for which retrieval found {@code evidence}.
   *
   * @param personal whether anything that writes the SQL may tell users with equal roles and
   *     attributes apart
   */
  public static CacheKey of(
      Object scope,
      Inquiry inquiry,
      Evidence evidence,
      Effort effort,
      Limits limits,
      boolean personal) {
    UserView view = inquiry.view();
    // SQL can quote stored values, and the database may have shown those to this user alone.
    boolean ownRows =
        view.catalog().tables().stream().anyMatch(table -> view.variesByUser(table.name()));
    return new CacheKey(
        scope,
        personal || ownRows ? view.user() : nameless(view.user()),
        effort,
        limits,
        inquiry.now().getZone(),
        inquiry.language(),
        digest(inquiry.question(), view.lessonVersion(), evidence));
  }

  private static User nameless(User user) {
    User nameless = User.anonymous();
    for (String role : user.roles()) {
      nameless = nameless.withRole(role);
    }
    for (Map.Entry<String, Object> attribute : user.attributes().entrySet()) {
      nameless = nameless.withAttribute(attribute.getKey(), attribute.getValue());
    }
    return nameless;
  }

  private static String digest(Question question, String lessonVersion, Evidence evidence) {
    return Digests.of(
        List.of(
            question.text(),
            question.conversation().toJson(),
            question.instruction(),
            question.plan(),
            question.datasets(),
            lessonVersion,
            // An application's own search may find other knowledge from one day to the next.
            evidence.knowledge().stream().map(hit -> hit.item().text()).toList()));
  }
}
