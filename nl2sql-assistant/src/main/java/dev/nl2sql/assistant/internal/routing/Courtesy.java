package dev.nl2sql.assistant.internal.routing;

import dev.nl2sql.assistant.Reply;
import dev.nl2sql.assistant.Route;
import dev.nl2sql.assistant.internal.request.Handler;
import dev.nl2sql.assistant.internal.request.Request;
import dev.nl2sql.internal.text.Wording;
import java.util.regex.Pattern;

/** Replies to greetings and thanks, which would otherwise pass for a change to the last query. */
final class Courtesy implements Handler {
  private static final Pattern PLEASANTRY =
      Pattern.compile(
          "(?:(?:hi|hello|hey|你好|您好|thanks?|thx|you|a lot|very much|ok|okay|great|nice|perfect|cool|got it|cheers|谢谢你?|多谢|感谢|好的|收到|明白了?|知道了)[ ,!]*){1,4}");
  private static final Pattern FAREWELL =
      Pattern.compile(
          "(?:(?:ok|thanks|thank you|好的|谢谢)[ ,!]*)?(?:bye|goodbye|bye bye|see you|再见|拜拜)");
  private static final Wording GOODBYE = new Wording("Goodbye.", "再见。");
  private static final Wording REPLY =
      new Wording("What would you like to know about the data?", "您想了解数据的哪些方面？");

  @Override
  public boolean claims(Request request) {
    return isFarewell(request) || PLEASANTRY.matcher(Reading.fold(request.text())).matches();
  }

  @Override
  public boolean isRemembered() {
    return false;
  }

  @Override
  public Reply reply(Request request) {
    return Reply.builder(Route.KNOWLEDGE, Reply.Status.ANSWERED)
        .text((isFarewell(request) ? GOODBYE : REPLY).in(request.language()))
        .build();
  }

  private static boolean isFarewell(Request request) {
    return FAREWELL.matcher(Reading.fold(request.text())).matches();
  }
}
