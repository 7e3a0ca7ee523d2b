package dev.nl2sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.lang.reflect.Field;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class ProblemCodeTest {
  private static final Pattern ROW = Pattern.compile("(?m)^\\| `(\\w+)` \\| \\S");

  private static List<ProblemCode> constants() throws IllegalAccessException {
    List<ProblemCode> codes = new ArrayList<>();
    for (Field field : ProblemCode.class.getFields()) {
      ProblemCode code = (ProblemCode) field.get(null);
      assertThat(code.name()).isEqualTo(field.getName().toLowerCase(Locale.ROOT));
      codes.add(code);
    }
    return codes;
  }

  @Test
  void theManualListsEachCodeOnceAndNoOther() throws IOException, IllegalAccessException {
    String page = Files.readString(Path.of("../docs/reference/problem-codes.md"));

    assertThat(ROW.matcher(page).results().map(row -> ProblemCode.of(row.group(1))))
        .isNotEmpty()
        .containsExactlyInAnyOrderElementsOf(constants());
  }

  @Test
  void eachCodeHasAMessageInBothLanguages() throws IllegalAccessException {
    String unspecified = message(ProblemCode.of("my_own"), Locale.ENGLISH);
    for (ProblemCode code : constants()) {
      assertThat(message(code, Locale.ENGLISH)).as(code.name()).isNotEqualTo(unspecified);
      assertThat(message(code, Locale.CHINESE)).as(code.name()).containsPattern("\\p{IsHan}");
    }
  }

  @Test
  void aCodeThatIsReadBackByItsNameKeepsItsMessage() {
    assertThat(message(ProblemCode.of("cancelled"), Locale.ENGLISH))
        .isEqualTo("The question was cancelled.");
  }

  @Test
  void aNameIsInLowerSnakeCase() {
    assertThatThrownBy(() -> ProblemCode.of("OverQuota")).hasMessageContaining("snake case");
  }

  private static String message(ProblemCode code, Locale language) {
    return Answer.builder(Answer.Status.FAILED)
        .language(language)
        .problem(Problem.of(code, "detail"))
        .build()
        .problem()
        .orElseThrow()
        .message();
  }
}
