package dev.nl2sql.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nl2sql.model.Message;
import dev.nl2sql.model.ModelException;
import dev.nl2sql.model.ModelRequest;
import org.junit.jupiter.api.Test;

class ScriptedModelTest {
  @Test
  void followsItsScriptAndFailsTheTestPastTheEnd() {
    var outage = new ModelException(ModelException.Kind.UNAVAILABLE, "Down");
    ScriptedModel model = ScriptedModel.replying("one").thenFail(outage).thenReply("two");
    var request = ModelRequest.builder().purpose("intent").message(Message.user("Hi")).build();

    assertThat(model.complete(request).text()).isEqualTo("one");
    assertThatThrownBy(() -> model.complete(request)).isSameAs(outage);
    assertThat(model.complete(request).text()).isEqualTo("two");
    assertThatThrownBy(() -> model.complete(request))
        .isInstanceOf(AssertionError.class)
        .hasMessageContainingAll("call 4", "intent");
    assertThat(model.requests()).hasSize(4).containsOnly(request);
  }
}
