package dev.nl2sql.assistant.internal.workflow.steps;

import dev.nl2sql.assistant.internal.workflow.data.Cube;
import dev.nl2sql.assistant.internal.workflow.data.Cubes;
import dev.nl2sql.assistant.internal.workflow.data.Subject;
import dev.nl2sql.view.FieldOutline;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Looks within a segment for the one product, customer or other entity that is responsible. */
final class EntityStep {
  private static final int LISTED = 5;

  private EntityStep() {}

  static Finding run(Run run, Focus focus) {
    Frame frame = run.frame(focus);
    Subject subject = frame.subject();
    Speech speech = run.speech();
    Story story = run.story();
    Finding finding = new Finding(focus).value("found", false);
    List<FieldOutline> entities =
        subject.divisions().stream()
            .filter(field -> field.kind() == FieldOutline.Kind.ENTITY)
            .toList();
    if (story.isQuiet()
        || story.isMix()
        || !frame.canBeJudged()
        || entities.stream().anyMatch(frame.segment().and(story.within)::settles)) {
      return finding;
    }
    Cubes reader = new Cubes(run.queries(), subject, frame.grain(), frame.searchRange());
    double sign = story.sign(run, frame);
    List<List<@Nullable Object>> rows = new ArrayList<>();
    List<String> searched = new ArrayList<>();
    for (FieldOutline entity : entities) {
      for (Cube cube : reader.read(List.of(entity), frame.segment(), frame.period())) {
        searched.add(speech.name(entity));
        Culprit culprit = Culprit.in(List.of(cube), frame, sign).orElse(null);
        if (culprit != null) {
          culprit.tell(run, frame, finding);
          return finding
              .value("found", true)
              .value("entity", speech.segment(subject, culprit.segment()))
              .value("share", culprit.share());
        } else if (subject.isAdditive()) {
          rows.addAll(largestMoves(frame, entity, cube, sign));
        }
      }
    }
    // With no segment found, the drill-down has said as much.
    if (!searched.isEmpty() && (!story.causes.isEmpty() || story.searched.isEmpty())) {
      finding.say(
          speech.of("No single %s is responsible.", "这不是由某一个%s造成的。", speech.either(searched)));
    }
    return finding.table(List.of("entity", "name", "actual", "usual", "share"), rows);
  }

  private static List<List<@Nullable Object>> largestMoves(
      Frame frame, FieldOutline entity, Cube cube, double sign) {
    double gap = Culprit.gap(frame, cube);
    return cube.leaves().entrySet().stream()
        .filter(leaf -> leaf.getKey().get(0).value() != null)
        .sorted(Comparator.comparingDouble(leaf -> -sign * Culprit.gap(frame, leaf.getValue())))
        .limit(LISTED)
        .map(
            leaf -> {
              double actual = leaf.getValue().over(frame.period());
              double own = Culprit.gap(frame, leaf.getValue());
              return Finding.row(
                  entity.name(), leaf.getKey().get(0).shown(), actual, actual - own, own / gap);
            })
        .toList();
  }
}
