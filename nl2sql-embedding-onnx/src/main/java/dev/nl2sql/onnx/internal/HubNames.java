package dev.nl2sql.onnx.internal;

import java.util.regex.Pattern;

/** How the hub names a model: {@code owner/model}. */
public final class HubNames {
  private static final Pattern NAME = Pattern.compile("\\w[\\w.-]*/\\w[\\w.-]*");

  private HubNames() {}

  public static boolean isName(String text) {
    return NAME.matcher(text).matches();
  }
}
