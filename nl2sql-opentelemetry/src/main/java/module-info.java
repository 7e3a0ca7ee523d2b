import org.jspecify.annotations.NullMarked;

/** OpenTelemetry spans and metrics in the GenAI conventions. */
@NullMarked
// The jars of OpenTelemetry name their modules in the manifest only.
@SuppressWarnings("requires-transitive-automatic")
module dev.nl2sql.opentelemetry {
  requires transitive dev.nl2sql.core;
  requires transitive io.opentelemetry.api;
  requires com.fasterxml.jackson.databind;
  requires io.opentelemetry.context;

  exports dev.nl2sql.opentelemetry;
}
