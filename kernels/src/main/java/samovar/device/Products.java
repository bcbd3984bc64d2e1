package samovar.device;

import samovar.reduce.ExactSum;
import samovar.reduce.Summary;

/** The two inner products of a conjugate-gradient iteration: γ = r·z and δ = z·A z. */
public record Products(ExactSum gamma, ExactSum delta) implements Summary<Products> {
    @Override
    public Products merge(Products other) {
        return new Products(gamma.merge(other.gamma), delta.merge(other.delta));
    }
}
