package dev.nl2sql.internal.privacy;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds e-mail addresses and phone, card and id numbers by their look. */
public final class Patterns {
  /** A prompt shows a line break or tab as an escape, whose letter belongs to no word. */
  private static final String AFTER_ESCAPE = "(?<=\\\\[nrt])";

  /** A round figure is an amount, and four years in a row are no card: the model needs both. */
  private static final Pattern HARMLESS =
      Pattern.compile(
          "(?!1[3-9]\\d{9}$|\\d{18}$)\\d{5,14}00000|(?:19|20)\\d\\d(?:[ -](?:19|20)\\d\\d){3}");

  private static final Pattern EMAIL =
      Pattern.compile(
          "(?<![A-Za-z0-9._%+-])[A-Za-z0-9][A-Za-z0-9._%+-]{0,63}+@[A-Za-z0-9-]{1,63}+(?:\\.[A-Za-z0-9-]{1,63}+){1,8}");

  /**
   * The first that fits names the value. A digit is any script's, as typed by a Chinese keyboard.
   */
  private static final List<Map.Entry<String, String>> NUMBERS =
      List.of(
          Map.entry("Id", "D{17}[D[Xx]]|D{3}-D{2}-D{4}"),
          Map.entry("Card", "D{4}[ -]D{4}[ -]D{4}[ -]D{4}(?:[ -]?D{3})?|D{4}[ -]D{6}[ -]D{4,5}"),
          Map.entry("Phone", "\\+D{1,3}[ .-]?(?:\\(D{1,4}\\)[ .-]?)?D(?:[ .-]?D){5,12}"),
          Map.entry(
              "Phone", "(?:\\(D{3}\\) ?|D{3}[ .-])D{3}[ .-]D{4}|[1１][3-9３-９]D[ -]?D{4}[ -]?D{4}"),
          Map.entry("Phone", "0D{1,4}[ -]D{3,4}[ -]?D{4}"),
          Map.entry("Number", "D{10,19}"));

  private static final Pattern NUMBER =
      Pattern.compile(
          NUMBERS.stream()
              .map(kind -> "(" + kind.getValue().replace("D", "\\p{Nd}") + ")")
              .collect(
                  joining(
                      "|",
                      "(?:(?<![A-Za-z_\\p{Nd}]|\\d\\.)|" + AFTER_ESCAPE + ")(?:",
                      ")(?![A-Za-z_\\p{Nd}]|\\.\\d)")));
  private static final Pattern IBAN =
      Pattern.compile(
          "(?:(?<![A-Za-z0-9_])|"
              + AFTER_ESCAPE
              + ")[A-Z]{2}\\d{2}(?: ?[A-Z0-9]{4}){3,7}(?: ?[A-Z0-9]{1,3})?(?![A-Za-z0-9_])");

  private Patterns() {}

  /** Passes each value and its kind to {@code found}. */
  public static void find(String text, BiConsumer<String, String> found) {
    if (text.indexOf('@') >= 0) {
      EMAIL.matcher(text).results().forEach(email -> found.accept(email.group(), "Email"));
    }
    // Prompts are long and mostly letters, so the expressions are tried only where a number begins.
    Matcher number = NUMBER.matcher(text).useTransparentBounds(true);
    Matcher iban = IBAN.matcher(text).useTransparentBounds(true);
    for (int at = 0; at < text.length(); at++) {
      char c = text.charAt(at);
      if (c != '+' && c != '(' && !Character.isDigit(c)) {
        continue;
      }
      if (at >= 2
          && Character.isUpperCase(text.charAt(at - 1))
          && iban.region(at - 2, text.length()).lookingAt()) {
        found.accept(iban.group(), "Account");
        at = iban.end() - 1;
      } else if (number.region(at, text.length()).lookingAt()) {
        if (!HARMLESS.matcher(number.group()).matches()) {
          found.accept(number.group(), kind(number));
        }
        at = number.end() - 1;
      }
    }
  }

  private static String kind(Matcher number) {
    int group = 1;
    while (number.group(group) == null) {
      group++;
    }
    return NUMBERS.get(group - 1).getKey();
  }
}
