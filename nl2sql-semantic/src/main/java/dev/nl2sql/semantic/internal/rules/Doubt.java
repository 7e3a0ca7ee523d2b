package dev.nl2sql.semantic.internal.rules;

import dev.nl2sql.semantic.internal.rules.speech.Language;

/** A guess that the only reading of a question rests on, and that the asker has to confirm. */
enum Doubt {
  COLUMNS(
      "The question does not say which columns to show. You can name them, or ask for all details.",
      "问题没有说明要显示哪些列，您可以指定列，或查询所有信息。"),
  ADDED_NAME(
      "The question does not say whether to show whose each value is.", "问题没有说明是否要显示每个值属于谁。"),
  REPEATS("The question does not say whether repeats count once.", "问题没有说明重复的是否只算一次。"),
  JOIN_PATH("The answer leads through tables that the question does not name.", "答案需要经过问题没有提到的表。"),
  OWNER("A name in the question could belong to another table.", "问题中的名称也可能属于另一张表。"),
  WORDING("Some of the words could be read in another way.", "有些词也可以有别的理解。"),
  BOTH_VALUES("\"And\" between two values was read as either of them.", "两个取值之间的“和”被理解为其中任意一个。"),
  AVERAGE("The average is over all rows, and not an average of averages.", "平均值按所有行计算，而不是先分别求平均。"),
  PADDED("The value is stored with extra spaces.", "存储的值带有多余的空格。"),
  MISSING_VALUES("Rows that have no value at all would be left out too.", "没有取值的行也会被排除。"),
  NUMBERS_AS_TEXT(
      "The numbers are stored as text, so 10 sorts before 9.", "这些数字以文本存储，10 会排在 9 之前。"),
  TIE("Several share the first place, and only one would be shown.", "有多个并列第一，但只会显示其中一个。");

  private final String english;
  private final String chinese;

  Doubt(String english, String chinese) {
    this.english = english;
    this.chinese = chinese;
  }

  String in(Language language) {
    return language.say(english, chinese);
  }
}
