package samovar.input.deck;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import samovar.input.settings.Setting;
import samovar.physics.tealeaf.Schedule;
import samovar.physics.tealeaf.TeaLeafProblem;

/** Finds where a valid deck will not do what its author may expect. */
final class DeckNotices {
    private static final List<DeckKey> REPORTING = List.of(
            DeckKey.TEST_PROBLEM,
            DeckKey.CHECK_RESULT,
            DeckKey.SUMMARY_FREQUENCY,
            DeckKey.VISIT_FREQUENCY,
            DeckKey.PROFILER_ON,
            DeckKey.VERBOSE_ON);

    private DeckNotices() {}

    static List<String> of(DeckEntries deck, TeaLeafProblem problem) {
        return Stream.of(
                        reporting(deck),
                        emptyStates(deck, problem),
                        ending(deck, problem.schedule()).stream())
                .flatMap(Function.identity())
                .toList();
    }

    private static Stream<String> reporting(DeckEntries deck) {
        return REPORTING.stream()
                .flatMap(key -> deck.find(key).stream())
                .filter(setting -> !setting.is("0"))
                .map(setting -> setting.where() + ": " + setting.key() + " has no effect in this version");
    }

    private static Stream<String> emptyStates(DeckEntries deck, TeaLeafProblem problem) {
        return deck.states().stream()
                .filter(line ->
                        !problem.states().get(line.number() - 1).geometry().coversAnyCell(problem.grid()))
                .map(line -> line.where() + ": state " + line.number() + " covers no cell");
    }

    private static Optional<String> ending(DeckEntries deck, Schedule schedule) {
        Optional<Setting> endStep = deck.find(DeckKey.END_STEP);
        if (endStep.isEmpty()) {
            return Double.isInfinite(schedule.endTime())
                    ? Optional.of(deck.file() + ": with neither end_step nor end_time, the run takes "
                            + schedule.endStep() + " steps")
                    : Optional.empty();
        }
        if (!schedule.endsBeforeEndStep()) {
            return Optional.empty();
        }
        if (!deck.has(DeckKey.END_TIME)) {
            return endStep.map(step -> step.where() + ": as in TeaLeaf, the default end_time of " + schedule.endTime()
                    + " ends the run before end_step; set end_time to run longer");
        }
        return deck.find(DeckKey.END_TIME)
                .filter(time -> deck.dialect() == Deck.Dialect.CPP)
                .map(time -> time.where() + ": end_time ends the run before end_step; the C++ TeaLeaf would ignore it");
    }
}
