package dev.nl2sql.assistant.internal.agent;

import dev.nl2sql.internal.text.Wording;
import java.util.regex.Pattern;

/** What the agent itself says to the user, and the replies that it understands without a model. */
final class Says {
  static final Wording MAY_I =
      new Wording("May I run %s with these arguments?\n%s", "是否允许用以下参数执行 %s？\n%s");
  static final Wording NOT_VALID =
      new Wording("The earlier request for approval no longer holds. ", "之前的确认请求已失效。");
  static final Wording APPROVE = new Wording("Approve", "同意");
  static final Wording DECLINE = new Wording("Decline", "拒绝");
  static final Wording STUCK =
      new Wording("I could not get past a step. %s How should I go on?", "有一个步骤无法完成。%s接下来该怎么做？");
  static final Wording RETRY = new Wording("Try again", "重试");
  static final Wording STOP = new Wording("Stop", "停止");
  static final Wording STOPPED = new Wording("The analysis was stopped.", "分析已停止。");
  static final Wording SO_FAR =
      new Wording(
          "The analysis was not finished. This is what was found so far:", "分析未能完成。目前的发现如下：");
  static final Wording ROWS = new Wording("%s rows of %s", "%s 行：%s");
  static final Wording CHART = new Wording("A chart of %s", "%s 的图表");
  static final Wording DECLINED = new Wording("Not run: it was not approved.", "未获同意，没有执行。");
  static final Wording DECIDED =
      new Wording("Not run again: this request had already been answered.", "该请求已处理过，没有再次执行。");
  static final Wording NEEDS_MODEL =
      new Wording("This analysis needs a language model, and none is set up.", "这项分析需要语言模型，但尚未配置。");

  private static final Pattern YES =
      Pattern.compile("(?i)1|y|yes|yes,? please|ok|okay|approved?|go ahead|是|是的|好|好的|可以|同意|批准|确认");
  private static final Pattern NO = Pattern.compile("(?i)2|n|no|decline|否|不|不要|不同意|拒绝");
  private static final Pattern QUIT = Pattern.compile("(?i)stop|cancel|never ?mind|停止|取消|算了");

  private Says() {}

  /** Only a plain yes approves: "yes, but half" approves nothing that was shown. */
  static boolean isYes(String message) {
    return YES.matcher(bare(message)).matches();
  }

  static boolean isNo(String message) {
    return NO.matcher(bare(message)).matches();
  }

  static boolean isQuit(String message) {
    return QUIT.matcher(bare(message)).matches();
  }

  private static String bare(String message) {
    return message.strip().replaceFirst("[.!。！]$", "");
  }
}
