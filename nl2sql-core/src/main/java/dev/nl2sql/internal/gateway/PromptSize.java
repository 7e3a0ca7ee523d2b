package dev.nl2sql.internal.gateway;

import dev.nl2sql.internal.text.Texts;
import dev.nl2sql.model.Message;
import dev.nl2sql.model.ModelReply;
import dev.nl2sql.model.ModelRequest;
import dev.nl2sql.model.Tool;

/** Estimates the tokens of a prompt, without knowing the model's tokenizer. */
final class PromptSize {
  /** No server's window is so small that it would cut a prompt to fewer tokens. */
  private static final long SMALLEST_CUT = 1_000;

  private static final double MARGIN = 0.9;
  private static final double TOKENS_PER_IDEOGRAPH = 0.4;

  private PromptSize() {}

  /** An estimate on the high side. */
  static long atMost(ModelRequest request) {
    long tokens = 0;
    for (Tool tool : request.tools()) {
      tokens += Texts.tokens(tool.name() + tool.description() + tool.parameters());
    }
    for (Message message : request.messages()) {
      tokens += Texts.tokens(message.text());
      tokens +=
          message.toolCalls().stream().mapToLong(call -> Texts.tokens(call.arguments())).sum();
    }
    return tokens;
  }

  /**
   * Whether the server read fewer tokens than any tokenizer would make of the prompt. Ollama drops
   * half or more of one that is too long and reports success; only its count gives that away.
   */
  static boolean wasCut(ModelRequest request, ModelReply reply) {
    return reply.inputTokens() >= SMALLEST_CUT && reply.inputTokens() < MARGIN * atLeast(request);
  }

  /** An estimate on the low side. */
  static long atLeast(ModelRequest request) {
    return request.messages().stream().mapToLong(message -> atLeast(message.text())).sum();
  }

  /** Tokenizers split text into words, numbers and punctuation first, and never merge across. */
  private static long atLeast(String text) {
    double tokens = 0;
    Kind before = Kind.SPACE;
    for (int i = 0; i < text.length(); i++) {
      Kind kind = Kind.of(text.charAt(i));
      boolean joinsNextWord =
          kind == Kind.MARK
              && text.charAt(Math.max(0, i - 1)) != ' '
              && i + 1 < text.length()
              && Character.isLetter(text.charAt(i + 1));
      if (kind == Kind.IDEOGRAPH) {
        tokens += TOKENS_PER_IDEOGRAPH;
      } else if (kind != before && kind != Kind.SPACE && !joinsNextWord) {
        tokens++;
      }
      before = kind;
    }
    return (long) tokens;
  }

  private enum Kind {
    SPACE,
    LETTER,
    DIGIT,
    IDEOGRAPH,
    MARK;

    static Kind of(char c) {
      if (Character.isWhitespace(c)) {
        return SPACE;
      }
      if (Character.isIdeographic(c)) {
        return IDEOGRAPH;
      }
      if (Character.isAlphabetic(c) || Character.getType(c) == Character.NON_SPACING_MARK) {
        return LETTER;
      }
      return Character.isDigit(c) ? DIGIT : MARK;
    }
  }
}
