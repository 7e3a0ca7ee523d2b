package dev.nl2sql.assistant.internal.routing;

import dev.nl2sql.assistant.Route;
import java.util.List;
import java.util.regex.Pattern;

/**
 * The words that point to a route other than a query, in folded English and Chinese.
 *
 * @param plain words that settle it, unless another route's words are there too
 * @param hint words that only make a query doubtful
 */
record Cues(Route route, Pattern plain, Pattern hint) {
  private static final Cues ANALYSIS =
      new Cues(
          Route.ANALYSIS,
          any(
              "why|how come|root causes?|analy[sz]e|investigate|diagnose|deep[- ]dive|(dig|look) into"
                  + "|what('s| is| was| has| could have)? (caus(ed|es|ing)|dr(ove|ives|iving)|explains|behind|led to|went wrong)"
                  + "|(run|do|perform) an? (\\w+ ){0,2}analysis|forecast|predict|what will"
                  + "|anomal(y|ies)|(any|some)thing (unusual|abnormal|anomalous)|out of the ordinary|correlat\\w+|moves? (together )?with"
                  + "|what should (we|i) do|how (can|could|should|do) (we|i) (improve|increase|reduce|grow|boost|cut|lower|raise)",
              "为什么|为何|为啥|怎么回事|咋回事|根因|归因|什么(原因)?(导致|造成|引起)|是什么原因|分析|排查|诊断|复盘"
                  + "|预测|预估|(有|有没有|有无|是否|什么|出现)异常(?!的|订单|记录|状态|日志)|反常|相关性|(如何|怎么|怎样)(才能)?(提高|提升|降低|改善|减少|优化)"),
          any(
              "drop(s|ped)?|spiked?s?|dips?|dipped|surged?|declin\\w+|f[ae]ll(ing|en)?|slump\\w*|plung\\w+|jump(ed)?|tank(ed|ing)"
                  + "|impact\\w*|effects?|affect\\w*|influenc\\w+|drivers?|factors?|caus\\w+|contribut\\w+|responsible|blame|hurt\\w*"
                  + "|relationship|related|linked|link between|depends? on|insights?|patterns?|seasonal\\w*|analysis|outliers?|cohorts?"
                  + "|unusual|abnormal|anomalous|weird|odd|strange|suspicious|wrong|looks? off|going on|happen\\w*|worr\\w+|concern\\w*|normal|risks?|problems?|losing"
                  + "|should|recommend\\w*|suggest\\w*|advi[cs]e|expect\\w*|likely|will|would|project(ed|ion)|outlook|estimate|on track|next (week|month|quarter|year)"
                  + "|understand|assess|evaluate|review|health\\w*|doing|explain|(figure|find|work) out|drill|what if|worth|improve|ought|mattered|drag\\w*|going to|how to|help me",
              "下降|下滑|下跌|跌|掉了|暴涨|激增|飙升|骤|突然|波动|原因|影响|因素|贡献|拖累|关系|相关|有关|规律|季节|洞察|离群|异常"
                  + "|不对|奇怪|正常|问题|风险|担心|应该|该不该|建议|预计|估计|会不会|将会|会怎|未来|下个?(周|月|季度)|明年"
                  + "|评估|研究|解释|效果|如果|假如|值得|怎么样|怎么了|怎么办|下钻|深入|拆解|拉低|带动|发生|情况$|合适|[些个]..该|能不能|能否"));

  private static final Cues DASHBOARD =
      new Cues(
          Route.DASHBOARD,
          any("dash ?boards?|grafana", "看板|仪表盘|仪表板|大屏|驾驶舱"),
          any(
              "boards?|panels?|monitor\\w*|track(s|ing)?|keep (an eye|tabs)|watch|reports?|overview|pages?|links?|screen|scorecard"
                  + "|at a glance|where (can|do|should) (i|we)|somewhere",
              "报表|监控|面板|页面|链接|入口|概览|总览|盯|跟踪|追踪|现成|哪(里|儿)?(可以|能)?(查)?看"));

  private static final Cues KNOWLEDGE =
      new Cues(
          Route.KNOWLEDGE,
          any(
              "what (does|do) .{1,60} (mean|stand for)|what('s| is) meant by|meaning of|definition|define|what counts as"
                  + "|how (is|are) .{1,60} (calculated|computed|defined|measured|derived)|how do (we|you) (calculate|compute|measure)"
                  + "|(which|what) (tables?|columns?|fields?|metrics|dimensions|datasets) (are|is|do|does|can|exist|holds?|stores?|has|have|contains?)"
                  + "|what('s| is) (stored )?in the \\w+ table|what does the \\w+ (table|column) (hold|contain|store)"
                  + "|(summari[sz]e|sum up|recap) (this|that|it|these|the results?|(the|our) (conversation|chat))"
                  + "|explain (this|that|the|your) (sql|query|expression)|what can (you do|i ask)",
              "什么意思|啥意思|含义|定义|口径|^什么(是|叫)|指的?是?什么|(怎么|如何|怎样)(计)?算(?!账)|计算(公式|方法|方式)"
                  + "|(哪些|什么|哪张|哪个)(数据)?(表(?![现示达格])|字段)|(总结|概括)一?下?(这|刚才|上面|我们|对话|结果)|你(能|会|可以)做什么"),
          any(
              "(?<!the )means?|(does|do|is|are) .{0,60}(includ|exclud|count)(e|es|ed)?|difference between|same as|formula"
                  + "|tables?|columns?|fields?|metrics?|schema|database|sql|stored|comes? from|(kind|sort)s? of data|what data"
                  + "|why (does|do|is|are)(n't| not)|gist|query|summar\\w+|recap|takeaways?|so far|in plain|explain|describe|tell me about|^what('s| is| are) (?!the |our |all |their |its )[^ ]+( [^ ]+){0,2}$",
              "为(什么|啥|何)[不没](扣|含|算|计|包)|计入|语句|是什么$|是啥|区别|(包含|包括|含|算)[^，]{0,12}[吗么]|含不含|包不包|算不算|才算|不含|公式|字段|表里|表中|张表|指标|数据库|sql"
                  + "|哪些数据|什么数据|总结|概括|小结|解释|介绍|说明|代表|干什么|聊了"));

  static final List<Cues> ALL = List.of(DASHBOARD, KNOWLEDGE, ANALYSIS);

  /** A message that only swaps one part of the one before. */
  static final Pattern ELLIPSIS =
      Pattern.compile(
          "^((and |ok,? |now )?(what|how) about|and(?! (what|which|who|how|show|list))|same (thing )?for|do the same)\\b.{1,40}$|^(?!.*(多少|哪|谁)).{1,14}呢$");

  /** The opening of a question that stands alone. */
  static final Pattern QUESTION =
      any(
          "^(what|which|who|why|how|where|when|is there|are there|do we|does)",
          "多少|哪些|哪个|为什么|什么|有没有|吗$");

  static Pattern any(String english, String chinese) {
    // A word ends at a Chinese character too.
    return Pattern.compile("(?<![a-z])(?:" + english + ")(?![a-z])|" + chinese);
  }
}
