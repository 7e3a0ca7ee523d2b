/** Chat and embedding models behind an OpenAI-compatible endpoint, hosted or local. */
package dev.nl2sql.openai;
