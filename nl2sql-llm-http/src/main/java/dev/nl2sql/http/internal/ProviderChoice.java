package dev.nl2sql.http.internal;

import dev.nl2sql.ConfigurationException;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import org.slf4j.LoggerFactory;

/**
 * Decides which protocol serves {@code NL2SQL_MODEL}. Many people have keys of both kinds in their
 * environment; each provider asks here, so at most one of them makes a model.
 */
public final class ProviderChoice {
  private static final Pattern CLAUDE = Pattern.compile("claude-.*");
  private static final Pattern CLAUDE_ON_BEDROCK =
      Pattern.compile("(.*[./])?anthropic\\.claude-.*");
  private static final Pattern GPT = Pattern.compile("(ft:)?(gpt-|o)\\d.*");

  private ProviderChoice() {}

  /**
   * Whether {@code protocol} is the one to use.
   *
   * @param asker the provider that asks, beside which the other is looked for
   * @throws ConfigurationException if {@code NL2SQL_PROVIDER} names none that is installed
   */
  public static boolean fallsOn(Protocol protocol, Variables variables, Class<?> asker) {
    Optional<String> named = variables.get("NL2SQL_PROVIDER");
    if (named.isPresent()) {
      return named(named.get(), asker) == protocol;
    }
    if (!protocol.isConfiguredIn(variables)) {
      return false;
    }
    if (!Arrays.stream(Protocol.values())
        .allMatch(each -> each.isConfiguredIn(variables) && isInstalled(each, asker))) {
      return true;
    }
    if (likelier(variables) != protocol) {
      return false;
    }
    LoggerFactory.getLogger(ProviderChoice.class)
        .info("Two providers are set up; using {}. NL2SQL_PROVIDER overrides that.", protocol.id());
    return true;
  }

  private static Protocol named(String name, Class<?> asker) {
    Protocol protocol =
        Arrays.stream(Protocol.values())
            .filter(each -> each.id().equalsIgnoreCase(name))
            .findFirst()
            .orElseThrow(
                () -> new ConfigurationException("NL2SQL_PROVIDER must be openai or anthropic."));
    if (!isInstalled(protocol, asker)) {
      throw new ConfigurationException(
          "NL2SQL_PROVIDER is %s, but that module is missing; add the dependency nl2sql-llm-%s."
              .formatted(protocol.id(), protocol.id()));
    }
    return protocol;
  }

  private static Protocol likelier(Variables variables) {
    String model = variables.get("NL2SQL_MODEL").orElse("").toLowerCase(Locale.ROOT);
    boolean anthropicUrl = Protocol.ANTHROPIC.hasUrlIn(variables);
    if (CLAUDE.matcher(model).matches()
        || (anthropicUrl && CLAUDE_ON_BEDROCK.matcher(model).matches())) {
      return Protocol.ANTHROPIC;
    }
    if (GPT.matcher(model).matches()) {
      return Protocol.OPENAI;
    }
    // Neither company serves this name, so it belongs to the server that somebody has pointed at.
    return anthropicUrl && !Protocol.OPENAI.hasUrlIn(variables)
        ? Protocol.ANTHROPIC
        : Protocol.OPENAI;
  }

  private static boolean isInstalled(Protocol protocol, Class<?> asker) {
    try {
      Class.forName(protocol.providerClass(), false, asker.getClassLoader());
      return true;
    } catch (ClassNotFoundException e) {
      return false;
    }
  }
}
