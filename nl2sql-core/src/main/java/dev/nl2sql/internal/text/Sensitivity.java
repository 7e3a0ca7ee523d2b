package dev.nl2sql.internal.text;

import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** Recognises personal data and secrets that nobody has declared. It errs towards leaving out. */
public final class Sensitivity {
  /** Looked for anywhere in a name, since names run words together. */
  private static final Pattern FRAGMENT =
      Pattern.compile(
          "phone|mobile|email|passw|passphrase|passport|secret|token|credential|apikey|accesskey"
              + "|privatekey|cookie|session(?:id|key)|idcard|idnumber|nationalid|identity(?:no|num|card)"
              + "|socialsecurity|taxid|taxpayer|licen[cs]e(?:no|num|plate)|creditcard|card(?:no|num)"
              + "|acc(?:oun)?t(?:no|num)|bankaccount|birth(?:da|dt)|dateofbirth|salary"
              + "|address(?!type)|street|电话|手机|邮箱|邮件|密码|口令|密钥|令牌|身份证|证件号|护照|卡号"
              + "|银行卡|账号|住址|地址|出生日期|生日|工资|薪");

  private static final Pattern WORD_BREAK =
      Pattern.compile("\\P{L}+|(?<=\\p{Ll})(?=\\p{Lu})|(?<=\\p{Lu})(?=\\p{Lu}\\p{Ll})");

  private static final Pattern WORD =
      Pattern.compile(
          "tel|fax|mail|pwd|pw|pass|pin|otp|hash|salt|ssn|iban|cvv|cvc|dob|ip|addr|imei|msisdn");

  private static final Pattern LOOK =
      Pattern.compile(
          String.join(
              "|",
              "[^\\s@]@[^\\s@]+\\.\\p{L}", // e-mail
              "(?<![\\p{Alnum}-])(?!(?:19|20)\\d\\d-[01]\\d-[0-3]\\d)\\d(?:[ ()-]{0,2}\\d){8,}", // phone, card or id
              "^\\+?\\(?\\d{3}\\)?[ .-]\\d{3,4}(?:[ .-]\\d{4})?$", // short or dotted phone
              "^\\d{1,3}(?:\\.\\d{1,3}){3}$", // IP address
              "^[A-Z]{2}\\d\\d[A-Z\\d]{11,}$", // IBAN
              "^\\$\\w+\\$|^eyJ|^[sp]k[-_]\\S{12}", // password hash, web token, API key
              "^(?=.*\\d.*\\d.*\\d)[A-Za-z\\d+/=]{24,}$")); // digest

  private Sensitivity() {}

  /** Whether a column is named like one that holds such data. */
  public static boolean byName(String column) {
    List<String> words =
        WORD_BREAK.splitAsStream(column).map(word -> word.toLowerCase(Locale.ROOT)).toList();
    return words.stream().anyMatch(word -> WORD.matcher(word).matches())
        || FRAGMENT.matcher(String.join("", words)).find();
  }

  /** Whether one value looks sensitive. */
  public static boolean byLook(String value) {
    return LOOK.matcher(value).find();
  }

  /** Whether so many values look sensitive that the rest probably are, in a form unknown here. */
  public static boolean byLook(Collection<String> values) {
    return 3 * values.stream().limit(300).filter(Sensitivity::byLook).count()
        > Math.min(300, values.size());
  }
}
