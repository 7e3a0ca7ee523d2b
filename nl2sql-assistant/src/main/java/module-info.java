import org.jspecify.annotations.NullMarked;

/** Conversational analysis: routing, charts, workflows, an agent and skills. */
@NullMarked
module dev.nl2sql.assistant {
  requires transitive dev.nl2sql.analysis;
  requires transitive dev.nl2sql.core;
  requires com.fasterxml.jackson.databind;
  requires org.slf4j;

  exports dev.nl2sql.assistant;
  exports dev.nl2sql.assistant.agent;
  exports dev.nl2sql.assistant.chart;
  exports dev.nl2sql.assistant.dashboard;
}
