package samovar.physics.integral;

import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import samovar.physics.model.ValueRange;
import samovar.physics.model.Zone;

/**
 * The mean of a quantity over zones in which something may hide between a rule's points. A zone is cut until the bounds
 * of each piece show that it is smooth or that it does not matter, and two rules agree on it.
 */
final class Bisection {
    /** The error that a piece may have, as a share of the integral: along one dimension, and along several. */
    private static final double FINE = 1e-10;

    private static final double COARSE = 1e-7;

    /** The rule of three points may miss by this many times as much, since that of four is the one that is kept. */
    private static final double MARGIN = 30;

    /**
     * The pieces that may be in doubt at once, along one dimension and along several. A curved edge doubles them with
     * each cut, so the cells share the second limit by their part in the integral.
     */
    private static final int MOST_ON_A_LINE = 1 << 21;

    private static final int MOST_IN_A_DOMAIN = 1 << 15;
    private static final int LEAST_IN_A_CELL = 6;

    /** Ends the work at a singularity. */
    private static final int DEEPEST = 160;

    private static final int MOST_CUTS_OF_A_SURVEY = 4000;

    private static final Comparator<Doubt> WORST_FIRST = Comparator.comparingDouble(doubt -> -doubt.error);

    private final Integrand integrand;
    private final Zone domain;

    /** About the mean magnitude over the domain: erring low, and erring high. */
    private double typical;

    private double ample;

    /** Surveys a domain, which tells how little does not matter. */
    Bisection(Integrand integrand, Zone domain) {
        this.integrand = integrand;
        this.domain = domain;
        survey(integrand.open(domain));
    }

    boolean isOver(Zone other) {
        return domain.equals(other);
    }

    /** What the error of a mean is measured against. */
    double scale(double mean) {
        return Math.max(typical, Math.abs(mean));
    }

    /** The error that the mean over a zone may have, given about how large it is. */
    double allowed(double mean, int dimensions) {
        return (dimensions > 1 ? COARSE : FINE) * scale(mean);
    }

    double mean(Zone zone) {
        return new Sum(zone).value();
    }

    /** A piece that may be wrong by so much. */
    private record Doubt(Integrand.Piece piece, double part, double error, int depth) {}

    /** The work on one zone. The piece in most doubt is cut first, so a peak is found before its tails are. */
    private final class Sum {
        private final Zone zone;
        private final int[] open;
        private final PriorityQueue<Doubt> doubts = new PriorityQueue<>(WORST_FIRST);
        private final Mean mean = new Mean(1);
        private double found;

        Sum(Zone zone) {
            this.zone = zone;
            this.open = integrand.open(zone);
        }

        double value() {
            Integrand.Piece whole = integrand.piece(zone);
            double most = open.length > 1 ? LEAST_IN_A_CELL + MOST_IN_A_DOMAIN * share(whole, open) : MOST_ON_A_LINE;
            take(whole, 0);
            while (!doubts.isEmpty() && doubts.size() <= most && doubts.element().error > allowed(found, open.length)) {
                Doubt worst = doubts.remove();
                List<Integrand.Piece> halves =
                        worst.depth < DEEPEST ? integrand.halves(worst.piece, open, zone) : List.of();
                halves.forEach(half -> take(half, worst.depth + 1));
                if (halves.isEmpty()) {
                    add(integrand.mean(GaussRule.FOUR, worst.piece.zone(), open), worst.part);
                }
            }
            doubts.forEach(doubt -> add(integrand.mean(GaussRule.FOUR, doubt.piece.zone(), open), doubt.part));
            return mean.values()[0];
        }

        private void take(Integrand.Piece piece, int depth) {
            double part = integrand.measure(piece.zone(), open) / integrand.measure(zone, open);
            double error = piece.bounds().rough() * part;
            if (!(error > allowed(found, open.length))) {
                double value = integrand.mean(GaussRule.FOUR, piece.zone(), open);
                error = Math.abs(value - integrand.mean(GaussRule.THREE, piece.zone(), open)) * part / MARGIN;
                if (!(error > allowed(found + Math.abs(value) * part, open.length))) {
                    add(value, part);
                    return;
                }
            }
            doubts.add(new Doubt(piece, part, error, depth));
        }

        private void add(double value, double part) {
            mean.add(0, value, part);
            found += Double.isFinite(value) ? Math.abs(value) * part : 0;
        }
    }

    /** At most how much of the domain's integral lies in a piece. */
    private double share(Integrand.Piece piece, int[] open) {
        double share = piece.bounds().most() / ample;
        for (int n : open) {
            share *= Math.min(1, piece.zone().width(n) / domain.width(n));
        }
        return share < 1 ? share : 1;
    }

    /** Cuts the piece that may hide the most, until that is little beside what has been seen. */
    private void survey(int[] open) {
        record Glimpse(Integrand.Piece piece, double seen, double hidden) {}
        double measure = integrand.measure(domain, open);
        PriorityQueue<Glimpse> glimpses = new PriorityQueue<>(Comparator.comparingDouble(one -> -one.hidden));
        List<Integrand.Piece> pieces = List.of(integrand.piece(domain));
        for (int cuts = 0; !pieces.isEmpty(); cuts++) {
            for (Integrand.Piece piece : pieces) {
                double part = integrand.measure(piece.zone(), open) / measure;
                double rough = piece.bounds().rough() > 0 ? piece.bounds().rough() : 0;
                double seen = (Math.abs(integrand.mean(GaussRule.TWO, piece.zone(), open)) - rough) * part;
                seen = Math.max(
                        ValueRange.POSITIVE.accepts(seen) ? seen : 0,
                        rough > 0 ? piece.bounds().least() * part : 0);
                glimpses.add(new Glimpse(piece, seen, rough * part));
                typical += seen;
            }
            Glimpse worst = glimpses.element();
            boolean isEnough = !(worst.hidden > 0.1 * typical) || cuts == MOST_CUTS_OF_A_SURVEY;
            pieces = isEnough ? List.of() : integrand.halves(worst.piece, open, domain);
            typical -= pieces.isEmpty() ? 0 : glimpses.remove().seen;
        }
        ample = typical
                + glimpses.stream()
                        .mapToDouble(Glimpse::hidden)
                        .filter(Double::isFinite)
                        .sum();
    }
}
