/** Claude, and other models behind Anthropic's Messages API. */
package dev.nl2sql.anthropic;
