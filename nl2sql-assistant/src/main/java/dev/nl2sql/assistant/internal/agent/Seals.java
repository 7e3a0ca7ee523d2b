package dev.nl2sql.assistant.internal.agent;

import static java.util.Objects.requireNonNull;

import dev.nl2sql.User;
import dev.nl2sql.internal.json.Json;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.time.Duration;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/**
 * Ties an approval to one call, one user and one use. The paused state passes through the user's
 * hands, so only a signature can tell that its call is the one that was shown. Thread-safe.
 */
public final class Seals {
  private static final int MIN_KEY_BYTES = 32;
  private static final String ALGORITHM = "HmacSHA256";
  private static final Duration VALIDITY = Duration.ofHours(24);
  private static final Pattern SEAL =
      Pattern.compile("([0-9a-f-]{36})\\.(\\d{1,12})\\.([0-9a-f]{64})");

  /** What a seal that comes back is worth. */
  enum Verdict {
    FIRST_USE,
    USED,
    /** For another call, user or key, or too old. */
    INVALID
  }

  private final SecretKeySpec key;
  private final BiPredicate<String, Instant> firstUse;

  private Seals(byte[] key, BiPredicate<String, Instant> firstUse) {
    this.key = new SecretKeySpec(key, ALGORITHM);
    this.firstUse = firstUse;
  }

  /** Seals that only one instance accepts, which therefore knows of every use. */
  public static Seals local() {
    byte[] key = new byte[MIN_KEY_BYTES];
    new SecureRandom().nextBytes(key);
    Map<String, Instant> used = new ConcurrentHashMap<>();
    return new Seals(
        key,
        (id, now) -> {
          used.values().removeIf(time -> time.plus(VALIDITY.multipliedBy(2)).isBefore(now));
          return used.putIfAbsent(id, now) == null;
        });
  }

  /** Seals that every instance with the key accepts, with the application's record of uses. */
  public static Seals shared(byte[] key, Predicate<String> firstUse) {
    requireNonNull(firstUse, "firstUse");
    if (key.length < MIN_KEY_BYTES) {
      throw new IllegalArgumentException(
          "The key for approvals needs at least " + MIN_KEY_BYTES + " bytes, not " + key.length);
    }
    return new Seals(key, (id, now) -> firstUse.test(id));
  }

  String seal(User user, String tool, String arguments, Instant now) {
    String id = UUID.randomUUID().toString();
    long expiry = now.plus(VALIDITY).getEpochSecond();
    return id + "." + expiry + "." + signature(id, expiry, user, tool, arguments);
  }

  /** Uses the seal up, if it is valid. */
  Verdict redeem(String seal, User user, String tool, String arguments, Instant now) {
    Matcher parts = SEAL.matcher(seal);
    if (!parts.matches()) {
      return Verdict.INVALID;
    }
    long expiry = Long.parseLong(parts.group(2));
    String expected = signature(parts.group(1), expiry, user, tool, arguments);
    if (!MessageDigest.isEqual(bytes(expected), bytes(parts.group(3)))
        || now.getEpochSecond() > expiry) {
      return Verdict.INVALID;
    }
    return firstUse.test(parts.group(1), now) ? Verdict.FIRST_USE : Verdict.USED;
  }

  private String signature(String id, long expiry, User user, String tool, String arguments) {
    List<Object> signed =
        List.of(
            id,
            expiry,
            user.name(),
            user.tenant().stream().toList(),
            user.roles().stream().sorted().toList(),
            new TreeMap<>(user.attributes()),
            tool,
            arguments);
    try {
      Mac mac = Mac.getInstance(ALGORITHM);
      mac.init(key);
      return HexFormat.of().formatHex(mac.doFinal(bytes(Json.cell(signed).toString())));
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("Every JVM has " + ALGORITHM, e);
    }
  }

  private static byte[] bytes(String text) {
    return text.getBytes(StandardCharsets.UTF_8);
  }
}
