/** What an application gives the agent: its own tools, and the limits of workspace and scripts. */
package dev.nl2sql.assistant.agent;
