package dev.nl2sql.assistant;

/** The kind of work that a message is given to. Releases may add more. */
public enum Route {
  /** One query answers it. */
  QUERY,
  /** It takes several steps: a workflow if one covers it, and otherwise the agent. */
  ANALYSIS,
  /** It asks for a dashboard. */
  DASHBOARD,
  /** It asks what something means or holds, or for a summary. */
  KNOWLEDGE
}
