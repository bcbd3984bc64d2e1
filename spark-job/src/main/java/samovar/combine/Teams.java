package samovar.combine;

import java.io.Serializable;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A grid cut into the teams that combine: its rows, its columns or the whole. A member's rank in its team counts
 * cyclically from the destination's position, or from position 0 if there is no destination and everyone receives.
 */
record Teams(int rows, int columns, Scope scope, @Nullable Coordinates destination) implements Serializable {
    int count() {
        return rows * columns / size();
    }

    int size() {
        return switch (scope) {
            case ROW -> columns;
            case COLUMN -> rows;
            case GRID -> rows * columns;
        };
    }

    int team(Coordinates member) {
        return switch (scope) {
            case ROW -> member.row();
            case COLUMN -> member.column();
            case GRID -> 0;
        };
    }

    int rank(Coordinates member) {
        return Math.floorMod(position(member) - origin(), size());
    }

    Coordinates member(int team, int rank) {
        int position = (origin() + rank) % size();
        return switch (scope) {
            case ROW -> new Coordinates(team, position);
            case COLUMN -> new Coordinates(position, team);
            case GRID -> new Coordinates(position / columns, position % columns);
        };
    }

    List<Coordinates> receivers(int team) {
        return IntStream.range(0, destination == null ? size() : 1)
                .mapToObj(rank -> member(team, rank))
                .toList();
    }

    void requireInGrid(String role, Coordinates place) {
        if (place.row() < 0 || place.row() >= rows || place.column() < 0 || place.column() >= columns) {
            throw new IllegalArgumentException("the " + role + " " + place + " is outside the " + rows + "x" + columns
                    + " grid. Accepted: (0, 0) to " + new Coordinates(rows - 1, columns - 1));
        }
    }

    private int origin() {
        return destination == null ? 0 : position(destination);
    }

    private int position(Coordinates member) {
        return switch (scope) {
            case ROW -> member.column();
            case COLUMN -> member.row();
            case GRID -> member.row() * columns + member.column();
        };
    }
}
